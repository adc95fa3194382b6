"""Each thing that keeps a tag's milk out of the tank, and until when.

A hold belongs to the tag, not to the animal that we think wears it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, NamedTuple

import pandas as pd

from ..records.timeline.placing import on_latest_test
from ..records.values.sign_cells import PRESENT
from ..units import whole_days_after
from .cases import CASE_DAYS
from .doses import is_dose, product_key
from .kinds import EventKind
from .rows import among

COLOSTRUM_DAYS = 4
OLD_DOSE_DAYS, OLD_DRY_COW_DOSE_DAYS = 45, 100
UNREAD_CELL = "“"
"""The reader quotes in an event's note whatever it could not read."""
CLINICAL_SIGNS = ["abnormal_milk", "swollen_udder", "sick_cow", "clinical_case"]
DAY = pd.Timedelta(days=1)
Tag = tuple[str, str]
"""A herd, and a tag in it."""


class Cause(StrEnum):
    DOSE = auto()
    MARKED_TREATED = auto()
    """Her row of the latest test says so, and no dose with a date explains it."""
    CASE = auto()
    COLOSTRUM = auto()
    CHOSEN = auto()
    """The user ticked her, to bring the tank's count down."""


class Hold(NamedTuple):
    tag: Tag
    cause: Cause
    date: pd.Timestamp
    milk_ok: pd.Timestamp | None = None
    """None until somebody gives it one."""
    dose: Any = None
    """A dose's row of the log, with its label as its `Index`."""

    def is_old(self, day: pd.Timestamp) -> bool:
        """Whether it is a dose from longer ago than nearly any withdrawal lasts."""
        if self.dose is None:
            return False
        is_dry_cow = self.dose.event == EventKind.DRY_OFF
        return (day - self.date).days > (OLD_DRY_COW_DOSE_DAYS if is_dry_cow else OLD_DOSE_DAYS)


@dataclass(frozen=True)
class MilkRules:
    """What the user has set for one herd. We ship no withdrawal period."""

    colostrum_days: int = COLOSTRUM_DAYS
    withdrawals: Mapping[str, int] = field(default_factory=dict)
    """By `product_key`: its withdrawal in days, for a dose that has no date."""
    chosen: tuple[str, ...] = ()
    chosen_on: pd.Timestamp | None = None


def holds_after(
    day: pd.Timestamp, tests: pd.DataFrame, log: pd.DataFrame, rules: Mapping[str, MilkRules]
) -> list[Hold]:
    """Those that last beyond the day, each of them once. `rules` has every herd's."""
    doses = log[is_dose(log)]
    holds = [
        *_doses(day, doses, rules),
        *_marked_treated(tests, doses),
        *_cases(day, tests, log),
        *_colostrum(day, tests, log, rules),
        *(
            Hold((h, cow), Cause.CHOSEN, own.chosen_on)
            for h, own in rules.items()
            for cow in own.chosen
        ),
    ]
    return [hold for hold in holds if hold.milk_ok is None or hold.milk_ok > day]


def latest_by_tag(rows: pd.DataFrame, column: str) -> dict[Tag, pd.Timestamp]:
    """For rows in order of that column, at least within each tag."""
    return dict(_dated(rows, column))


def _dated(rows: pd.DataFrame, column: str) -> list[tuple[Tag, pd.Timestamp]]:
    tags = zip(rows["herd"].tolist(), rows["cow"].tolist(), strict=True)
    return list(zip(tags, rows[column].tolist(), strict=True))


def _doses(
    day: pd.Timestamp, doses: pd.DataFrame, rules: Mapping[str, MilkRules]
) -> Iterator[Hold]:
    """One with no date is covered by a later dose of the same product that has one."""
    undated = doses["milk_ok_date"].isna()
    of_interest = (doses["milk_ok_date"] > day) | among(doses["cow"], doses["cow"][undated])
    covered: dict[tuple[Tag, str], pd.Timestamp] = {}
    holds = []
    for dose in doses[of_interest].itertuples():
        milk_ok = None if dose.milk_ok_date is pd.NaT else dose.milk_ok_date
        holds.append(hold := Hold((dose.herd, dose.cow), Cause.DOSE, dose.date, milk_ok, dose))
        if milk_ok and dose.product:
            covered[hold.tag, product_key(dose.product)] = dose.date
    for hold in holds:
        if hold.milk_ok:
            yield hold
        elif covered.get((hold.tag, product_key(hold.dose.product)), hold.date - DAY) < hold.date:
            yield hold._replace(milk_ok=_by_rule(hold, day, rules[hold.dose.herd]))


def _by_rule(hold: Hold, day: pd.Timestamp, rules: MilkRules) -> pd.Timestamp | None:
    """A dose that names no product, or has a cell that was not read, could outlast the rule.

    So it takes the rule's date only once it is old.
    """
    days = rules.withdrawals.get(product_key(hold.dose.product))
    in_doubt = not hold.dose.product or UNREAD_CELL in hold.dose.note
    if days is None or (in_doubt and not hold.is_old(day)):
        return None
    return hold.date + whole_days_after(days) * DAY


def _marked_treated(tests: pd.DataFrame, doses: pd.DataFrame) -> list[Hold]:
    if "vet_treated" not in tests or tests.empty:
        return []
    marked = tests[on_latest_test(tests) & (tests["vet_treated"] == PRESENT)]
    dated = doses[among(doses["cow"], marked["cow"].tolist())].dropna(subset="milk_ok_date")
    explained = latest_by_tag(dated.sort_values("milk_ok_date"), "milk_ok_date")
    return [
        Hold(tag, Cause.MARKED_TREATED, date)
        for tag, date in _dated(marked, "test_date")
        if explained.get(tag, date - DAY) < date
    ]


def _cases(day: pd.Timestamp, tests: pd.DataFrame, log: pd.DataFrame) -> list[Hold]:
    since = day - CASE_DAYS * DAY
    recent = log[log["date"] > since]
    cases = _dated(recent[recent["event"] == EventKind.CLINICAL], "date")
    if signs := [sign for sign in CLINICAL_SIGNS if sign in tests]:
        seen = (tests[signs] == PRESENT).any(axis=1) & (tests["test_date"] > since)
        cases += _dated(tests[seen], "test_date")
    is_normal = (recent["event"] == EventKind.MILK_NORMAL) & (recent["date"] <= day)
    normal = latest_by_tag(recent[is_normal], "date")
    # On the day of a sign, nothing says which of the two came first.
    return [
        Hold(tag, Cause.CASE, date, date + CASE_DAYS * DAY)
        for tag, date in dict.fromkeys(cases)
        if normal.get(tag, date) <= date
    ]


def _colostrum(
    day: pd.Timestamp, tests: pd.DataFrame, log: pd.DataFrame, rules: Mapping[str, MilkRules]
) -> list[Hold]:
    since = day - max((own.colostrum_days for own in rules.values()), default=0) * DAY
    calvings = _dated(log[(log["event"] == EventKind.CALVED) & (log["date"] > since)], "date")
    calvings += _dated(tests[tests["calving_date"] > since], "calving_date")
    return [
        Hold(tag, Cause.COLOSTRUM, date, date + rules[tag[0]].colostrum_days * DAY)
        for tag, date in dict.fromkeys(calvings)
    ]
