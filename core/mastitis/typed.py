"""Entries that were typed into a form or a table, and the values that cannot be used."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
import pandas as pd

from ..events.reading.cells import paddle_of
from ..records.choices import Choices
from ..records.fields import COUNTS, LABELS, MEASURED, OBSERVED, POSSIBLE
from ..records.text.cells import Column, is_blank
from ..records.text.numbers import read_numbers
from ..records.values.sign_cells import UNCLEAR, cell_level
from ..records.values.sign_paddle import negative_figure
from .recorded import LEVEL_OF_PADDLE

# Instruments stop at 9,999 thousand, so a typed count above that is probably in cells/mL.
DOUBTFUL_COUNT = 10_000


class Fault(Enum):
    DOUBTFUL = auto()
    IMPOSSIBLE = auto()


@dataclass(frozen=True)
class Rejected:
    field: str
    value: float
    fault: Fault


def limits_of(name: str) -> tuple[float, float]:
    """A farm's own model may read a measure that Herdlens knows nothing of."""
    return POSSIBLE.get(name, (-1e9, 1e9))


def read_typed_cows(texts: pd.DataFrame, choices: Choices) -> tuple[pd.DataFrame, list[str]]:
    """The rows of a typed table that have anything in them, and the cells that were not understood.

    Such a cell is unknown if it is a figure, and an unclear sign otherwise.
    """
    texts = texts.astype(str).fillna("").map(str.strip)
    texts = texts[(texts != "").any(axis=1)]
    negative = negative_figure(LABELS["cmt"], texts["cmt"].tolist(), choices.paddle_scale)

    def read(name: str, column: Column) -> np.ndarray:
        if name == "cmt":
            return column.map(
                lambda t: LEVEL_OF_PADDLE.get(
                    paddle_of(t, negative), np.nan if is_blank(t) else UNCLEAR
                )
            )
        if name in OBSERVED:
            return column.map(lambda text: cell_level(text, name))
        return read_numbers(column, ".," if name in (*COUNTS, "dim") else "")

    cows, unread = texts[["cow"]].copy(), []
    for name in texts.columns.drop("cow"):
        column = Column.of(texts[name].tolist())
        cows[name] = values = read(name, column)
        failed = values == UNCLEAR if name in OBSERVED else np.isnan(values) & column.filled()
        label = LABELS.get(name, name)
        unread += [f"row {row + 1}, {label} “{text}”" for row, text in texts[name][failed].items()]
    return cows, unread


def typed_entries(typed: pd.DataFrame, *, confirmed: bool = False) -> pd.DataFrame:
    """An impossible value moves to `rejected`, as does a doubtful count until it is `confirmed`."""
    entries = typed.astype({name: float for name in typed if name != "cow"})
    faults = [
        (row, Rejected(name, count, Fault.DOUBTFUL))
        for row, name, count in ([] if confirmed else doubtful_counts(typed))
    ]
    for name in entries.columns.intersection(MEASURED):
        lowest, highest = POSSIBLE[name]
        impossible = entries.loc[(entries[name] < lowest) | (entries[name] > highest), name]
        faults += [(row, Rejected(name, v, Fault.IMPOSSIBLE)) for row, v in impossible.items()]
    rejected = dict.fromkeys(entries.index, tuple[Rejected, ...]())
    for row, value in faults:
        entries.loc[row, value.field] = np.nan
        rejected[row] += (value,)
    return entries.assign(rejected=pd.Series(rejected, dtype=object))


def doubtful_counts(typed: pd.DataFrame) -> list[tuple[Hashable, str, float]]:
    """The row, field and value of each typed count that is possible, but hardly in thousands."""
    return [
        (row, name, count)
        for name in typed.columns.intersection(COUNTS)
        for row, count in typed[name].astype(float).items()
        if DOUBTFUL_COUNT <= count <= POSSIBLE[name][1]
    ]
