"""Turns a table of events into values. A cell that is not understood moves to the event's note."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from ...csv_export import restored
from ...units import Bools
from ..choices import Choices, DateOrder
from ..event_fields import EVENT_LABELS, QUARTERS, SKIP, EventKind, Paddle, in_future
from ..layout.table import Table
from ..text.cells import Column, is_blank
from ..text.dates import read_dates
from ..text.vocabulary import EVENTS_FILE, squeezed
from ..timeline.runs import dates_of
from .date_order import order_of_events
from .reading import Reading
from .sign_cells import ABSENT, PRESENT
from .sign_paddle import negative_figure, paddle_level
from .tags import check_tags

NOT_ABOUT_UDDERS, UNKNOWN = "not about udders", "unknown event"
_KINDS, _QUARTERS, _GRADES = (
    {squeezed(word): meaning for meaning, words in EVENTS_FILE[kind].items() for word in words}
    for kind in ("kinds", "quarters", "grades")
)
_QUARTER = re.compile("|".join(sorted(_QUARTERS, key=len, reverse=True)))
_TRACE = {"t", "tr", "trace", "traces", "spur", "traza"}


def read_event_values(table: Table, choices: Choices) -> Reading:
    """Its `events` has a row for each of the table's, with a `fault` if it is unusable."""
    check_tags(table)
    reading = Reading(table, choices, notes=list(table.notes))
    names = table.columns[table.fields["event"]]
    meanings = _KINDS | {squeezed(name): kind for name, kind in choices.events.items()}
    kinds = names.map(lambda name: meanings.get(squeezed(name), ""), object)
    ours = table.sound & (kinds != "") & (kinds != SKIP)
    cells = _Cells(reading, ours)
    day, milk_ok = _dates(reading, ours & (kinds != EventKind.DUE))
    cells.give_up("milk_ok_date", ~(milk_ok >= day), "is not a date on or after the event's")
    events = pd.DataFrame(
        {
            **{name: reading.tags(name).map(restored).astype(str) for name in ("herd", "cow")},
            "date": dates_of(day),
            "event": kinds,
            "quarter": cells.read("quarter", _quarters, "is not LF, RF, LH or RH"),
            "grade": cells.read("grade", _grade, "is not 1, 2 or 3").astype(float),
            "result": _results(cells, kinds == EventKind.PADDLE),
            "product": cells.column("product").map(_product, object),
            "milk_ok_date": dates_of(np.where(milk_ok >= day, milk_ok, np.nan)),
        }
    )
    faults = {
        "no event named": ~names.filled() & (kinds == ""),
        NOT_ABOUT_UDDERS: kinds == SKIP,
        "no cow number": events["cow"] == "",
        "no readable date": np.isnan(day),
        "dated in the future": ours & in_future(events["date"], events["event"]),
    }
    unknown = names.map(lambda name: f"{UNKNOWN} “{name}”", object)
    fault = np.select(
        [~table.sound, *faults.values(), kinds == ""],
        [table.faults.map(str, object), *faults, unknown],
        "",
    )
    reading.events = events.assign(note=cells.notes, fault=fault, name=names.map(str, object))
    return reading


class _Cells:
    """Reads the optional columns, and keeps in each row's note whatever could not be used."""

    def __init__(self, reading: Reading, wanted: Bools) -> None:
        self.reading, self._wanted = reading, wanted
        self.notes = self.column("note").map(_text, object)

    def column(self, field: str) -> Column:
        return self.reading.table.column(field) or Column.repeated(len(self._wanted))

    def read(self, field: str, convert: Callable[[str], object], why: str) -> np.ndarray:
        values = self.column(field).map(convert, object)
        self.give_up(field, pd.isna(values), why)
        return values

    def give_up(self, field: str, rows: Bools, why: str) -> None:
        column = self.column(field)
        stated = column.map(lambda text: not is_blank(text) and text.strip("0") != "", bool)
        for row in np.flatnonzero(rows & self._wanted & stated).tolist():
            cell = f"{EVENT_LABELS[field]} “{column[row]}”"
            self.reading.blanked.append((row, f"{cell} {why}"))
            self.notes[row] = f"{self.notes[row]}; {cell}".removeprefix("; ")


def _dates(reading: Reading, past: Bools) -> list[np.ndarray]:
    table = reading.table
    date = table.columns[table.fields["date"]]
    milk_ok = table.column("milk_ok_date") or Column.repeated(len(past))
    reading.date_order = reading.choices.date_order or order_of_events(
        date, milk_ok, table.unused().values(), past
    )
    return [read_dates(c, reading.date_order or DateOrder.DAY_FIRST) for c in (date, milk_ok)]


def _text(cell: str) -> str:
    return "" if cell in ("NA", "-") else restored(cell)


def _product(cell: str) -> str:
    return "" if cell.lower() in ("none", "no", "n/a") else _text(cell)


def _grade(cell: str) -> str | None:
    return _GRADES.get(squeezed(re.sub(r"[.,]0+$", "", cell)))


def _quarters(cell: str) -> list[str] | None:
    """
    >>> _quarters("left rear"), _quarters("LF + rr"), _quarters("composite"), _quarters("Q1")
    (['LH'], ['LF', 'RH'], [''], None)
    """
    letters = squeezed(re.sub(r"\band\b", "", cell))
    words = _QUARTER.findall(letters)
    if "".join(words) != letters:
        return None
    named = {_QUARTERS[word] for word in words}
    return [quarter for quarter in QUARTERS if named & {quarter, "all"}] or [""]


def _results(cells: _Cells, is_paddle: Bools) -> np.ndarray:
    """A paddle test's as a `Paddle`. Any other is the user's own text."""
    column, table = cells.column("result"), cells.reading.table
    scores = column.take(np.flatnonzero(is_paddle & table.sound)).texts
    scale = cells.reading.choices.paddle_scale
    negative = negative_figure(table.fields.get("result", ""), scores, scale)
    known = {text: _paddle(text, negative) for text in scores}
    paddles = column.map(lambda text: known.get(text, ""), object)
    cells.give_up("result", is_paddle & (paddles == ""), "is not negative, trace or positive")
    return np.where(is_paddle, paddles, column.map(_text, object))


def _paddle(cell: str, negative: int) -> str:
    if squeezed(cell) in _TRACE or cell == "±":
        return Paddle.TRACE
    level = paddle_level(restored(cell), negative, dash_is_negative=True)
    return {ABSENT: Paddle.NEGATIVE.value, PRESENT: Paddle.POSITIVE.value}.get(level, "")
