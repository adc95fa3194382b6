"""Whether two lots of rows with the same tags can be about the same cows."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ...units import Bools, Ints
from ..timeline.runs import day_numbers, run_starts

# Of the tags that two lots of rows share, those with a life that no one cow could have had.
OTHER_FARM_SHARE = 1 / 3
CORRECTION_DAYS, LACTATION_DAYS = 45, 300


class Evidence(NamedTuple):
    """What calving dates and lactation numbers say about the tags that two lots of rows share."""

    shared: int
    compared: int
    contradicted: int

    @property
    def other_cows(self) -> bool:
        return self.contradicted >= max(min(2, self.compared), OTHER_FARM_SHARE * self.compared, 1)


class Lives:
    """All rows in order of tag and date, to compare each with the one before it."""

    def __init__(self, rows: pd.DataFrame, keys: Ints) -> None:
        self.cow, self.day = keys[rows["cow"].cat.codes], day_numbers(rows["test_date"])
        self.calved = self.day - rows["dim"].to_numpy(float)
        self.parity = rows["parity"].to_numpy(float)
        order = np.lexsort((self.day, self.cow))
        self.order = order[~rows["date_estimated"].to_numpy()[order]]

    def between(self, among: Bools, side: Bools) -> Evidence:
        return self.compare(among, side.astype(int)).get(1, Evidence(0, 0, 0))

    def compare(self, among: Bools, lot: Ints) -> dict[int, Evidence]:
        """For each lot, its tags against the neighbouring rows of other lots."""
        order = self.order[among[self.order]]
        crossing = ~run_starts(self.cow[order])[1:] & (np.diff(lot[order]) != 0)
        one, two = order[:-1][crossing], order[1:][crossing]
        gap, shift = self.day[two] - self.day[one], np.abs(self.calved[two] - self.calved[one])
        rise = self.parity[two] - self.parity[one]
        not_calved = (self.calved[two] < self.day[one]) | (
            np.isnan(shift) & (gap < CORRECTION_DAYS)
        )
        contradicted = (
            (not_calved & ((shift > CORRECTION_DAYS) | (np.abs(rise) > 0)))
            | ((rise < 0) & (self.parity[two] > 1))
            | (rise > 1 + gap / LACTATION_DAYS)
        )
        pairs = pd.DataFrame(
            {"compared": ~(np.isnan(shift) & np.isnan(rise)), "contradicted": contradicted}
        )
        sides = [np.concatenate([values[one], values[two]]) for values in (lot, self.cow)]
        tags = pd.concat([pairs, pairs]).groupby(sides).any().groupby(level=0)
        totals = tags.sum().assign(shared=tags.size())
        return {number: Evidence(**row) for number, row in totals.to_dict("index").items()}
