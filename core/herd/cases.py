"""Clinical cases, cultures and treatments over a herd's last 12 months, each as n of N."""

from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from ..events.cultures import Growth, culture_of
from ..events.diary import Diary
from .figures import YEAR

EARLY_DAYS = 30
# Over less than this, a yearly rate would be mostly chance.
SHORTEST_RECORD = pd.Timedelta(days=28)
# Doses this close are one course. Her count says whether it worked only once it has had time to.
SAME_COURSE, SETTLED, LATEST_CHECK = (pd.Timedelta(days=days) for days in (14, 14, 75))


class Rate(NamedTuple):
    n: int
    of: float


@dataclass(frozen=True)
class CaseFigures:
    """A figure is None if the herd records nothing of its kind, which is not a rate of zero."""

    cases: Rate | None
    """Of cow-years in milk, which is 0 without tests or over too short a time."""
    early_cases: Rate | None
    """Lactations whose first case came within 30 days of calving, of those that began."""
    repeat_cases: Rate | None
    low_after_treatment: Rate | None
    organisms: pd.Series
    """The cultures with a result, by what they found, the commonest first."""
    since: pd.Timestamp
    """The start of the 12 months, or the test before the first recorded case if that is later."""


def case_figures(diary: Diary, tests: pd.DataFrame | None) -> CaseFigures:
    """For one herd. `tests` are the diary's own `with_status`, if it has any."""
    end = diary.herds["as_of"].max()
    if diary.log.empty:
        return CaseFigures(None, None, None, None, pd.Series(dtype=int), end - YEAR)
    year_began, cases = end - YEAR, diary.cases
    recent = cases["date"] > year_began
    organisms = _organisms(
        diary.events.loc[diary.events["date"] > year_began, ["growth", "result"]]
    )
    low_again = _low_after_treatment(diary, tests, year_began)
    if not recent.any():
        return CaseFigures(None, None, None, low_again, organisms, year_began)

    first = cases["date"].min()
    dates = pd.Series([first]) if tests is None else tests["test_began"]
    before = dates[dates.between(first - LATEST_CHECK, first)]
    since = max(year_began, before.max() if len(before) else first)
    repeats = cases.duplicated(["holder", "lactation"])
    return CaseFigures(
        Rate(int(recent.sum()), 0 if tests is None else _cow_years(tests, since, end)),
        Rate(0, 0) if tests is None else _early_cases(cases[~repeats], tests, since),
        Rate(int((repeats & recent).sum()), int(recent.sum())),
        low_again,
        organisms,
        since,
    )


def _cow_years(tests: pd.DataFrame, since: pd.Timestamp, end: pd.Timestamp) -> float:
    by_test = tests["test_date"][tests["stands"]].groupby(tests["herd_test"]).agg(["size", "max"])
    sizes = by_test["size"][by_test["max"] >= min(since, by_test["max"].max())]
    return float(sizes.mean() * ((end - since) / YEAR)) if end - since >= SHORTEST_RECORD else 0


def _early_cases(first_cases: pd.DataFrame, tests: pd.DataFrame, since: pd.Timestamp) -> Rate:
    began = tests.loc[tests["calving_date"] >= since, "lactation"].unique()
    early = first_cases["lactation"].isin(began) & (first_cases["dim"] <= EARLY_DAYS)
    return Rate(int(early.sum()), len(began))


def _organisms(events: pd.DataFrame) -> pd.Series:
    results = events["result"][events["growth"].notna() & (events["growth"] != Growth.PENDING)]
    names, spellings = {}, dict[str, str]()
    for text in results.value_counts().index:
        growth, organism = culture_of(text)
        usual = spellings.setdefault(organism.casefold(), organism)
        names[text] = growth.value if growth in (Growth.NONE, Growth.UNUSABLE) else usual
    return results.map(names).value_counts()


def _low_after_treatment(
    diary: Diary, tests: pd.DataFrame | None, year_began: pd.Timestamp
) -> Rate | None:
    doses = diary.happened.loc[diary.happened["treats_udder"], ["holder", "lactation", "date"]]
    goes_on = -doses.groupby("holder")["date"].diff(-1) <= SAME_COURSE
    courses = doses[~goes_on & (doses["date"] > year_began)]
    if courses.empty or tests is None:
        return None if courses.empty else Rate(0, 0)
    counts = tests.loc[
        tests["test_date"] > year_began, ["lactation", "test_date", "is_high"]
    ].dropna()
    pairs = courses[["lactation", "date"]].reset_index(names="course")
    pairs = pairs.merge(counts[counts["lactation"].isin(courses["lactation"])], on="lactation")
    checks = pairs[(pairs["test_date"] - pairs["date"]).between(SETTLED, LATEST_CHECK)]
    high = checks.sort_values("test_date").groupby("course")["is_high"].first()
    return Rate(int((high == 0).sum()), len(high))
