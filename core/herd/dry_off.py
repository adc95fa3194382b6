"""Cows that are near drying off, against a rule, for the vet to go through."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np
import pandas as pd

from ..errors import InputError
from ..events.cultures import Growth
from ..events.diary import Diary
from ..events.kinds import EventKind

FEWEST_TESTS = 3
# She dries off about 60 days before she is due, and the next list may be six weeks away.
DUE_WITHIN = pd.Timedelta(days=60 + 42)
DUTCH_LIMITS, DUTCH_COUNT_LASTS = (50, 150), pd.Timedelta(weeks=6)
NEW_YORK_MOST_CASES, NEW_YORK_RECENT = 2, pd.Timedelta(days=30)
IRISH_TANK, IRISH_NEW_INFECTION = 200, 0.10


class RuleName(StrEnum):
    OWN = "own"
    UK = "uk"
    IRELAND = "ireland"
    NETHERLANDS = "netherlands"
    NEW_YORK = "new-york"


class Advice(StrEnum):
    SEALANT_ONLY = auto()
    VET_TO_CONFIRM = auto()
    TEST_FIRST = auto()


@dataclass(frozen=True)
class DryOffRule:
    """`last_tests` and `limit` are those of the farm's own rule."""

    from_dim: int = 250
    """A cow with no due date is listed from this many days in milk."""
    last_tests: int | None = None
    """How many of her latest counts to look at; None for the whole lactation."""
    limit: float | None = None
    """The count that is evidence of infection; None for the red limit."""
    name: RuleName = RuleName.OWN
    """A named rule ignores `last_tests` and `limit`."""

    def __post_init__(self) -> None:
        if not all(
            0 <= (figure or 0) <= 1e6 for figure in (self.from_dim, self.last_tests, self.limit)
        ):
            raise InputError("The figures of a dry-off rule must be between 0 and a million.")

    @property
    def tests_read(self) -> int | None:
        own = self.last_tests or None
        return {RuleName.OWN: own, RuleName.UK: 3, RuleName.NETHERLANDS: 1}.get(self.name)

    @property
    def tests_needed(self) -> int:
        return min(FEWEST_TESTS, self.tests_read or FEWEST_TESTS)

    def is_high(self, counts: pd.DataFrame) -> pd.Series:
        scc = counts["scc"]
        return {
            RuleName.OWN: scc >= self.limit if self.limit else counts["is_high"] == 1,
            RuleName.UK: scc >= 200,
            RuleName.IRELAND: scc >= 100,
            RuleName.NETHERLANDS: scc >= np.where(counts["parity"] == 1, *DUTCH_LIMITS[::-1]),
            RuleName.NEW_YORK: scc > 200,
        }[self.name]


def dry_off_review(
    tests: pd.DataFrame, today: pd.DataFrame, diary: Diary, rule: DryOffRule
) -> pd.DataFrame:
    """Rows of `today`, the soonest first, with their `advice` and the evidence for it.

    That is `high_tests` of `tests`, the `highest`, `cases`, `cultures`, and whether her count is
    `stale`. `tests` are the diary's own, `with_status`.
    """
    late = _near_drying_off(today, diary)
    late = late[
        late["due"].le(late["as_of"] + DUE_WITHIN)
        | (late["due"].isna() & (late["dim"] >= rule.from_dim))
    ]
    late = late.join(
        _counts(tests[tests["lactation"].isin(late["lactation"])], rule), on="lactation"
    )
    late = late.fillna({"high_tests": 0, "tests": 0})
    late = late.assign(**_events(late, diary, rule))
    stale = (rule.name == RuleName.NETHERLANDS) & (
        late["as_of"] - late["last_count"] > DUTCH_COUNT_LASTS
    )
    infected = (late[["high_tests", "cases", "cultures"]] > 0).any(axis=1)
    advice = np.select(
        [infected, stale | (late["tests"] < rule.tests_needed)],
        [Advice.VET_TO_CONFIRM.value, Advice.TEST_FIRST.value],
        Advice.SEALANT_ONLY.value,
    )
    return late.assign(advice=advice, stale=stale).sort_values(
        ["due", "dim"], ascending=[True, False]
    )


def _near_drying_off(today: pd.DataFrame, diary: Diary) -> pd.DataFrame:
    """With her `holder`, her herd's `as_of`, and the date that she is `due`, if it is to come."""
    cows = today.assign(holder=diary.holders[today.index], as_of=diary.herds["as_of"].max())
    due = diary.of_kind(EventKind.DUE).groupby("holder")["date"].max().reindex(cows["holder"])
    return cows.assign(due=due.set_axis(cows.index).where(lambda day: day > cows["test_date"]))


def _counts(tests: pd.DataFrame, rule: DryOffRule) -> pd.DataFrame:
    counts = tests[tests["scc"].notna()]
    # A low re-test does not undo the high count before it, and is not one more test.
    by_test = counts.assign(is_high=rule.is_high(counts)).groupby(["lactation", "herd_test"])
    read = by_test[["scc", "is_high", "test_date"]].max().groupby("lactation")
    return (
        read.tail(rule.tests_read or len(counts))
        .groupby("lactation")
        .agg(
            highest=("scc", "max"),
            high_tests=("is_high", "sum"),
            tests=("scc", "size"),
            first_count=("test_date", "min"),
            last_count=("test_date", "max"),
        )
    )


def _events(late: pd.DataFrame, diary: Diary, rule: DryOffRule) -> dict[str, pd.Series]:
    """Her cases and positive cultures that the rule counts against her."""
    if diary.log.empty:
        return dict.fromkeys(["cases", "cultures"], pd.Series(0, late.index))
    # With fewer counts than the rule reads, it looks back over the whole lactation.
    since = late["first_count"].where(late["tests"] >= (rule.tests_read or np.inf))
    cows = late[["holder", "lactation", "as_of"]].assign(since=since)

    def in_view(events: pd.DataFrame) -> pd.DataFrame:
        hers = events.merge(cows, on=["holder", "lactation"])
        return hers[~(hers["date"] < hers["since"])]

    def number(events: pd.DataFrame) -> pd.Series:
        return late["holder"].map(events.groupby("holder").size()).fillna(0)

    signs, cases = in_view(diary.of_kind(EventKind.CLINICAL)), number(in_view(diary.cases))
    if rule.name == RuleName.NEW_YORK:
        recent = number(signs[signs["as_of"] - signs["date"] <= NEW_YORK_RECENT]) > 0
        cases = cases.where(recent | (cases > NEW_YORK_MOST_CASES), 0)
    else:
        cases = cases.clip(lower=number(signs).clip(upper=1))
    grown = diary.events[diary.events["growth"].isin([Growth.CONTAGIOUS, Growth.OTHER])]
    cultures = np.maximum(number(in_view(grown)), number(diary.carriers))
    return {"cases": cases, "cultures": cultures}
