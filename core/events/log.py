"""The log: each event once and in order of date, however many rows tell of it."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ..records.event_fields import EVENT_COLUMNS
from .doses import is_dose, product_keys
from .kinds import EventKind
from .rows import TEXTS, TYPES, checked_events, no_events

OCCASION = ["date", "herd", "cow", "event", "quarter"]
"""Rows that share these tell of one event, unless their medicines or organisms differ."""
# No product can be called these. An unnamed dose without a date never borrows another's.
UNNAMED, UNNAMED_AND_UNDATED = " ", "  "


class Log(NamedTuple):
    events: pd.DataFrame
    of_rows: pd.Series
    """For each row, the label of its event."""


def log_of(rows: pd.DataFrame) -> Log:
    """For checked rows, oldest first. A later row adds its details to an earlier one."""
    events, first = rows[EVENT_COLUMNS], rows.index.to_series()
    shared = events.duplicated(OCCASION, keep=False)
    if shared.any():
        first[shared] = first[shared].groupby(event_numbers(events[shared])).transform("first")
        repeated = first.duplicated(keep=False)
        events = pd.concat([events[~repeated], _combined(events[repeated], first[repeated])])
    events = events.sort_index().sort_values(OCCASION)
    labels = pd.Series(events.index.get_indexer(first), rows.index)
    return Log(events.reset_index(drop=True), labels)


def as_log(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame itself if it is a log, and otherwise the log of its rows."""
    is_log = frame.dtypes.equals(no_events().dtypes) and frame["date"].is_monotonic_increasing
    return frame if is_log else log_of(checked_events(frame)).events


def event_numbers(rows: pd.DataFrame) -> pd.Series:
    """A number that the rows of one event share.

    A row that leaves a detail blank joins one that gives it, as a sample joins its result.
    """
    number = rows.groupby(OCCASION, observed=True).ngroup()
    organism = rows["result"].where(rows["event"] == EventKind.CULTURE, "")
    for detail in (medicines(rows), organism, *(rows[n] for n in ("dose", "route", "batch", "by"))):
        if (detail != "").any():
            stated = detail.mask(detail == "").groupby(number).ffill().groupby(number).bfill()
            number = number.groupby([number, stated.fillna("")]).ngroup()
    return number


def medicines(rows: pd.DataFrame) -> pd.Series:
    """What tells one dose from another on the same occasion. Blank where a row is not a dose."""
    unnamed = np.where(rows["milk_ok_date"].notna(), UNNAMED, UNNAMED_AND_UNDATED)
    return product_keys(rows).mask(is_dose(rows) & (rows["product"] == ""), unnamed)


def _combined(rows: pd.DataFrame, event: pd.Series) -> pd.DataFrame:
    stated = rows.assign(**{name: rows[name].mask(rows[name] == "") for name in TEXTS})
    told = stated.groupby(event)
    # Of two dates for one dose the later is the safe one, and of two grades the higher.
    found = told.last().assign(**told[["milk_ok_date", "meat_ok_date", "grade"]].max())
    signs = rows["event"] == EventKind.CLINICAL
    for name, adds_up in (("note", True), ("diagnosis", True), ("result", signs)):
        if (several := adds_up & (told[name].transform("nunique") > 1)).any():
            texts = stated[name][several].groupby(event).agg(_joined)
            found.loc[texts.index, name] = texts
    return found.fillna(dict.fromkeys(TEXTS, "")).astype(TYPES)


def _joined(texts: pd.Series) -> str:
    return "; ".join(dict.fromkeys(part for text in texts.dropna() for part in text.split("; ")))
