"""What an event is: its kinds and its fields. Their names in files are in assets/events.toml."""

from enum import StrEnum, auto

import pandas as pd


class EventKind(StrEnum):
    CLINICAL = auto()
    PADDLE = auto()
    CULTURE = auto()
    TREATMENT = auto()
    DRY_OFF = auto()
    DUE = auto()
    """Its date is her expected calving."""
    DO_NOT_BREED = auto()
    SOLD = auto()
    DIED = auto()


class Paddle(StrEnum):
    NEGATIVE = auto()
    TRACE = auto()
    POSITIVE = auto()


EXITS = (EventKind.SOLD, EventKind.DIED)
SKIP = "skip"
"""In place of a kind, for an event that is not about udders."""
QUARTERS = ("LF", "RF", "LH", "RH")
GRADES = (1, 2, 3)
EVENT_LABELS = {
    "herd": "Herd",
    "cow": "Cow",
    "date": "Date",
    "event": "Event",
    "quarter": "Quarter",
    "grade": "Grade",
    "result": "Result",
    "product": "Product",
    "milk_ok_date": "Milk OK from",
    "note": "Note",
}
EVENT_COLUMNS = list(EVENT_LABELS)
REQUIRED_OF_EVENTS = ("cow", "date", "event")


def in_future(dates: pd.Series, kinds: pd.Series) -> pd.Series:
    """Events that cannot have happened yet. The user's day may be one ahead of this computer's."""
    return (dates > pd.Timestamp.today() + pd.Timedelta(days=1)) & (kinds != EventKind.DUE)
