"""Refuses a workbook with a far-off cell, before memory is reserved for every cell up to it."""

import re
import zipfile

from ..limits import Allowance
from .ods import filled_ods_cells

# A sheet with no such cell spans at most 7 million.
_FAR_XLSX_CELL = re.compile(rb'<c r="(?:[A-Z]{3}|[A-Z]{2}\d{5}|[A-Z]\d{6})')
_FILLED_XLSX_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^>/]*>')


def check_extent(name: str, workbook: zipfile.ZipFile, allowance: Allowance) -> None:
    for part in workbook.namelist():
        if part.startswith("xl/worksheets/"):
            allowance.check_sheet(name, *_xlsx_extent(workbook.read(part)))
        elif part == "content.xml":
            allowance.check_sheet(name, *_ods_extent(workbook.read(part)))


def _xlsx_extent(xml: bytes) -> tuple[int, int]:
    cells = _FILLED_XLSX_CELL.findall(xml) if _FAR_XLSX_CELL.search(xml) else []
    last = max({letters for letters, _ in cells}, key=lambda text: (len(text), text), default=b"")
    columns = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(last[::-1]))
    return max((int(row) for _, row in cells), default=0), columns


def _ods_extent(xml: bytes) -> tuple[int, int]:
    rows = columns = 0
    for cell in filled_ods_cells(xml):
        rows, columns = max(rows, cell.row), max(columns, cell.column)
    return rows, columns
