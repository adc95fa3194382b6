"""The columns of a table of events that may name a medicine or say when milk is OK.

A medicine book can have several of each, and none may be passed over.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ...records.choices import DateOrder, Question
from ...records.layout.events import cow_items, header_says
from ...records.text.cells import Column, is_blank
from ...records.text.dates import read_date, read_dates
from ...records.text.headers import meaning_of
from ...records.values.details import detail_headers
from ...records.values.reading import Reading
from ...units import Bools, Floats

_WHAT = {"product": "the medicine", "milk_ok_date": "the day from which her milk is OK"}


class MedicineColumns(NamedTuple):
    """Their headers."""

    product: list[str]
    milk_ok_date: list[str]
    withheld_from: list[str]
    """These show that there was a dose, and never when it clears."""
    last_dose: list[str]
    unread: list[str]

    @classmethod
    def of(cls, reading: Reading) -> "MedicineColumns":
        table, chosen = reading.table, reading.choices.columns
        aside = {*cow_items(table), *detail_headers(table).values()}
        spare = [h for h in table.unused() if h not in aside and not header_says(h, "meat")]
        of_milk = [header for header in spare if header_says(header, "withdrawal")]
        starts = [h for h in of_milk if header_says(h, "start") or _is_the_date(reading, h)]
        last_dose = [h for h in spare if header_says(h, "last_dose") and h not in of_milk]
        products = [
            header
            for header in spare
            if header_says(header, "medicine")
            and not header_says(header, "withdrawal", "last_dose", "other")
            and _has_words(table.columns[header].texts, letters=1)
        ]

        def headers(field: str, others: list[str]) -> list[str]:
            if field in chosen and chosen[field] is None:
                return []
            reading.notes.extend(f"“{h}” was read as {_WHAT[field]}." for h in others)
            return [*filter(None, [table.fields.get(field)]), *others]

        product = headers("product", products)
        milk_ok_date = headers("milk_ok_date", [h for h in of_milk if h not in starts])
        read = {*product, *milk_ok_date, *starts, *last_dose}
        return cls(product, milk_ok_date, starts, last_dose, [h for h in spare if h not in read])

    def ask_about_unread(self, reading: Reading, ailing: Bools, known: Floats) -> None:
        """Raises a `Question` if a column beside the `ailing` rows could be one that is missing.

        `known` is each row's latest date so far. A milk date that mattered would be later.
        """
        table, rows = reading.table, np.flatnonzero(ailing)
        cells = {header: table.columns[header].take(rows) for header in self.unread}
        worded = [
            h for h, column in cells.items() if not meaning_of(h) and _has_words(column.texts)
        ]
        dated = [
            h
            for h, c in cells.items()
            if not header_says(h, "not_milk") and _has_later(c, known[rows])
        ]
        for field, headers in (
            ("product", [] if self.product else worded),
            ("milk_ok_date", dated),
        ):
            if headers and field not in reading.choices.columns:
                quoted = " or ".join(f"“{header}”" for header in headers)
                as_it_is = next(iter(getattr(self, field)), None)
                raise Question(
                    f"Does the column {quoted} hold {_WHAT[field]}?",
                    "columns",
                    {((field, h),): f"Yes, “{h}” does" for h in headers}
                    | {((field, as_it_is),): "No"},
                )


def _is_the_date(reading: Reading, header: str) -> bool:
    """As "Milk out" may be, where it is the day on which her milk was first kept out."""
    column, date = (
        reading.table.columns[header],
        reading.table.columns[reading.table.fields["date"]],
    )
    filled = column.filled()
    return bool(filled.any() and (column.map(str, object) == date.map(str, object))[filled].all())


def _has_words(texts: Iterable[str], letters: int = 2) -> bool:
    worded = (t for t in texts if re.search(rf"[^\W\d]{{{letters}}}", t) and not is_blank(t))
    return any(np.isnan(read_date(text, DateOrder.DAY_FIRST)) for text in worded)


def _has_later(column: Column, days: Floats) -> bool:
    # A long number, such as a batch's, can pass for a date.
    written = ~column.map(str.isdecimal, bool)
    return any(
        (written & (read_dates(column, order) > days)).any() for order in list(DateOrder)[:2]
    )
