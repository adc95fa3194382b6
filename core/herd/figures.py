"""Udder-health figures, each as n of N. They take the standing rows `with_status`."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..records.timeline.placing import herd_test_dates
from ..units import linear_score
from .status import FIRST_TEST_DIM

YEAR = pd.Timedelta(days=365)
POOR_PROSPECT_SCC = 700
# Virginia Cooperative Extension: a day's milk lost per point of linear score, half in heifers.
KG_LOST_PER_POINT = 0.7
LOSS_FROM_SCORE = 2
FEWEST_INFECTIONS = 20


@dataclass(frozen=True)
class Figure:
    rule: str
    references: dict[int, str]
    """Published figures, by the red limit that they were counted at."""
    over_a_year: bool = False

    def reference(self, red: float) -> str:
        limit = min(self.references, key=lambda published: abs(published - red))
        comparable = limit in (red, POOR_PROSPECT_SCC)
        return self.references[limit] + ("" if comparable else f" (limit {limit},000)")


# Germany: DLQ guideline 1.15. UK: 81 sentinel herds, PubMed 38012022. Quebec: PMC4095961.
FIGURES = {
    "Healthy": Figure("low now / tested now", {100: "Germany 50%, best over 76%", 200: "UK 86%"}),
    "New infection": Figure(
        "low then high / low at her last test",
        {100: "Germany 21%, best under 11%", 200: "UK 6%, Quebec 11%"},
    ),
    "Cure": Figure(
        "high then low / high at her last test",
        {100: "Germany 17%, best over 25%", 200: "Quebec 27%"},
    ),
    "Chronic": Figure(
        "high twice running / cows in milk", {200: "up to 5% very good, 10% acceptable"}
    ),
    "Poor cure prospect": Figure(
        "over 700,000 three times running / cows in milk", {700: "Germany 5%, best under 1%"}
    ),
    "Dry-period new infection": Figure(
        "high at first test / low at dry-off, over 12 months",
        {100: "Germany 28%, best under 15%", 200: "UK 14%"},
        True,
    ),
    "Dry-period cure": Figure(
        "low at first test / high at dry-off, over 12 months",
        {100: "Germany 53%, best over 70%"},
        True,
    ),
    "Fresh heifer": Figure(
        "high at first test / heifers with a first test, over 12 months",
        {100: "Germany 40%, best under 15%"},
        True,
    ),
}


def _first_tests(tests: pd.DataFrame) -> pd.Series:
    sampled = tests["is_high"].notna()
    first = sampled & (sampled.groupby(tests["lactation"]).cumsum() == 1)
    return first & tests["dim"].between(*FIRST_TEST_DIM)


def tallies(tests: pd.DataFrame) -> dict[str, tuple[pd.Series, pd.Series]]:
    """For each figure, the rows that it counts and the rows that it counts them among."""
    sampled, high, first = tests["is_high"].notna(), tests["is_high"] == 1, _first_tests(tests)
    was_low, was_high = (sampled & (tests["was_high"] == flag) for flag in (0, 1))
    lowest = tests["lowest_of_three"]
    # Cows in milk count only at tests where some cow has enough history to be such a case.
    twice, thrice = (
        known.groupby(tests["herd_test"]).transform("any")
        for known in (was_low | was_high, lowest.notna())
    )
    return {
        "Healthy": (~high, sampled),
        "New infection": (high, was_low),
        "Cure": (~high, was_high),
        "Chronic": (high & was_high, twice),
        "Poor cure prospect": (lowest > POOR_PROSPECT_SCC, thrice),
        "Dry-period new infection": (high, first & (tests["dried_off_high"] == 0)),
        "Dry-period cure": (~high, first & (tests["dried_off_high"] == 1)),
        "Fresh heifer": (high, first & (tests["parity"] == 1)),
    }


def trends(tests: pd.DataFrame) -> pd.DataFrame:
    """`figure`, `date`, `n`, `N` and `share` at each of one herd's tests in the last 12 months."""
    dates = herd_test_dates(tests).rename("date")
    parts = {}
    for name, (counted, among) in tallies(tests).items():
        counts = pd.DataFrame({"n": counted & among, "N": among}).groupby(dates).sum()
        parts[name] = (
            counts.rolling(YEAR).sum().astype(int) if FIGURES[name].over_a_year else counts
        )
    found = pd.concat(parts, names=["figure"]).reset_index()
    found = found[found["date"] > dates.max() - YEAR]
    return found.assign(share=found["n"] / found["N"].where(found["N"] > 0))


def latest_figures(found: pd.DataFrame, red: float) -> pd.DataFrame:
    """The last test of `trends`, with each figure's `rule` and `reference`."""
    latest = found[found["date"] == found["date"].max()].set_index("figure").drop(columns="date")
    return latest.assign(
        rule=[FIGURES[name].rule for name in latest.index],
        reference=[FIGURES[name].reference(red) for name in latest.index],
    )


def rate_in_words(n: int, total: int) -> str:
    """
    >>> rate_in_words(3, 40), rate_in_words(0, 0)
    ('8% (3/40)', 'no cases to count')
    """
    return f"{n / total:.0%} ({n:,}/{total:,})" if total else "no cases to count"


def splits(today: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """High cows as `n` of `N` sampled, by lactation number and by stage, where those are known."""
    groups = {
        "Lactation": pd.cut(
            today["parity"], [0, 1, 2, np.inf], labels=["First", "Second", "Third or later"]
        ),
        "Days in milk": pd.cut(
            today["dim"],
            [-1, 40, 100, 200, np.inf],
            labels=["0 to 40", "41 to 100", "101 to 200", "Over 200"],
        ),
    }
    return {
        name: today["is_high"].groupby(group, observed=True).agg(n="sum", N="count").astype(int)
        for name, group in groups.items()
        if group.notna().any()
    }


def origin_of_infections(tests: pd.DataFrame) -> str | None:
    """Where each lactation's first high count mostly arose, unless chance could explain it."""
    recent = tests["test_date"] > tests["test_date"].max() - YEAR
    first_high = (tests["is_high"] == 1) & (
        tests["is_high"].groupby(tests["lactation"]).cumsum() == 1
    )
    first = _first_tests(tests)
    # Only lactations seen from their start, or every mid-lactation cow would blame the parlour.
    onset = recent & first_high & first.groupby(tests["lactation"]).transform("any")
    counts = pd.Series(
        {
            "in the dry period": (onset & first & (tests["dried_off_high"] == 0)).sum(),
            "in heifers, around their first calving": (
                onset & first & (tests["parity"] == 1)
            ).sum(),
            "during lactation": (onset & ~first).sum(),
        }
    ).sort_values(ascending=False)
    most, second = counts.iloc[:2]
    if counts.sum() < FEWEST_INFECTIONS or most - second <= 1.96 * np.sqrt(most + second):
        return None
    return f"Infections mostly start {counts.index[0]}: {most:,} of {counts.sum():,} in 12 months."


def milk_lost(today: pd.DataFrame) -> float:
    """The herd's estimated loss, in kg a day."""
    points = np.maximum(linear_score(today["scc"]) - LOSS_FROM_SCORE, 0)
    return float(np.nansum(points * KG_LOST_PER_POINT * np.where(today["parity"] == 1, 0.5, 1)))
