"""Udder-health figures, each as n of N. They take the standing rows `with_status`."""

from enum import StrEnum, auto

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


class Figure(StrEnum):
    HEALTHY = auto()
    NEW_INFECTION = auto()
    CURE = auto()
    CHRONIC = auto()
    POOR_CURE_PROSPECT = auto()
    DRY_PERIOD_NEW_INFECTION = auto()
    DRY_PERIOD_CURE = auto()
    FRESH_HEIFER = auto()
    CLINICAL_CASES = auto()
    """This and the next are counted from events, in `cases.py`."""
    EARLY_CASES = auto()


OVER_A_YEAR = (Figure.DRY_PERIOD_NEW_INFECTION, Figure.DRY_PERIOD_CURE, Figure.FRESH_HEIFER)
# The upper ends of the groups that `splits` makes.
GROUPS = {"parity": [1, 2, np.inf], "dim": [40, 100, 200, np.inf]}


def _first_tests(tests: pd.DataFrame) -> pd.Series:
    sampled = tests["is_high"].notna()
    first = sampled & (sampled.groupby(tests["lactation"]).cumsum() == 1)
    return first & tests["dim"].between(*FIRST_TEST_DIM)


def tallies(tests: pd.DataFrame) -> dict[Figure, tuple[pd.Series, pd.Series]]:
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
        Figure.HEALTHY: (~high, sampled),
        Figure.NEW_INFECTION: (high, was_low),
        Figure.CURE: (~high, was_high),
        Figure.CHRONIC: (high & was_high, twice),
        Figure.POOR_CURE_PROSPECT: (lowest > POOR_PROSPECT_SCC, thrice),
        Figure.DRY_PERIOD_NEW_INFECTION: (high, first & (tests["dried_off_high"] == 0)),
        Figure.DRY_PERIOD_CURE: (~high, first & (tests["dried_off_high"] == 1)),
        Figure.FRESH_HEIFER: (high, first & (tests["parity"] == 1)),
    }


def trends(tests: pd.DataFrame) -> pd.DataFrame:
    """`figure`, `date`, `n`, `N` and `share` at each of one herd's tests in the last 12 months."""
    dates = herd_test_dates(tests)
    flags = tallies(tests)
    days, test = np.unique(dates, return_inverse=True)
    year_began = np.searchsorted(days, days - YEAR, "right")
    shown = slice(year_began[-1], None)

    def total(name: Figure, rows: pd.Series) -> np.ndarray:
        running = np.append(0, np.bincount(test, rows, len(days)).cumsum()).astype(int)
        since = running[year_began] if name in OVER_A_YEAR else running[:-1]
        return (running[1:] - since)[shown]

    found = pd.DataFrame(
        {
            "figure": np.repeat([name.value for name in flags], len(days[shown])),
            "date": np.tile(days[shown], len(flags)),
            "n": np.concatenate(
                [total(name, cases & among) for name, (cases, among) in flags.items()]
            ),
            "N": np.concatenate([total(name, among) for name, (_, among) in flags.items()]),
        }
    )
    return found.assign(share=found["n"] / found["N"].where(found["N"] > 0))


def latest_figures(found: pd.DataFrame) -> pd.DataFrame:
    """The last test of `trends`, by figure."""
    return found[found["date"] == found["date"].max()].set_index("figure").drop(columns="date")


def splits(today: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """High cows as `n` of `N` sampled, by pen and in the `GROUPS`, where those are known."""
    groups = {name: pd.cut(today[name], [-1, *ends], labels=False) for name, ends in GROUPS.items()}
    groups |= today.filter(["pen"])
    return {
        name: today["is_high"].groupby(group, observed=True).agg(n="sum", N="count").astype(int)
        for name, group in groups.items()
        if group.notna().any()
    }


def milk_lost(today: pd.DataFrame) -> float:
    """The herd's estimated loss, in kg a day."""
    points = np.maximum(linear_score(today["scc"]) - LOSS_FROM_SCORE, 0)
    return float(np.nansum(points * KG_LOST_PER_POINT * np.where(today["parity"] == 1, 0.5, 1)))
