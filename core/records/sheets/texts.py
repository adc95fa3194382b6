"""Tells the text formats apart: delimited, HTML, Excel's XML, ICAR's JSON and NMR's Datastream."""

import re
from collections.abc import Callable
from copy import copy
from dataclasses import replace

from ...errors import InputError
from ..limits import Allowance, cell_too_long
from ..text.cells import Sheet
from . import datastream
from .decoding import NoTableError, decode
from .delimited import read_delimited
from .excel_xml import NAMESPACE, read_excel_xml
from .html_tables import read_html
from .icar import read_icar

Encoding = str | Callable[[str], str | None] | None
"""The user's choice of codec, or her choice for each sheet's name. None lets it be detected."""
OPENING = 100_000
UNBROKEN_BYTES = 500_000
# The slash lets a picture through that a web page holds as base64.
_BREAK = re.compile(rb"[\n\r,<>/]")
_JSON = re.compile(r'[\s\[]*(?:\{\s*["}]|\]\s*\Z)')
# A first tag alone is not enough: a CSV may head a column "<cow>".
_MARKUP = re.compile(r"\s*(?=<[a-z?!]).*?<(?:[?!]|/\w|table\b|html\b)|\s*<\w[^>]*/>", re.I | re.S)
# Some portals print a title, or a warning, before their first tag.
_TABLE = re.compile(r"<table\b[^<]*<t(?:r|head|body)\b", re.I)
_WORKBOOK = re.compile(r"<(?:\w+:)?Workbook\b")
_WEB_PAGE = re.compile(r"<(?:!doctype html|html|head|body|meta|style|table)\b", re.I)


def read_text(name: str, data: bytes, allowance: Allowance, encoding: Encoding) -> list[Sheet]:
    """The sheets of a file that is neither an archive nor a binary workbook."""
    if not callable(encoding):
        return _read(name, data, allowance, encoding)
    untouched = copy(allowance)
    sheets = _read(name, data, allowance, encoding(name))
    # The sheets of one file share its encoding, but have no names until it has been read once.
    chosen = next(
        (c for sheet in sheets if sheet.name != name and (c := encoding(sheet.name))), None
    )
    return _read(name, data, untouched, chosen) if chosen else sheets


def _read(name: str, data: bytes, allowance: Allowance, chosen: str | None) -> list[Sheet]:
    # Decoding one huge cell is itself costly, so the worst are found before that.
    starts = range(0, len(data) - UNBROKEN_BYTES, UNBROKEN_BYTES)
    if not all(_BREAK.search(data, start, start + UNBROKEN_BYTES) for start in starts):
        raise cell_too_long(name)
    text, used = decode(name, data, chosen)
    opening = text[:OPENING]
    if not text or text.isspace():
        sheets = [Sheet(name, [])]
    elif _JSON.match(opening):
        sheets = read_icar(name, text, allowance)
    elif datastream.OPENING.match(opening):
        sheets = datastream.read_datastream(name, text, allowance)
    elif opening.startswith("MIME-Version:"):
        raise InputError(f"{name} is a web archive or an email. Save its table as xlsx.")
    elif not _MARKUP.match(opening) and not _TABLE.search(opening):
        sheets = [read_delimited(name, text, allowance)]
    elif NAMESPACE in opening and _WORKBOOK.search(opening):
        sheets = read_excel_xml(name, text, allowance)
    elif _WEB_PAGE.search(opening):
        sheets = read_html(name, text, allowance)
    else:
        raise NoTableError(f"{name} is XML, but not a spreadsheet. Ask for a CSV or Excel export.")
    return [replace(sheet, encoding=used) for sheet in sheets]
