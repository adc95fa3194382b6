"""The dates in a table of events. Wherever one could be either of two days, the later counts."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from ...records.choices import DateOrder
from ...records.layout.events import cow_items, header_says
from ...records.text.cells import Column
from ...records.text.dates import has_time_of_day, read_dates
from ...records.values.date_order import order_of_events
from ...records.values.reading import Reading
from ...units import Bools, Floats
from .cells import Cells

Columns = Mapping[str, Column]
_CLOCK = re.compile(r"\d\d?[:.h]\d\d.*|(?:\d\d? ?)?[ap]\.?m\.?|morning|evening", re.IGNORECASE)


def event_days(reading: Reading, ok_dates: list[Column], is_due: Bools) -> Floats:
    """Settles the reading's order of day and month."""
    table = reading.table
    date = table.columns[table.fields["date"]]
    reading.date_order = reading.choices.date_order or order_of_events(
        date, ok_dates, table.unused().values(), table.sound & ~is_due
    )
    return days_in(reading, date)


def days_in(reading: Reading, column: Column) -> Floats:
    return read_dates(column, reading.date_order or DateOrder.DAY_FIRST)


def of_this_event(reading: Reading, columns: Columns, day: Floats) -> Columns:
    """A date that DairyComp repeats on all of a cow's rows is of her last event before it."""
    own = dict(columns)
    for header in own.keys() & cow_items(reading.table):
        before = pd.Series(day).where(day <= days_in(reading, own[header]))
        is_last = before == before.groupby(reading.tags("cow").codes).transform("max")
        own[header] = Column.of(np.where(is_last, own[header].map(str, object), "").tolist())
    return own


def ok_days(cells: Cells, columns: Columns, day: Floats) -> list[Floats]:
    """For each column, the first whole day that is OK. A time of day, in any of them, rounds up."""
    clocks = {h: c.map(lambda t: bool(_CLOCK.fullmatch(t)), bool) for h, c in columns.items()}
    is_timed, found = np.logical_or.reduce([np.zeros(len(day), bool), *clocks.values()]), []
    for header, column in columns.items():
        days = days_in(cells.reading, column)
        is_clock = clocks[header] & np.isnan(days)
        timed = (is_timed & ~clocks[header]) | column.map(has_time_of_day, bool)
        days = days + (timed | header_says(header, "last_day"))
        unusable = np.isnan(days) | (days < day)
        cells.give_up(header, column, unusable & ~is_clock, "is not a date on or after the event's")
        found.append(np.where(unusable, np.nan, days))
    return found


def latest(days: list[Floats], rows: int) -> Floats:
    found: Floats = np.fmax.reduce([np.full(rows, np.nan), *days])
    return found
