"""Spreadsheets: xlsx, xls and ods."""

import datetime
import io
from collections.abc import Iterator, Mapping

import pandas as pd
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ...errors import InputError
from ..limits import Allowance
from ..text.cells import Column, Sheet
from .delimited import split_again
from .grid import Merge, moment_text, number_text, with_merges_filled


def read_workbook(
    name: str, data: bytes, allowance: Allowance, merges: Mapping[int, list[Merge]] | None = None
) -> Iterator[Sheet]:
    """Every worksheet, with each cell written as a text file would hold it.

    A hidden one comes back empty. `merges`, by sheet number, are for ods, whose merged cells the
    library cannot list.
    """
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        listed = [s for s in workbook.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        for number, about in enumerate(listed):
            title = f"{name} [{about.name}]" if listed[1:] else name
            if about.visible != SheetVisibleEnum.Visible:
                yield Sheet(title, [], hidden=True)
                continue
            cells = workbook.get_sheet_by_name(about.name, load_merged_cells=merges is None)
            rows, width = cells.end or (0, 0)
            allowance.check_sheet(name, rows, width + 1)
            values = cells.to_python(skip_empty_area=False, preserve_errors=True)
            sheet = Sheet(title, list(map(_column, zip(*values, strict=True))))
            sheet = with_merges_filled(sheet, _merges(cells) if merges is None else merges[number])
            sheet = split_again(sheet, allowance)
            allowance.spend_sheet(name, rows, width + 1)
            yield sheet
    except CalamineError as error:
        raise InputError(f"{name} is damaged or has a password. Save it again.") from error


def _merges(cells: CalamineSheet) -> list[Merge]:
    return [Merge(left, top, bottom) for (top, left), (bottom, _) in cells.merged_cell_ranges]


def _column(cells: tuple[object, ...]) -> Column:
    hashable = [cell.value if type(cell) is CellError else cell for cell in cells]
    codes, values = pd.factorize(pd.Series(hashable, dtype=object), use_na_sentinel=False)
    return Column([_text(value) for value in values], codes)


def _text(value: object) -> str:
    if isinstance(value, float):
        return number_text(value)
    if isinstance(value, datetime.datetime):
        return moment_text(value)
    return str(value).strip()
