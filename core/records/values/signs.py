"""A table's clinical signs and paddle tests, from however many columns record them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ...units import Floats
from ..choices import Choices
from ..layout.table import Table
from .sign_cells import ABSENT, SUSPECTED, UNCLEAR, case_level, cell_level, signs_named
from .sign_headers import SIGN_OF, SignColumn, sign_columns
from .sign_paddle import negative_figure, paddle_level
from .sign_words import answer_in, figure_in


class Cell(NamedTuple):
    header: str
    text: str


def read_signs(table: Table, choices: Choices) -> dict[str, Floats]:
    """Each of `OBSERVED` that the table has, from `ABSENT` to `PRESENT`, with NaN for unknown.

    A sign that only a further column holds, such as a fever under "Temp", is added to
    `table.fields`, so that the user sees where it came from.
    """
    found: dict[str, Floats] = {}
    for column, sign, levels in _read_columns(table, choices):
        table.fields.setdefault(sign, column.header)
        found[sign] = np.fmax(found.get(sign, levels), levels)
    return found


def unclear_cells(table: Table, choices: Choices) -> Iterator[tuple[str, int, Cell]]:
    """Each cell that was not understood, with its sign and its row."""
    for column, sign, levels in _read_columns(table, choices):
        for row in np.flatnonzero(levels == UNCLEAR).tolist():
            yield sign, row, Cell(column.header, column.cells[row])


def _read_columns(table: Table, choices: Choices) -> Iterator[tuple[SignColumn, str, Floats]]:
    columns = sign_columns(table, choices)
    paddles = [column for column in columns if column.kind == "cmt"]
    scores = {text for column in paddles for text in column.cells.texts}
    header = paddles[0].header if paddles else ""
    negative = 0 if table.is_history else negative_figure(header, scores, choices.paddle_scale)
    for column in columns:
        headed = SIGN_OF[column.kind]
        if headed:
            levels = column.cells.map(_cell_reader(column, negative))
            # A history file holds the levels themselves.
            figures = column.cells.map(figure_in) if table.is_history else levels
            yield column, headed, np.where(np.isin(figures, (UNCLEAR, SUSPECTED)), figures, levels)
        # "Fever" under "Symptoms" or "Notes" is a sick cow.
        named = [signs_named(text) for text in column.cells.texts]
        for sign, level in sorted(set().union(*named)):
            if sign != headed and choices.columns.get(sign, column.header):
                levels = np.array([level if (sign, level) in s else ABSENT for s in named])
                yield column, sign, levels[column.cells.codes]


def _cell_reader(column: SignColumn, negative: int) -> Callable[[str], float]:
    if column.kind == "cmt":
        # A dash is a blank, unless the column writes its positives as pluses.
        dashes = any("+" in text for text in column.cells.texts)
        return partial(paddle_level, negative=negative, dash_is_negative=dashes)
    if column.kind == "clinical_case":
        answers = set(map(answer_in, column.cells.texts))
        return partial(case_level, numbered=answers in ({"1", "2"}, {"1", "3"}, {"1", "2", "3"}))
    return partial(cell_level, kind=column.kind)
