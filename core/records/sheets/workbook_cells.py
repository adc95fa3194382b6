"""Takes the cells out of workbooks. It runs in a process of its own: see `WorkbookProcess`.

It imports no NumPy, so that the process starts at once.
"""

import io
import marshal
import os
import sys
from array import array
from collections import defaultdict
from itertools import count
from typing import Any, TypedDict

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from .strays import without_strays
from .typed_cells import cell_text


class SheetCells(TypedDict):
    name: str
    hidden: bool
    rows: int
    width: int
    columns: list[tuple[list[str], bytes]]
    """Each one's distinct texts, and which of them each row has. Empty for a sheet past a limit."""
    merges: list[tuple[tuple[int, int], tuple[int, int]]]


def read_cells(
    data: bytes, with_merges: bool, most_rows: int, most_columns: int
) -> tuple[list[SheetCells], list[str]]:
    """Every worksheet, and the stray cells that were left out."""
    data, strays = without_strays(data)
    workbook, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), []
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        hidden = about.visible != SheetVisibleEnum.Visible
        sheet = SheetCells(name=about.name, hidden=hidden, rows=0, width=0, columns=[], merges=[])
        sheets.append(sheet)
        if hidden:
            continue
        cells = workbook.get_sheet_by_name(about.name, load_merged_cells=with_merges)
        rows, last_column = cells.end or (0, 0)
        sheet["rows"], sheet["width"] = rows, last_column + 1
        if rows <= most_rows and last_column < most_columns:
            values = cells.to_python(skip_empty_area=False, preserve_errors=True)
            sheet["columns"] = list(map(_column, zip(*values, strict=True)))
            sheet["merges"] = cells.merged_cell_ranges if with_merges else []
    return sheets, strays


def _column(cells: tuple[object, ...]) -> tuple[list[str], bytes]:
    code_of = defaultdict[object, int](count().__next__)
    codes = array("i", [code_of[c.value if type(c) is CellError else c] for c in cells])
    return list(map(cell_text, code_of)), codes.tobytes()


def serve() -> None:
    """Says its process id, then answers each request. None is the answer for a damaged file."""
    answer: Any = os.getpid()
    while True:
        marshal.dump(marshal.dumps(answer), sys.stdout.buffer)
        sys.stdout.flush()
        request = marshal.load(sys.stdin.buffer)
        try:
            answer = read_cells(*request)
        except BaseException:  # A panic in the library is not an `Exception`.
            answer = None


if __name__ == "__main__":
    serve()
