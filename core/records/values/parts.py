"""Files with a row for each milking or quarter, rather than for each cow and day."""

import re

import numpy as np
import pandas as pd

from ...units import Floats
from ..choices import Repeats
from ..layout.table import Table
from ..text.cells import Column
from ..text.numbers import typical
from ..text.vocabulary import WORDS, plain
from .reading import Reading

_TIME = re.compile(r"\d{1,2}:\d\d.*")
# The same yield on each of a cow's rows is her day's total, if their sum would be above this.
MOST_LIKELY_KG = 36


def part_labels(reading: Reading) -> np.ndarray | None:
    """Which quarter or milking each row is, or "" for a cow's whole day. None if all are that."""
    table = reading.table
    if reading.choices.repeats in (Repeats.MILKINGS, Repeats.QUARTERS):
        return np.arange(len(table.lines)).astype(str).astype(object)
    labels = [column.map(_label, object) for column in part_columns(table)]
    dates = table.column("test_date")
    if dates and any(":" in text for text in dates.texts):
        labels.append(dates.map(_time, object))
    if not labels:
        return None
    parts = np.sum(labels, axis=0)
    # One row a day with a time on it is her whole day. A file of nothing but "AM" is not.
    timed = any(":" in part for part in set(parts))
    return None if timed and not _keys(reading).duplicated().any() else parts


def part_columns(table: Table) -> list[Column]:
    return [column for name in ("milking", "quarter") if (column := table.column(name))]


def _label(text: str) -> str:
    return "" if plain(text) in WORDS["whole"] else plain(text)


def _time(text: str) -> str:
    return found[0] if (found := _TIME.search(text)) else ""


def milk_shares(reading: Reading, milk: Floats) -> Floats:
    """Each row's own share of her day's milk, also where every row repeats the total."""
    if (days := _cow_days(reading, milk)) is None:
        return milk
    rows = days.transform("count").to_numpy()
    several = rows > 1
    alike = (days.transform("min") == days.transform("max")).to_numpy()
    repeated = several.any() and alike[several].mean() > 0.9
    return milk / rows.clip(1) if repeated and typical(milk * rows) > MOST_LIKELY_KG else milk


def day_totals(reading: Reading, milk: Floats) -> Floats:
    days = _cow_days(reading, milk)
    return milk if days is None else days.sum().to_numpy()


def _cow_days(reading: Reading, values: Floats) -> "pd.api.typing.SeriesGroupBy | None":
    if "cow" not in reading.table.fields or part_labels(reading) is None:
        return None
    keys = _keys(reading)
    return pd.Series(values).groupby([keys[name] for name in keys])


def _keys(reading: Reading) -> pd.DataFrame:
    tags = {name: reading.tags(name).codes for name in ("herd", "cow")}
    return pd.DataFrame(tags | {"day": np.nan_to_num(reading["test_date"])})
