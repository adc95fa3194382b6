"""Spreadsheets: xlsx, xls and ods."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from ...errors import InputError
from ..limits import MEGABYTE, Allowance
from ..text.cells import Column, Sheet
from ..text.memo import once_per_upload
from .delimited import split_again
from .grid import Merge, with_merges_filled
from .workbook_cells import SheetCells
from .workbook_process import TooMuchMemoryError, WorkbookProcess

# What reading may take: a fixed part, and so many bytes for each of the unpacked file.
LEAST_MEMORY, MEMORY_FOR_EACH_BYTE = 120 * MEGABYTE, 7
STRAYS_NAMED = 5


def read_workbook(
    name: str,
    data: bytes,
    unpacked_size: int,
    allowance: Allowance,
    merges: Mapping[int, list[Merge]] | None = None,
) -> Iterator[Sheet]:
    """Every worksheet, with each cell written as a text file would hold it.

    A hidden one comes back empty. `merges`, by sheet number, are for ods, whose merged cells the
    library cannot list.
    """
    request = data, merges is None, allowance.limits.rows, allowance.limits.columns
    try:
        found = _process().ask(request, LEAST_MEMORY + MEMORY_FOR_EACH_BYTE * unpacked_size)
    except TooMuchMemoryError as error:
        raise InputError(
            f"{name} needs more memory than a workbook of its size should. It may have a stray "
            "cell far from its table, or a long text in many cells. Copy the columns that you "
            "need into a new workbook."
        ) from error
    if found is None:
        raise InputError(f"{name} is damaged or has a password. Save it again.")
    sheets, strays = found
    for number, cells in enumerate(sheets):
        title = f"{name} [{cells['name']}]" if sheets[1:] else name
        if cells["hidden"]:
            yield Sheet(title, [], hidden=True)
            continue
        allowance.check_sheet(name, cells["rows"], cells["width"])
        columns = [Column(texts, np.frombuffer(c, np.intc)) for texts, c in cells["columns"]]
        merged = _merges(cells) if merges is None else merges[number]
        sheet = split_again(with_merges_filled(Sheet(title, columns), merged), allowance)
        allowance.spend_sheet(name, cells["rows"], cells["width"])
        yield replace(sheet, notes=(*sheet.notes, _about(strays))) if strays and columns else sheet


@once_per_upload
def _process() -> WorkbookProcess:
    return WorkbookProcess()


def _merges(cells: SheetCells) -> list[Merge]:
    return [Merge(left, top, bottom) for (top, left), (bottom, _) in cells["merges"]]


def _about(strays: list[str]) -> str:
    named = ", ".join([*strays[:STRAYS_NAMED], "…"] if strays[STRAYS_NAMED:] else strays)
    return f"The workbook has lone cells far from its table, which were left out: {named}."
