"""Takes a stray cell out of an xlsx file, since every blank up to it would cost memory."""

import io
import re
import zipfile
from collections import Counter

# A sheet is searched only if it spans this many cells, and nearly all of them are blank.
LARGE_SPAN, BLANKS_FOR_EACH_CELL = 500_000, 20
FAR_ROWS, FAR_COLUMNS, MOST_STRAYS = 1_000, 100, 20
_CORNER = re.compile(rb'<dimension ref="(?:\w+:)?([A-Z]{1,3})(\d{1,7})"')
_FILLED = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>/]*>.*?</c>', re.DOTALL)


def without_strays(workbook: bytes) -> tuple[bytes, list[str]]:
    """The workbook, and the names of the cells that were taken out, such as "ALB99000"."""
    if not workbook.startswith(b"PK"):
        return workbook, []
    archive, strays, mended = zipfile.ZipFile(io.BytesIO(workbook)), list[str](), {}
    for part in archive.namelist():
        if part.startswith("xl/worksheets/") and _is_mostly_blank(archive, part):
            mended[part], found = _sheet_without_strays(archive.read(part))
            strays += found
    if not strays:
        return workbook, []
    with zipfile.ZipFile(rewritten := io.BytesIO(), "w") as copy:
        for part in archive.namelist():
            copy.writestr(part, mended.get(part) or archive.read(part))
    return rewritten.getvalue(), strays


def _is_mostly_blank(archive: zipfile.ZipFile, part: str) -> bool:
    with archive.open(part) as sheet:
        corner = _CORNER.search(sheet.read(4096))
    if corner is None:
        return True
    span = _number_of(corner[1]) * int(corner[2])
    return span > LARGE_SPAN and span > BLANKS_FOR_EACH_CELL * archive.read(part).count(b"</c>")


def _sheet_without_strays(xml: bytes) -> tuple[bytes, list[str]]:
    """A stray is alone in its row or column, and far past the last one that holds two cells."""
    rows, columns = Counter[bytes](), Counter[bytes]()
    for cell in _FILLED.finditer(xml):
        columns[cell[1]] += 1
        rows[cell[2]] += 1
    last_row = max((int(row) for row, cells in rows.items() if cells > 1), default=0)
    last_column = max((_number_of(c) for c, cells in columns.items() if cells > 1), default=0)
    far_rows = {row for row in rows if last_row and int(row) > last_row + FAR_ROWS}
    far_columns = {c for c in columns if last_column and _number_of(c) > last_column + FAR_COLUMNS}
    # Many such rows are no accident: they may be records, each packed into one cell.
    if len(far_rows) > MOST_STRAYS:
        far_rows = set()
    strays = []

    def kept(cell: re.Match[bytes]) -> bytes:
        if cell[1] not in far_columns and cell[2] not in far_rows:
            return cell[0]
        strays.append((cell[1] + cell[2]).decode())
        return b""

    return _FILLED.sub(kept, xml) if far_rows or far_columns else xml, strays


def _number_of(column: bytes) -> int:
    """
    >>> _number_of(b"A"), _number_of(b"ALB")
    (1, 990)
    """
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(column[::-1]))
