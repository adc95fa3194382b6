"""Headers that carry a test date, such as "SCC 14/01/2010"."""

import re
from typing import NamedTuple

import numpy as np

from ..choices import DateOrder
from .dates import month_number, read_date
from .headers import LONGEST_HEADER, meaning_of
from .memo import once_per_upload
from .vocabulary import plain

_DATE = re.compile(
    r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}日?(?:[ t]00:00(?::00)?)?"
    r"|\d{1,2}[-. ]*[a-z]{3,9}[-., ]*\d{2,4}|[a-z]{3,9}\.? \d{1,2},? \d{4}|(?<!\d)\d{8}(?!\d)"
)
_MONTH = re.compile(r"(?<![a-z])([a-z]{3,9})[-./ ]*(\d{4})|(\d{4})[-/](\d\d)$|(\d\d)[-/.](\d{4})")


class DatedHeader(NamedTuple):
    field: str
    date: str
    name: str


@once_per_upload
def dated_header(header: str) -> DatedHeader | None:
    """
    >>> dated_header("SCC 14/01/2010"), dated_header("Mar 2010").date
    (DatedHeader(field='scc', date='14/01/2010', name='scc'), '15/mar/2010')
    """
    if len(header) > LONGEST_HEADER:
        return None
    text = plain(header)
    if found := _DATE.search(text):
        date = found[0]
    elif found := _MONTH.search(text):
        word, *figures = found.groups()
        year, month = figures[1:3] if figures[1] else figures[:2:-1]
        date = f"15/{word}/{figures[0]}" if word and month_number(word) else f"{year}-{month}-15"
    else:
        return None
    if all(np.isnan(read_date(date, order)) for order in DateOrder):
        return None
    name = re.sub(r"\(\s*\)", "", text.replace(found[0], " ")).strip(" _-:")
    meaning = meaning_of(name or "scc")
    return DatedHeader(meaning.field, date, name or "SCC") if meaning else None
