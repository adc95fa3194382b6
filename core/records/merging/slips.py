"""Finds dates that were mistyped, before they can pass for the herd's latest test."""

import numpy as np
import pandas as pd

from ..choices import FutureTests, Question
from ..text.dates import date_in_words, day_number
from ..timeline.herd_tests import HERD_TEST_SPAN_DAYS, SHORTEST_DRY_PERIOD_DAYS
from ..timeline.placing import DRY_PERIOD_GAP_DAYS, SEASON_GAP_DAYS, herd_days
from ..timeline.runs import day_numbers
from ..values.dating import last_possible_day
from ..values.reading import Reading

# A day is a stray if it has this few rows, where the usual test is at least four times as large.
FEW_ROWS, FEW_SHARE, LARGER = 2, 0.05, 4
MOST_STRAY_SHARE = 0.1


def mistyped_dates(rows: pd.DataFrame) -> pd.Series:
    """The reason for each row whose date cannot be right. The farm's saved rows are trusted."""
    herd_day = herd_days(rows)
    size = np.bincount(herd_day)[herd_day]
    by_herd = pd.Series(size).groupby(rows["herd"].cat.codes.to_numpy())
    usual = by_herd.transform("median").to_numpy()
    stray = (size <= np.maximum(FEW_ROWS, FEW_SHARE * usual)) & (LARGER * size <= usual)
    if not stray.any():
        return pd.Series(dtype=str)
    reasons = {}
    all_fresh = np.bincount(herd_day, rows["dim"] < SHORTEST_DRY_PERIOD_DAYS)[herd_day] == size
    rows = rows.assign(stray=stray, size=size, first_calvers=all_fresh & (size > 1))
    for _, herd in rows[rows["herd"].isin(rows.loc[stray, "herd"])].groupby("herd", observed=True):
        # Where cows are sampled a few at a time, a quiet day is no surprise.
        if herd["stray"].sum() > max(FEW_ROWS, MOST_STRAY_SHARE * len(herd)):
            continue
        tests = herd[~herd["stray"]].groupby("test_date")["cow"].agg(frozenset)
        for row in herd[herd["stray"] & ~herd["saved"] & ~herd["date_estimated"]].itertuples():
            if why := _doubt(pd.Series(row._asdict()), tests):
                reasons[row.Index] = f"cow {row.cow}'s date, {row.test_date:%d %b %Y}, {why}"
    return pd.Series(reasons, dtype=str)


def ask_about_future(added: pd.DataFrame, readings: list[Reading]) -> None:
    """Raises a `Question` about rows that are dated in the future, and too many to be strays."""
    days = day_numbers(added["test_date"])
    to_come = np.unique(days[days > last_possible_day()])
    for reading in readings:
        own = to_come[np.isin(to_come, reading["test_date"])] if len(to_come) else to_come
        if len(own) and reading.choices.future_tests != FutureTests.AS_WRITTEN:
            options = {FutureTests.YEAR_EARLIER: "It was a year earlier"}
            question = Question(
                f"{reading.table.name} has a test on {date_in_words(own[0])}, which has not come "
                "yet. Correct the file, or say which date is right.",
                "future_tests",
                ({} if reading.choices.future_tests else options)
                | {FutureTests.AS_WRITTEN: "The file is right, and this computer's clock is wrong"},
            )
            question.files = [reading.table.name]
            raise question


def _doubt(row: pd.Series, tests: pd.Series) -> str | None:
    date, days = row["test_date"], tests.index
    if np.abs((days - date).days).min() <= HERD_TEST_SPAN_DAYS:
        return None
    if day_number(date.date()) > last_possible_day():
        return "is in the future"
    other_year = (days.day == date.day) & (days.month == date.month)
    swapped = (days.day == date.month) & (days.month == date.day) & (days.year == date.year)
    for day, cows in tests[other_year | swapped].items():
        if row["cow"] not in cows and not row["first_calvers"]:
            return f"looks like a slip for the test of {day:%d %b %Y}"
    late = (date - days[-1]).days
    longest = SEASON_GAP_DAYS if np.isnan(row["dim"]) else DRY_PERIOD_GAP_DAYS
    if row["size"] <= FEW_ROWS and late > longest and not row["dim"] < min(late, longest):
        return f"is {late} days after the rest of her herd"
    return None
