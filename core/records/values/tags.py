"""Ear tags and herd names: as typed, and the same however they are typed."""

import re
import unicodedata

import numpy as np
import pandas as pd

from ...csv_export import restored
from ...errors import InputError
from ..layout.table import Table
from ..text.cells import Column
from ..text.vocabulary import MONTHS, plain

_SPREADSHEET_TAG = re.compile(r'(\d+)[.,]0|="(\w+)"')
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?e\+\d\d", re.IGNORECASE)
# What Excel makes of 1-2 or MAR1, in English and on the continent.
_TURNED_DATE = re.compile(r"\d\d?(?:-|\. )[^\W\d]{3,4}\.?|[^\W\d]{3,4}\.?[- ]\d\d|\d+月\d+日")
_MONTH = re.compile(r"[^\W\d]{3,4}")
_INVISIBLE = re.compile(r"[\s\u200b-\u200f\u2060\ufeff]")


def read_tags(table: Table, field: str) -> pd.Categorical:
    """A text field, empty where the file has none."""
    column = table.column(field) or Column.repeated(len(table.lines))
    texts = list(map(restored if table.is_history else _as_typed, column.texts))
    codes, tags = pd.factorize(np.array(texts, dtype=object))
    return pd.Categorical.from_codes(codes[column.codes], pd.Index(tags, dtype=str), validate=False)


def _as_typed(tag: str) -> str:
    """Spreadsheets turn 7 into 7.0, and exports guard 007 from them as ="007"."""
    marked = _SPREADSHEET_TAG.fullmatch(tag)
    return (marked[1] or marked[2]) if marked else tag


def tag_key(tag: str) -> str:
    """What two spellings of one tag or herd name have in common.

    >>> tag_key("UK 12"), tag_key("uk12"), tag_key("0007"), tag_key("Hill\u00a0FARM")
    ('uk12', 'uk12', '7', 'hillfarm')
    """
    if not (tag.isascii() and tag.isdecimal()):
        tag = _INVISIBLE.sub("", unicodedata.normalize("NFKC", tag)).casefold()
    return (tag.lstrip("0") or "0") if tag.isdecimal() else tag


def tag_order(tag: str) -> tuple[tuple[int, str], ...]:
    """A key that sorts tags as people do.

    >>> sorted(["10", "b2", "9", "B10", "007"], key=tag_order)
    ['007', '9', '10', 'b2', 'B10']
    """
    parts = re.split(r"0*(\d+)", unicodedata.normalize("NFKC", tag).casefold())
    return tuple((len(part) * (place % 2), part) for place, part in enumerate(parts))


def check_tags(table: Table) -> None:
    """Refuse tags that a spreadsheet has rewritten beyond repair."""
    for field in ("herd", "cow"):
        texts = column.texts if (column := table.column(field)) else []
        if shortened := [text for text in texts if "+" in text and _SCIENTIFIC.fullmatch(text)]:
            raise _rewritten(f"shortened the long numbers in “{table.fields[field]}”", shortened[0])
        if table.is_history and (dated := list(filter(_looks_turned_into_date, texts))):
            raise _rewritten(f"took a name in “{table.fields[field]}” for a date", dated[0])


def _looks_turned_into_date(tag: str) -> bool:
    if not _TURNED_DATE.fullmatch(tag):
        return False
    word = _MONTH.search(tag)
    return word is None or (not word[0].isupper() and plain(word[0]) in MONTHS)


def _rewritten(what: str, example: str) -> InputError:
    return InputError(
        f"Excel has {what}, such as {example}, so the animals can no longer be told apart. Use "
        "the file as it was before Excel saved it. To edit one, open it with Data > From Text/CSV "
        "and set that column to Text."
    )
