"""CSV output that is safe to open in a spreadsheet."""

import re

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .cores import row_blocks
from .units import Ints

ROWS_AT_ONCE = 8192
# Earlier apostrophes count too, so that `restored` is an exact inverse.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NEEDS_QUOTES = re.compile(r'[,"\r\n]')
_TEXT = pa.large_string()


def neutralised(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula.

    >>> neutralised("=1+1"), neutralised("007")
    ("'=1+1", '007')
    """
    return f"'{text}" if _FORMULA.match(text) else text


def restored(text: str) -> str:
    """Undo `neutralised`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def to_csv(frame: pd.DataFrame, *, for_excel: bool = True) -> bytes:
    """UTF-8 CSV with ISO dates. Excel needs a byte-order mark to show accents.

    pandas formats every cell, which takes ten times as long, and Arrow quotes every text.
    """
    header = ",".join(_as_cell(str(name)) for name in frame.columns)
    parts = [header.encode("utf-8-sig" if for_excel else "utf-8")]
    columns = [_cells(column) for _, column in frame.items()]
    for rows in row_blocks(len(frame), ROWS_AT_ONCE):
        cells = (texts.take(codes[rows]) for texts, codes in columns)
        lines = pc.binary_join_element_wise(*cells, pa.scalar(",", _TEXT))
        block = pa.LargeListArray.from_arrays([0, len(lines)], lines)
        parts.append(pc.binary_join(block, pa.scalar("\n", _TEXT))[0].as_buffer())
    return b"\n".join([*parts, b""])


def _cells(column: pd.Series) -> tuple[pa.Array, Ints]:
    """Its distinct values as text, and which of them each row has."""
    codes, values = pd.factorize(column)
    if column.dtype.kind == "f":
        texts = [f"{value:.10g}" for value in values.tolist()]
    elif column.dtype.kind in "biuM":
        texts = values.astype(str).tolist()
    else:
        texts = [_as_cell(str(value)) for value in values.tolist()]
    return pa.array(["", *texts], _TEXT), codes + 1


def _as_cell(text: str) -> str:
    safe = neutralised(text)
    return '"{}"'.format(safe.replace('"', '""')) if _NEEDS_QUOTES.search(safe) else safe
