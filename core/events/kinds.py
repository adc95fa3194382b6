"""The one table of kinds of event, which the reader, the forms, the chart and the words follow."""

from dataclasses import dataclass
from enum import StrEnum, auto

import pandas as pd


class EventKind(StrEnum):
    CLINICAL = auto()
    PADDLE = auto()
    CULTURE = auto()
    TREATMENT = auto()
    """For any disease."""
    DRY_OFF = auto()
    DUE = auto()
    """Its date is her expected calving."""
    DO_NOT_BREED = auto()
    SOLD = auto()
    DIED = auto()
    CALVED = auto()
    BOUGHT = auto()
    MILK_NORMAL = auto()
    """It ends a clinical case, and never a withdrawal."""


class Paddle(StrEnum):
    NEGATIVE = auto()
    TRACE = auto()
    POSITIVE = auto()


@dataclass(frozen=True)
class Kind:
    name: str
    mark: str
    """Its symbol on her chart."""
    fields: tuple[str, ...] = ()
    """What its form asks for, beside the date and a note."""
    days_after_exit: int | None = None
    """How long after she has left it can be dated and still be hers. None if she must be there."""


MEDICINE = ("product", "milk_ok_date")
DOSE_DETAILS = ("meat_ok_date", "dose", "route", "batch", "by")
KINDS = {
    EventKind.PADDLE: Kind("Paddle test", "circle-open", ("quarter", "result")),
    EventKind.CULTURE: Kind("Culture", "diamond", ("quarter", "result"), days_after_exit=30),
    EventKind.CLINICAL: Kind("Clinical case", "star", ("quarter", "grade")),
    EventKind.TREATMENT: Kind(
        "Treatment", "cross", ("quarter", *MEDICINE, "diagnosis", *DOSE_DETAILS)
    ),
    EventKind.MILK_NORMAL: Kind("Milk normal again", "circle"),
    EventKind.DRY_OFF: Kind("Dried off", "square", (*MEDICINE, *DOSE_DETAILS)),
    EventKind.CALVED: Kind("Calved", "triangle-up"),
    EventKind.DUE: Kind("Due to calve", "triangle-up-open", days_after_exit=280),
    EventKind.DO_NOT_BREED: Kind("Do not breed", "hourglass"),
    EventKind.BOUGHT: Kind("Bought", "triangle-right"),
    EventKind.SOLD: Kind("Sold", "x", days_after_exit=30),
    EventKind.DIED: Kind("Died", "x", days_after_exit=30),
}
EXITS = (EventKind.SOLD, EventKind.DIED)
SKIP = "skip"
"""In place of a kind, for an event that is left out unless it names a medicine."""
QUARTERS = ("LF", "RF", "LH", "RH")
GRADES = (1, 2, 3)


def is_to_come(dates: pd.Series) -> pd.Series:
    """The user's day may be one ahead of this computer's, so tomorrow does not count."""
    return dates > pd.Timestamp.today() + pd.Timedelta(days=1)
