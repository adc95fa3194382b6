"""The history file: everything read so far, to upload again beside next month's test."""

import pandas as pd

from ..csv_export import to_csv
from .fields import OPTIONAL_COLUMNS, TEST_COLUMNS
from .opening import HISTORY_VERSION


def history_file(table: pd.DataFrame) -> bytes:
    """A CSV that reads back as exactly this table."""
    estimated = table["date_estimated"].map({True: "yes", False: "no"})
    saved = table[TEST_COLUMNS].assign(date_estimated=estimated, herdlens_history=HISTORY_VERSION)
    return to_csv(saved.join(table[table.columns.intersection(OPTIONAL_COLUMNS)]))
