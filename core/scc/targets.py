"""What happened after each test: the answers that models are trained towards."""

import numpy as np
import pandas as pd

from ..records.timeline.placing import next_sampled
from ..records.timeline.runs import day_numbers, values_at
from ..units import Floats, Ints
from .features import clipped_score

# Earlier in a lactation, nobody asks about the next one.
LATE_FROM_DIM = 150


def first_after_calving(table: pd.DataFrame) -> Ints:
    """For each row, the position of the first count of the cow's next lactation, or -1."""
    lactation, animal = table["lactation"].to_numpy(), table["animal"].to_numpy()
    counted = np.append(np.flatnonzero(table["scc"].notna()), -1)
    first = counted[np.searchsorted(lactation[counted[:-1]], lactation, "right")]
    return np.where((lactation[first] == lactation + 1) & (animal[first] == animal), first, -1)


def scores_after_calving(table: pd.DataFrame, longest_gap: float = np.inf) -> Floats:
    """(2, row): her first score after calving; and her next, which teaches the network more."""
    first = np.where(table["dim"] < LATE_FROM_DIM, -1, first_after_calving(table))
    return np.array([values_at(clipped_score(table), first), scores_ahead(table, longest_gap)[0]])


def scores_ahead(table: pd.DataFrame, longest_gap: float = np.inf) -> Floats:
    """(horizon, row): the linear score at each `Horizon`, or NaN where it was not seen."""
    score, day = clipped_score(table), day_numbers(table["test_date"])
    following = next_sampled(table)
    following[values_at(day, following) - day > longest_gap] = -1
    rows, ahead = np.arange(len(table)), []
    for _ in range(3):
        rows = np.where(rows >= 0, following[rows], -1)
        ahead.append(values_at(score, rows))
    # Near the end of a herd's records, the three tests were not all seen.
    tests = table.groupby("herd", observed=True)["herd_test"]
    all_seen = (tests.transform("max") - table["herd_test"]).to_numpy() >= 3
    return np.array([*ahead, np.where(all_seen, np.fmin.reduce(ahead), np.nan)])
