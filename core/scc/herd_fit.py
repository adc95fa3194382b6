"""Corrects a forecast from the same herd's earlier misses, as they were known on its day.

A ridge regression of the misses on the forecast's level and on how far her count stands from it.
A herd with no misses yet is left as it is.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..records.timeline.placing import herd_days, next_sampled
from ..records.timeline.runs import day_numbers, values_at
from ..units import Bools, Floats, Ints
from .features import TYPICAL_SCORE, YEAR, clipped_score

# Herd mates miss together, so more of one day's cows say little more, and cost time.
MOST_OF_ONE_DAY = 100
# A new infection is a large miss that says nothing about the next cow.
LARGEST_MISS = 0.45
LONGEST_GAP_DAYS, REMEMBERED_DAYS = 75, 2 * YEAR
_DAYS = 2**20


def recent_pairs(table: pd.DataFrame, wanted: Bools, days: int = REMEMBERED_DAYS) -> Bools:
    """An even sample of the counts whose next one came in these days before a wanted row."""
    day, counted = day_numbers(table["test_date"]), table["scc"].notna().to_numpy()
    herd, sampling_day = table["herd"].cat.codes.to_numpy(), herd_days(table)
    first_wanted = np.full(herd.max() + 1, np.inf)
    np.minimum.at(first_wanted, herd[wanted], day[wanted])
    known_on = values_at(day, next_sampled(table))
    recent = counted & (known_on - day <= LONGEST_GAP_DAYS) & (known_on > first_wanted[herd] - days)
    step = np.ceil(np.bincount(sampling_day, counted) / MOST_OF_ONE_DAY)[sampling_day]
    if step.max() > 1:
        place = pd.Series(counted).groupby(sampling_day).cumsum().to_numpy()
        recent &= place % step.clip(1) == 0
    sample: Bools = recent
    return sample


@dataclass(frozen=True)
class HerdFit:
    penalty: float = 20
    """How many misses it takes for half of a correction to be believed."""

    def shifts(self, table: pd.DataFrame, rows: Ints, medians: Floats, past: Bools) -> Floats:
        """What to add to the linear score of each of these rows, whose forecasts are `medians`.

        `past` marks those of them to learn from.
        """
        score, following = clipped_score(table), next_sampled(table)[rows[past]]
        herd = table["herd"].cat.codes.to_numpy(np.int64)
        moment = herd * _DAYS + day_numbers(table["test_date"])
        level, standing_out = (medians - TYPICAL_SCORE) / 2, np.nan_to_num(score[rows] - medians)
        inputs = np.column_stack([np.ones(len(rows)), level, standing_out])

        order = np.argsort(moment[following], kind="stable")
        known_on, seen = moment[following][order], inputs[past][order]
        misses = (score[following] - medians[past]).clip(-LARGEST_MISS, LARGEST_MISS)[order]
        which, days = pd.factorize(moment[rows])
        start, stop = np.searchsorted(known_on, [days - REMEMBERED_DAYS, days], "right")

        def remembered(values: Floats) -> Floats:
            running = np.concatenate([np.zeros((1, *values.shape[1:])), values.cumsum(axis=0)])
            return running[stop] - running[start]

        gram = remembered(seen[:, :, None] * seen[:, None]) + self.penalty * np.eye(3)
        weights = np.linalg.solve(gram, remembered((seen * misses[:, None])[..., None]))
        shifts: Floats = (inputs * weights[which, :, 0]).sum(axis=1)
        return shifts
