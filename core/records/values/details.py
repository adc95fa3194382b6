"""A cow's pen, name and reproductive status. They are kept as written, and no model reads them."""

from dataclasses import replace

import pandas as pd

from ..fields import DETAILS
from ..layout.table import Table
from ..text.cells import is_blank
from ..text.vocabulary import DETAIL_NAMES, squeezed
from .reading import Reading
from .tags import read_tags


def detail_headers(table: Table) -> dict[str, str]:
    """Looked for last, since "Name" is her tag in a file that has no other."""
    spare = {squeezed(header): header for header in reversed(table.unused())}
    found = {
        field: table.fields.get(field)
        or next((spare[n] for n in DETAIL_NAMES[field] if n in spare), "")
        for field in DETAILS
    }
    return {field: header for field, header in found.items() if header}


def read_details(reading: Reading) -> dict[str, pd.Series]:
    table, details = reading.table, {}
    for field, header in detail_headers(table).items():
        if reading.choices.columns.get(field, header) is not None:
            texts = pd.Series(
                read_tags(replace(table, fields=table.fields | {field: header}), field)
            ).astype(str)
            details[field] = texts.mask(texts.isin([t for t in texts.unique() if is_blank(t)]))
    return details
