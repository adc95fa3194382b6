"""Entries that were typed into a form or a table, and the values that cannot be used."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
import pandas as pd

from ..records.fields import COUNTS, MEASURED, POSSIBLE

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
