"""Web pages, which many lab portals hand out as "Excel" files."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from lxml import etree

from ..limits import Allowance
from ..text.cells import Sheet
from .decoding import NoTableError
from .grid import Grid, is_figure

UNSEEN = {"script", "style"}
LINE_BREAKS = {"br", "p", "div", "li"}
# The HTML standard's own ceilings.
WIDEST_CELL, TALLEST_CELL = 1_000, 65_534


def read_html(name: str, text: str, allowance: Allowance) -> list[Sheet]:
    """A sheet for each table of the page."""
    parser = etree.HTMLParser(target=_Page(name, allowance), encoding="utf-8", huge_tree=True)
    grids: list[Grid] = []
    for grid in etree.fromstring(text.encode(), parser):
        if grids and _continues(grid, grids[-1]):
            grids[-1].extend(grid)
        else:
            grids.append(grid)
    if not grids:
        raise NoTableError(
            f"{name} is a web page with no table in it. "
            "Download it again, or open it in Excel and save it as xlsx."
        )
    sheets = [grid.sheet() for grid in grids]
    if len(sheets) == 1:
        return sheets
    return [replace(sheet, name=f"{name} [table {n}]") for n, sheet in enumerate(sheets, 1)]


def _continues(grid: Grid, earlier: Grid) -> bool:
    """Reports start a table for each printed page, and some keep the header in one of its own."""
    return grid.width == earlier.width and any(map(is_figure, grid.rows[0]))


def _span(written: str | None, most: int) -> int:
    """Zero means "to the end"."""
    digits = re.match(r"\s*(\d{1,9})", written or "")
    return min(int(digits[1]) or most, most) if digits else 1


@dataclass
class _Table:
    """A table that is being read. A new cell or row ends the last one, closed or not."""

    grid: Grid
    row: int = 0
    column: int = 0
    words: list[str] | None = None
    """The open cell's text so far."""
    across: int = 1
    down: int = 1
    covered_until: dict[int, int] = field(default_factory=dict)
    """For each column, the first row that no merged cell above reaches."""
    in_row: bool = False

    def start_cell(self, attributes: Mapping[str, str]) -> None:
        self.end_cell()
        while self.covered_until.get(self.column, 0) > self.row:
            self.column += 1
        self.words, self.in_row = [], True
        self.across = _span((attributes.get("colspan") or "").lstrip("0"), WIDEST_CELL)
        self.down = _span(attributes.get("rowspan"), TALLEST_CELL)

    def end_cell(self) -> None:
        if self.words is None:
            return
        self.grid.put(self.row, self.column, " ".join("".join(self.words).split()), self.down)
        if self.down > 1:
            columns = range(self.column, self.column + self.across)
            self.covered_until |= dict.fromkeys(columns, self.row + self.down)
        self.column, self.words = self.column + self.across, None

    def end_row(self) -> None:
        self.end_cell()
        if self.in_row:
            self.row, self.column, self.in_row = self.row + 1, 0, False

    def end_group(self) -> None:
        """A merged cell stops at the end of its head, body or foot."""
        self.end_row()
        self.grid.end_merges()
        self.covered_until = {}


class _Page:
    """Takes the parser's events, so that no tree of the whole page is ever in memory."""

    def __init__(self, name: str, allowance: Allowance) -> None:
        self._name, self._allowance = name, allowance
        self._open: list[_Table] = []
        self._grids: list[Grid] = []
        self._rows = 0
        self._unseen = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._unseen = tag in UNSEEN
        if tag == "table":
            self._open.append(_Table(Grid(self._name, self._allowance)))
        elif tag in LINE_BREAKS:
            self.data(" ")
        elif self._open and tag in ("td", "th"):
            self._open[-1].start_cell(attributes)
            self._allowance.check_sheet(self._name, 0, len(self._open[-1].covered_until))
        elif self._open and tag == "tr":
            self._open[-1].end_row()
            self._open[-1].in_row = True

    def data(self, text: str) -> None:
        if self._open and not self._unseen and (words := self._open[-1].words) is not None:
            words.append(text)

    def end(self, tag: str) -> None:
        self._unseen = False
        if not self._open:
            return
        table = self._open[-1]
        if tag in ("td", "th"):
            table.end_cell()
        elif tag == "tr":
            table.end_row()
        elif tag in ("thead", "tbody", "tfoot"):
            table.end_group()
        elif tag == "table":
            self._end_table()

    def close(self) -> list[Grid]:
        return self._grids

    def _end_table(self) -> None:
        table = self._open.pop()
        table.end_group()
        grid = table.grid
        if self._open and len(grid.rows) == grid.width == 1:
            # A table of one cell only dresses up the cell that it stands in.
            self.data(grid.rows[0][0])
        elif grid.rows:
            self._rows += len(grid.rows)
            self._allowance.check_sheet(self._name, self._rows - 1, 1)
            self._grids.append(grid)
