"""Text files: CSV, TSV and their relatives."""

import csv
import re
from dataclasses import replace
from itertools import islice, zip_longest
from statistics import mode

import numpy as np
import pyarrow as pa
import pyarrow.csv

from ...errors import InputError
from ...units import Ints
from ..limits import Allowance
from ..text.cells import Column, Sheet
from ..text.headers import meaning_of

ENCODINGS_OFFERED = {
    "utf_8": "Unicode (UTF-8)",
    "utf_16": "Unicode (UTF-16)",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}
SEPARATORS = "\t;|, "
SPLIT_NOTE = "Each row was packed into one cell, and was split into columns again."
BLOCK_BYTES = 2**18
SAMPLE_LINES = 40
SAMPLE_CHARACTERS = 100_000


def read_delimited(name: str, text: str, allowance: Allowance) -> Sheet:
    """Split a text file into cells, with the separator that best explains its first lines."""
    rows = (text.count("\n") or text.count("\r")) - 1
    allowance.check_sheet(name, rows, 1)
    sample = text[:SAMPLE_CHARACTERS].splitlines()[:SAMPLE_LINES]
    present = [mark for mark in SEPARATORS if any(mark in line for line in sample)] or SEPARATORS
    separator = max(present, key=lambda separator: _fit(_split(sample, separator)))
    sheet = split_again(_sheet(name, text, separator, rows, allowance), allowance)
    allowance.spend_sheet(name, rows, len(sheet.columns))
    return sheet


def split_again(sheet: Sheet, allowance: Allowance) -> Sheet:
    """Undo a spreadsheet that expected another separator, and put each line in one cell."""
    filled = list(islice((column for column in sheet.columns if any(column.texts)), 2))
    if len(filled) != 1:
        return sheet
    lines = filled[0].map(str, object).tolist()
    sample = [" ".join(line.splitlines()) for line in islice(filter(None, lines), SAMPLE_LINES)]
    separator = max(";|,", key=lambda separator: _fit(_split(sample, separator)))
    widths = [len(row) for row in _split(sample, separator)]
    # Sentences have commas too, but not as many on each line.
    alike = widths.count(mode(widths))
    if mode(widths) < 2 or alike < 2 or 2 * alike < len(widths):
        return sheet
    split = _sheet(sheet.name, "\n".join(lines), separator, len(lines) - 1, allowance)
    return replace(split, notes=(*sheet.notes, SPLIT_NOTE))


def _sheet(name: str, text: str, separator: str, rows: int, allowance: Allowance) -> Sheet:
    sample = text[:SAMPLE_CHARACTERS].splitlines()[:SAMPLE_LINES]
    widths = [len(row) for row in _split(sample, separator) if row] or [1]
    allowance.check_sheet(name, rows, max(widths))
    if separator == " ":
        text = re.sub(r"(?m)^ +| +(?= )", "", text)
    elif '"' in text:
        text = re.sub(rf'{re.escape(separator)} +"', f'{separator}"', text)
    try:
        columns, row_widths = _columns(text, separator, mode(widths), max(widths))
    except pa.ArrowInvalid as error:
        raise _unsplittable(name) from error
    # A cell that holds a line break and a row's worth of separators has swallowed other rows.
    broken = (cell for column in columns for cell in column.texts if "\n" in cell)
    if '"' in text and any(cell.count(separator) >= mode(widths) - 1 for cell in broken):
        raise _unsplittable(name)
    return Sheet(name, columns, row_widths, drops_blanks=separator == " ")


def _unsplittable(name: str) -> InputError:
    return InputError(f'{name} cannot be split into cells: is a " left open?')


def _columns(text: str, separator: str, usual_width: int, widest: int) -> tuple[list[Column], Ints]:
    """Arrow reads the rows of the usual width. Titles, footers and short rows are fitted in."""
    data = text.encode()
    threads = len(data) > BLOCK_BYTES
    table, odd = _parse(data, separator, usual_width, threads)
    if odd and threads:  # Their row numbers are only reported without threads.
        table, odd = _parse(data, separator, usual_width, threads=False)
    columns = [
        Column(list(map(str.strip, cells.dictionary.to_pylist())), cells.indices.to_numpy())
        for cells in (column.combine_chunks() for column in table.columns)
    ]
    if not odd:
        return columns, np.full(len(table), usual_width)
    # One column more than the first lines have is enough to show that a later row overflows.
    cells = [row[: widest + 1] for row in _split(list(odd.values()), separator)]
    odd_columns = [Column.of(column) for column in zip_longest(*cells, fillvalue="")]
    is_odd = np.isin(np.arange(len(table) + len(odd)), list(odd))
    order = is_odd.argsort(kind="stable").argsort()
    widths = np.append(np.full(len(table), usual_width), list(map(len, cells)))
    joined = [
        Column.joined(
            [usual or Column.repeated(len(table)), other or Column.repeated(len(odd))]
        ).take(order)
        for usual, other in zip_longest(columns, odd_columns)
    ]
    return joined, widths[order]


def _parse(
    data: bytes, separator: str, width: int, threads: bool
) -> tuple[pa.Table, dict[int, str]]:
    odd: dict[int, str] = {}

    def keep_odd(row: pa.csv.InvalidRow) -> str:
        odd[(row.number or 0) - 1] = row.text
        return "skip"

    # Two blocks, one per core: joining their dictionaries costs more with every further block.
    names = list(map(str, range(width)))
    table = pa.csv.read_csv(
        pa.py_buffer(data),
        pa.csv.ReadOptions(
            column_names=names, use_threads=threads, block_size=BLOCK_BYTES + len(data) // 2
        ),
        pa.csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=b'"' in data,
            ignore_empty_lines=False,
            invalid_row_handler=keep_odd,
        ),
        pa.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.dictionary(pa.int32(), pa.string())),
            check_utf8=False,
        ),
    )
    return table, odd


def _split(lines: list[str], separator: str) -> list[list[str]]:
    return [
        next(csv.reader([line[:SAMPLE_CHARACTERS]], delimiter=separator, skipinitialspace=True))
        for line in lines
    ]


def _fit(rows: list[list[str]]) -> tuple[int, int]:
    """How many fields the best header row names, then how many rows are as wide as it."""
    split = [row for row in rows if len(row) > 1]
    # Rows that are mostly figures cannot be headers.
    worded = [row for row in split if 2 * sum(c[:1].isalpha() for c in row) > sum(map(bool, row))]
    named = [(len({m.field for m in map(meaning_of, row[:60]) if m}), len(row)) for row in worded]
    fields, width = max(named, default=(0, len(split[0]) if split else 0))
    alike = sum(abs(len(row) - width) <= 1 for row in split)
    return (fields if 2 * alike >= len(rows) - 10 and len(split) > 1 else 0), alike
