"""Single cells of a table of events. One that is not understood moves to its event's note."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from ...csv_export import restored
from ...records.event_fields import EVENT_LABELS
from ...records.text.cells import Column, is_blank
from ...records.text.vocabulary import EVENTS_FILE, squeezed
from ...records.values.reading import Reading
from ...records.values.sign_cells import ABSENT, PRESENT
from ...records.values.sign_paddle import negative_figure, paddle_level
from ...units import Bools
from ..kinds import KINDS, QUARTERS, SKIP, Paddle

_QUARTERS, _GRADES = (
    {squeezed(word): meaning for meaning, words in EVENTS_FILE[kind].items() for word in words}
    for kind in ("quarters", "grades")
)
_QUARTER = re.compile("|".join(sorted(_QUARTERS, key=len, reverse=True)))
ILLNESS = "illness"
MEANINGS = {
    squeezed(word): str(meaning)
    for meaning in (*KINDS, ILLNESS, SKIP)
    for word in EVENTS_FILE["kinds"][meaning]
} | {squeezed(word): kind.value for kind, about in KINDS.items() for word in (kind, about.name)}
_TRACE = {"t", "tr", "trace", "traces", "spur", "traza"}
_NO_MEDICINE = set(map(squeezed, EVENTS_FILE["products"]["none"]))


class Cells:
    """Reads the optional columns of the `wanted` rows."""

    def __init__(self, reading: Reading, wanted: Bools) -> None:
        self.reading, self._wanted = reading, wanted
        self.notes = self.texts("note")

    def column(self, field: str) -> Column:
        return self.reading.table.column(field) or Column.repeated(len(self._wanted))

    def texts(self, field: str) -> np.ndarray:
        return self.column(field).map(text_of, object)

    def read(self, field: str, convert: Callable[[str], object], why: str) -> np.ndarray:
        values = self.column(field).map(convert, object)
        self.give_up(EVENT_LABELS[field], self.column(field), pd.isna(values), why)
        return values

    def give_up(self, label: str, column: Column, rows: Bools, why: str) -> None:
        for row in np.flatnonzero(rows & self._wanted & column.map(is_stated, bool)).tolist():
            cell = f"{label} “{column[row]}”"
            self.reading.blanked.append((row, f"{cell} {why}"))
            self.notes[row] = f"{self.notes[row]}; {cell}".removeprefix("; ")

    def results(self, is_paddle: Bools) -> np.ndarray:
        """A paddle test's as a `Paddle`. Any other is the user's own text."""
        column, table = self.column("result"), self.reading.table
        scores = column.take(np.flatnonzero(is_paddle & table.sound)).texts
        scale = self.reading.choices.paddle_scale
        negative = negative_figure(table.fields.get("result", ""), scores, scale)
        known = {text: paddle_of(text, negative) for text in scores}
        paddles = column.map(lambda text: known.get(text, ""), object)
        unread = is_paddle & (paddles == "")
        self.give_up(EVENT_LABELS["result"], column, unread, "is not negative, trace or positive")
        return np.where(is_paddle, paddles, self.texts("result"))


def is_stated(cell: str) -> bool:
    return not is_blank(cell) and cell.strip("0") != "" and squeezed(cell) not in _NO_MEDICINE


def text_of(cell: str) -> str:
    return "" if cell in ("NA", "-") else restored(cell)


def product_of(cell: str) -> str:
    """
    >>> product_of("NOTREAT"), product_of("n/a"), product_of("?"), product_of("unknown")
    ('', '', '?', 'unknown')
    """
    return "" if squeezed(cell) in _NO_MEDICINE or not cell.strip("-–—.") else restored(cell)


def kind_of(cell: str) -> str | None:
    return MEANINGS.get(squeezed(cell))


def grade_of(cell: str) -> str | None:
    return _GRADES.get(squeezed(re.sub(r"[.,]0+$", "", cell)))


def quarters_of(cell: str) -> list[str] | None:
    """
    >>> [quarters_of(cell) for cell in ("left rear", "LF + rr", "composite", "Q1")]
    [['LH'], ['LF', 'RH'], [''], None]
    """
    letters = squeezed(re.sub(r"\band\b", "", cell))
    words = _QUARTER.findall(letters)
    if "".join(words) != letters:
        return None
    named = {_QUARTERS[word] for word in words}
    return [quarter for quarter in QUARTERS if named & {quarter, "all"}] or [""]


def paddle_of(cell: str, negative: int) -> str:
    """Blank if it is not understood. `negative` is the score of a negative test."""
    if squeezed(cell) in _TRACE or cell == "±":
        return Paddle.TRACE.value
    level = paddle_level(restored(cell), negative, dash_is_negative=True)
    return {ABSENT: Paddle.NEGATIVE.value, PRESENT: Paddle.POSITIVE.value}.get(level, "")
