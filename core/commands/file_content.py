"""What an existing file holds, so that a command never replaces records."""

import re
from enum import Enum
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..farm.database import is_database
from ..records.choices import DateOrder
from ..records.event_fields import EVENT_COLUMNS
from ..records.layout.table import Table, find_table
from ..records.limits import Allowance, Limits
from ..records.sheets.containers import File, sheets_in
from ..records.text.cells import Sheet
from ..records.text.dates import read_dates

OPENING_BYTES = 4096
# How the CSV of each command, and of --problems, begins.
RESULT_HEADERS = (
    b"herd,cow,test_date,scc,forecast,low,high,p_high,",
    b"cow,code,p_I,p_II,p_III,",
    b"herd,figure,n,of,target,verdict",
    b"herd,cow,advice,reason,",
    b"herd,cow,reason,milk_ok_date,dry",
    b"herd,cow,test_date,p_high,actual",
    b"file,verdict,breed,",
    b"File,Line,Outcome,Reason",
)
LOG_HEADER = ",".join(EVENT_COLUMNS[: EVENT_COLUMNS.index("note") + 1]).encode()
PDF_MAKERS = (b"(Typst", b"(ReportLab")
REPORT_SHEETS = ("[Summary]", "[Work list]", "[Cows]")
_REPORT_PDF = re.compile(rb"%PDF.*/Title ?\((Udder health report|Milk to keep out)\)", re.S)


class Content(Enum):
    """What a file holds, in the words of a refusal to replace it."""

    RESULT = "is a result of Herdlens"
    MODEL = "is a trained model"
    HISTORY = "is a history file"
    EVENTS = "is a log of events"
    RECORDS = "holds records that Herdlens did not write"
    DATABASE = "is a database, such as a farm file"
    UNKNOWN = "was not written by Herdlens, and may hold records"
    NO_RECORDS = "holds no records"


def content_of(path: Path) -> Content:
    with path.open("rb") as file:
        opening = file.read(OPENING_BYTES)
    if is_database(opening):
        return Content.DATABASE
    if opening.removeprefix(b"\xef\xbb\xbf").startswith(RESULT_HEADERS):
        return Content.RESULT
    if opening.removeprefix(b"\xef\xbb\xbf").startswith(LOG_HEADER):
        return Content.EVENTS
    if opening.startswith(b'{"herdlens_model"'):
        return Content.MODEL
    allowance = Allowance(Limits())
    whole = File.at(path, allowance.limits.bytes_to_read)
    if b"herdlens-scc-gru/" in whole.data[-OPENING_BYTES:]:
        return Content.MODEL
    if _REPORT_PDF.match(whole.data) and any(maker in whole.data for maker in PDF_MAKERS):
        return Content.RESULT
    try:
        return _content_of_sheets(list(sheets_in(whole, allowance)))
    except InputError:
        return Content.UNKNOWN


def _content_of_sheets(sheets: list[Sheet]) -> Content:
    if all(any(sheet.name.endswith(title) for sheet in sheets) for title in REPORT_SHEETS):
        return Content.RESULT
    tables = [table for sheet in sheets if (table := find_table(sheet, {}))]
    if any(table.is_history for table in tables):
        # One in a workbook or a zip is somebody's own arrangement, which a CSV would not keep.
        is_plain = len(sheets) == 1 and sheets[0].encoding
        return Content.HISTORY if is_plain else Content.RECORDS
    if any(map(_has_records, tables)):
        return Content.RECORDS
    return Content.UNKNOWN if any(sheet.hidden for sheet in sheets) else Content.NO_RECORDS


def _has_records(table: Table) -> bool:
    """Under headers that mean nothing to us, dates or a block of figures give records away."""
    columns = list(table.columns.values())
    dated = any(np.isfinite(read_dates(c, order)).any() for c in columns for order in DateOrder)
    figures = sum(any(text[:1].isdecimal() for text in column.texts) for column in columns)
    by_looks = (dated and len(columns) > 1) or (figures > 0 and len(table.lines) > 2)
    return len(table.lines) > 0 and (bool(table.fields) or by_looks)
