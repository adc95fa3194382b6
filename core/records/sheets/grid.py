"""What all spreadsheet formats share: merged cells, and a sheet that is filled cell by cell."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from ..limits import Allowance
from ..text.cells import Column, Sheet

MERGED_NOTE = "A cell that is merged down several rows was read for each of them."
_FIGURE = re.compile(r"[<>]?\d+(?:[.,]\d+)?\*?")


class Merge(NamedTuple):
    """A merged cell's first column, and its first and last rows, all from 0."""

    column: int
    top: int
    bottom: int


def is_figure(text: str) -> bool:
    """Whether a cell holds a plain number, as records do and titles and headers do not."""
    return bool(_FIGURE.fullmatch(text))


def with_merges_filled(sheet: Sheet, merges: Sequence[Merge]) -> Sheet:
    """Repeat a merged cell down its records. Titles and headers stay in their first cell."""
    tall = [m for m in merges if m.top < min(m.bottom, len(sheet) - 1)]
    if not tall:
        return sheet
    in_use = np.logical_or.reduce([column.map(bool, bool) for column in sheet.columns])
    has_figure = np.logical_or.reduce([column.map(is_figure, bool) for column in sheet.columns])
    tall = [
        m for m in tall if m.column < len(sheet.columns) and has_figure[m.top : m.bottom + 1].any()
    ]
    columns = [Column(column.texts, column.codes.copy()) for column in sheet.columns]
    for column, top, bottom in tall:
        codes, rows = columns[column].codes, slice(top, bottom + 1)
        codes[rows][in_use[rows]] = codes[top]
    return replace(sheet, columns=columns, notes=(*sheet.notes, MERGED_NOTE)) if tall else sheet


class Grid:
    """Collects a sheet cell by cell, checking the limits before it grows."""

    def __init__(self, name: str, allowance: Allowance) -> None:
        self.rows: list[list[str]] = []
        self.merges: list[Merge] = []
        self.width = 0
        self._name, self._allowance = name, allowance
        self._texts: dict[str, str] = {}
        self._merges_ended = 0

    def put(self, row: int, column: int, text: str, rows_merged: int = 1) -> None:
        """Blank cells take no room, so a far-off one that is only formatted costs nothing."""
        if not text:
            return
        if row >= len(self.rows) or column >= self.width:
            self.width = max(self.width, column + 1)
            self._allowance.check_sheet(self._name, max(row, len(self.rows) - 1), self.width)
            self.rows += ([] for _ in range(row + 1 - len(self.rows)))
        cells = self.rows[row]
        cells += [""] * (column + 1 - len(cells))
        cells[column] = self._texts.setdefault(text, text)
        if rows_merged > 1:
            self.merges.append(Merge(column, row, row + rows_merged - 1))

    def end_merges(self) -> None:
        """Keep the merged cells so far out of any rows that follow."""
        last, ended = len(self.rows) - 1, self._merges_ended
        self.merges[ended:] = [m._replace(bottom=min(m.bottom, last)) for m in self.merges[ended:]]
        self._merges_ended = len(self.merges)

    def extend(self, other: "Grid") -> None:
        """Add another's rows under these."""
        first = len(self.rows)
        self._allowance.check_sheet(self._name, first + len(other.rows) - 1, self.width)
        self.merges += [Merge(m.column, m.top + first, m.bottom + first) for m in other.merges]
        self.rows += other.rows

    def sheet(self) -> Sheet:
        self._allowance.spend_sheet(self._name, max(len(self.rows) - 1, 0), self.width)
        columns = [Column.of(cells) for cells in zip_longest(*self.rows, fillvalue="")]
        return with_merges_filled(Sheet(self._name, columns), self.merges)
