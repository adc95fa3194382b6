"""What the user can settle about a file, and the questions that ask for it."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from ..errors import InputError


class SccUnit(StrEnum):
    CELLS = "cells"
    THOUSANDS = "thousands"
    TEN_THOUSANDS = "ten-thousands"
    MILLIONS = "millions"
    LINEAR_SCORE = "linear-score"
    NATURAL_LOG = "natural-log"

    @property
    def in_words(self) -> str:
        return {
            self.CELLS: "cells/mL",
            self.LINEAR_SCORE: "linear score",
            self.NATURAL_LOG: "natural log",
        }.get(self, f"{self} of cells/mL")


class MilkUnit(StrEnum):
    KG = "kg"
    LITRES = "litres"
    POUNDS = "pounds"


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"
    YEAR_FIRST = "year-first"


class PaddleScale(StrEnum):
    """The figure that stands for a negative paddle test."""

    FROM_ZERO = "from-0"
    FROM_ONE = "from-1"


class Repeats(StrEnum):
    """What several rows for one cow and day are."""

    MILKINGS = "milkings"
    QUARTERS = "quarters"
    LAST = "keep-last"
    HIGHEST = "keep-highest"


class Nines(StrEnum):
    """What a count of 9999 or 999999 stands for."""

    COUNT = "count"
    MISSING = "missing"


class FutureTests(StrEnum):
    """What a test that is dated in the future is."""

    YEAR_EARLIER = "year-earlier"
    AS_WRITTEN = "as-written"


class UnreadDoses(StrEnum):
    """What to do with cases and treatments that have no cow or no date."""

    LEAVE_OUT = "leave-out"


MAPPINGS = ("columns", "events", "herds")
"""The choices for which an option is a tuple of pairs."""
_FOR_ONE_FILE = ("test_date", "herd_name", "new_herds", "future_tests", "unread_doses")

_SAVED_AS: dict[str, Any] = {
    "scc_unit": SccUnit,
    "milk_unit": MilkUnit,
    "date_order": DateOrder,
    "encoding": str,
    "usual_herd": str,
    "repeats": Repeats,
    "nines": Nines,
    "paddle_scale": PaddleScale,
    "events": lambda saved: {str(name): str(kind) for name, kind in saved.items()},
}


@dataclass(frozen=True)
class Choices:
    """The user's answers. Whatever is left out is worked out from the file."""

    columns: Mapping[str, str | None] = field(default_factory=dict)
    """The header to use for a field, or None to leave the field out."""
    scc_unit: SccUnit | None = None
    """What the counts are written in. A history file ignores it, and `milk_unit`."""
    milk_unit: MilkUnit | None = None
    """What the yields are written in."""
    date_order: DateOrder | None = None
    """How to read a date such as 03/04/26."""
    test_date: datetime.date | None = None
    """For a file with no test date, or with one ambiguous date."""
    encoding: str | None = None
    """A text file's code page, such as "cp1251"."""
    herd_name: str | None = None
    """The herd of a file that does not name one."""
    usual_herd: str | None = None
    """The herd that such files joined before. It settles a file whose tags suggest the same."""
    repeats: Repeats | None = None
    """What several rows for one cow and day are."""
    nines: Nines | None = None
    """What many counts of 9999 stand for."""
    paddle_scale: PaddleScale | None = None
    """The score of a negative paddle test."""
    events: Mapping[str, str] = field(default_factory=dict)
    """What a file's own name for an event stands for: an `EventKind`, or "skip"."""
    herds: Mapping[str, str] = field(default_factory=dict)
    """For a herd's name that the farm does not know, the herd that it is. Itself, for a new one."""
    new_herds: bool | None = None
    """Whether every other such name starts a herd."""
    future_tests: FutureTests | None = None
    """What tests that are dated in the future are."""
    unread_doses: UnreadDoses | None = None
    """What to do with cases and treatments that have no cow or no date."""

    def for_layout(self) -> Self:
        """The answers that also hold for other exports of the same kind."""
        corrections = self.repeats in (Repeats.LAST, Repeats.HIGHEST)
        repeats = None if corrections else self.repeats
        blanks: dict[str, Any] = dict.fromkeys(_FOR_ONE_FILE)
        return replace(self, **blanks, herds={}, repeats=repeats)

    def to_saved(self) -> dict[str, Any]:
        """The answers `for_layout`, as JSON holds them."""
        answers = vars(self.for_layout())
        return {n: answers[n] for n in ("columns", *_SAVED_AS) if answers[n] is not None}

    @classmethod
    def from_saved(cls, saved: Mapping[str, Any]) -> Self:
        columns = {str(name): header and str(header) for name, header in saved["columns"].items()}
        others = {
            name: _SAVED_AS[name](value) for name, value in saved.items() if name != "columns"
        }
        return cls(columns, **others)

    def over(self, other: Self) -> Self:
        """These answers, with `other`'s where these are silent."""
        given = {name: value for name, value in vars(self).items() if value is not None}
        given.update({name: {**vars(other)[name], **given[name]} for name in MAPPINGS})
        return replace(other, **given)

    @classmethod
    def answering(cls, setting: str, option: Any) -> Self:  # noqa: ANN401
        """From one of a `Question`'s options."""
        answer: dict[str, Any] = {setting: dict(option) if setting in MAPPINGS else option}
        return cls(**answer)


class Question(InputError):  # noqa: N818
    """A file has more than one plausible reading; `setting` names the choice that settles it."""

    def __init__(
        self,
        message: str,
        setting: str,
        options: Mapping[Any, str] | None = None,
    ) -> None:
        super().__init__(message)
        self.setting = setting
        self.options = options or {}
        """Each plausible answer, with what it would mean."""
        self.files: Sequence[str] = ()
        """The files that the answer is for."""
