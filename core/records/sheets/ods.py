"""What the workbook library does not say about an OpenDocument file: where its cells are."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from .grid import Merge

_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^>]*|/?)>")
_REPEATS = re.compile(rb'-repeated="(\d+)"')
_ROWS_SPANNED = re.compile(rb'number-rows-spanned="(\d+)"')


class OdsCell(NamedTuple):
    sheet: int
    """From 0."""
    row: int
    column: int
    """Like `row`, from 1, and the last if the cell is repeated."""
    attributes: bytes


def filled_ods_cells(xml: bytes) -> Iterator[OdsCell]:
    """One tag can repeat a row or cell a million times, and is still yielded once."""
    sheet, row, column = -1, 0, 0
    for tag in _TAG.finditer(xml):
        repeats = int(found[1]) if (found := _REPEATS.search(tag[2])) else 1
        if tag[1] == b"table":
            sheet, row = sheet + 1, 0
        elif tag[1] == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"office:value" in tag[2]:
                yield OdsCell(sheet, row, column, tag[2])


def ods_merges(xml: bytes) -> defaultdict[int, list[Merge]]:
    """The merged cells, by their sheet's number."""
    merges = defaultdict(list)
    for cell in filled_ods_cells(xml) if _ROWS_SPANNED.search(xml) else ():
        if spanned := _ROWS_SPANNED.search(cell.attributes):
            top = cell.row - 1
            merges[cell.sheet].append(Merge(cell.column - 1, top, top + int(spanned[1]) - 1))
    return merges
