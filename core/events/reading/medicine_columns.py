"""The columns of a table of events that may name a medicine or say when milk is OK.

A medicine book can have several of each, and none may be passed over.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ...records.choices import DateOrder, Question
from ...records.layout.events import cow_items
from ...records.text.cells import Column, is_blank
from ...records.text.dates import read_date, read_dates
from ...records.text.headers import meaning_of
from ...records.text.vocabulary import EVENTS_FILE, plain
from ...records.values.details import detail_headers
from ...records.values.reading import Reading
from ...units import Bools, Floats

_SAYS = {name: re.compile(pattern) for name, pattern in EVENTS_FILE["header_words"].items()}


class MedicineColumns(NamedTuple):
    product: list[str]
    milk_ok_date: list[str]
    unread: list[str]
    """The headers that nothing is read from."""

    @classmethod
    def of(cls, reading: Reading) -> "MedicineColumns":
        table, chosen = reading.table, reading.choices.columns
        aside = {*cow_items(table), *detail_headers(table).values()}
        spare = [header for header in table.unused() if header not in aside]
        dates = [h for h in spare if _says(h, "withdrawal") and not _says(h, "meat")]
        products = [
            h for h in spare if _says(h, "medicine") and not _says(h, "withdrawal", "meat", "other")
        ]
        products = [header for header in products if _has_words(table.columns[header].texts)]

        def headers(field: str, others: list[str]) -> list[str]:
            if field in chosen and chosen[field] is None:
                return []
            reading.notes.extend(f"“{h}” was read as {_WHAT[field]}." for h in others)
            return [*filter(None, [table.fields.get(field)]), *others]

        product, milk_ok_date = headers("product", products), headers("milk_ok_date", dates)
        return cls(product, milk_ok_date, [h for h in spare if h not in (*product, *milk_ok_date)])

    def ask_about_unread(self, reading: Reading, ailing: Bools, day: Floats) -> None:
        """Raises a `Question` if a column beside the `ailing` rows could be one that is missing."""
        table, rows = reading.table, np.flatnonzero(ailing)
        cells = {header: table.columns[header].take(rows) for header in self.unread}
        could_be = {
            "product": [h for h, c in cells.items() if not meaning_of(h) and _has_words(c.texts)],
            "milk_ok_date": [h for h, c in cells.items() if _has_dates_from(c, day[rows])],
        }
        for field, headers in could_be.items():
            if headers and not getattr(self, field) and field not in reading.choices.columns:
                quoted = " or ".join(f"“{header}”" for header in headers)
                raise Question(
                    f"Does the column {quoted} hold {_WHAT[field]}?",
                    "columns",
                    {((field, h),): f"Yes, “{h}” does" for h in headers} | {((field, None),): "No"},
                )


_WHAT = {"product": "the medicine", "milk_ok_date": "the day from which her milk is OK"}


def _says(header: str, *meanings: str) -> bool:
    return any(_SAYS[meaning].search(plain(header)) for meaning in meanings)


def _has_words(texts: Iterable[str]) -> bool:
    worded = (text for text in texts if re.search(r"[^\W\d]{2}", text) and not is_blank(text))
    return any(np.isnan(read_date(text, DateOrder.DAY_FIRST)) for text in worded)


def _has_dates_from(column: Column, days: Floats) -> bool:
    # A long number, such as a batch's, can pass for a date.
    written = ~column.map(str.isdecimal, bool)
    return any((written & (read_dates(column, order) >= days)).any() for order in DateOrder)
