"""What the shipped forecaster knows about a cow on a test day.

Nothing here reads a later date. Yield enters only as a ratio, to the herd's or to the cow's own,
so pounds read as kilograms cannot change a forecast. The calendar month is left out, because
seasons differ between hemispheres; the herd's own last year stands in for it.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ..cores import on_all_cores
from ..records.timeline.runs import day_numbers, previous_known, run_starts
from ..units import Bools, Floats, Ints, linear_score

SCORE_LIMITS = (-3.0, 10.0)
TYPICAL_SCORE = 3.0
HIGH_SCORE = 4.0
# A herd average starts as this many ordinary cows, so that a herd of five is not over-read.
PRIOR_COWS = 4
YEAR = 365
# Closer tests than this do not occur in the training herds.
SHORTEST_GAP_DAYS = 21


def clipped_score(table: pd.DataFrame) -> Floats:
    """The linear score, kept inside the range that instruments can measure."""
    return np.clip(linear_score(table["scc"]), *SCORE_LIMITS)


class HerdDays:
    """Averages over a row's herd mates, counting only those sampled by the row's own date."""

    def __init__(self, table: pd.DataFrame) -> None:
        herd = table["herd"].cat.codes.to_numpy(np.int64)
        day = day_numbers(table["test_date"]).astype(np.int64)
        began = day_numbers(table["test_began"]).astype(np.int64)
        day, began = day - began.min(), began - began.min()
        stride = day.max() + YEAR + 1
        self._of_row, keys = pd.factorize(herd * stride + day, sort=True)
        opened = np.empty(len(keys), dtype=np.int64)
        opened[self._of_row] = herd * stride + began
        self._test_start = np.searchsorted(keys, opened)
        self._year_start = np.searchsorted(keys, keys - YEAR)
        self._month_ahead_last_year = np.searchsorted(keys, [keys - YEAR + 12, keys - YEAR + 50])
        changes = np.where(run_starts(opened), opened, np.nan)
        interval = changes - previous_known(changes, run_starts(keys // stride))
        self.last_interval: Floats = interval[np.searchsorted(opened, opened)][self._of_row]

    def test_mean(self, values: Floats, prior: float = 0, weight: float = PRIOR_COWS) -> Floats:
        return self._mean(values, prior, weight, self._test_start)

    def year_mean(self, values: Floats, prior: float = 0) -> Floats:
        return self._mean(values, prior, 5 * PRIOR_COWS, self._year_start)

    def coming_month_last_year(self, values: Floats) -> Floats:
        return self._mean(values, 0, 5 * PRIOR_COWS, *self._month_ahead_last_year)

    def test_count(self, values: Floats) -> Floats:
        return self._sum(~np.isnan(values), self._test_start)[self._of_row]

    def _mean(self, values: Floats, prior: float, weight: float, *days: Ints) -> Floats:
        known = ~np.isnan(values)
        total = self._sum(np.where(known, values, 0), *days) + prior * weight
        count = self._sum(known, *days) + weight
        return (total / np.where(count > 0, count, np.nan))[self._of_row]

    def _sum(self, values: np.ndarray, start: Ints, stop: Ints | slice = slice(1, None)) -> Floats:
        running = np.concatenate([[0], np.bincount(self._of_row, values).cumsum()])
        return running[stop] - running[start]


def features(table: pd.DataFrame, rows: Ints | slice = slice(None)) -> Floats:
    """The network's inputs for each of these records. An unknown input is 0, beside a flag."""
    herd = HerdDays(table)

    def inputs(group: Callable[[pd.DataFrame, HerdDays], list[np.ndarray]]) -> Floats:
        columns = np.array([np.asarray(c)[rows] for c in group(table, herd)], dtype=np.float32)
        columns[np.isnan(columns)] = 0
        return columns

    return np.ascontiguousarray(np.vstack(on_all_cores(inputs, [_cell_counts, _timing, _milk])).T)


def _cell_counts(table: pd.DataFrame, herd: HerdDays) -> list[np.ndarray]:
    score = clipped_score(table)
    centred = score - TYPICAL_SCORE
    last = previous_known(score, run_starts(table["lactation"].to_numpy()))
    change = score - last
    herd_level = herd.test_mean(centred)
    life_level = _running_mean(centred, run_starts(table["animal"].to_numpy()))
    surprise = np.clip(centred - life_level, -2, 2)
    return [
        np.isnan(score),
        life_level / 2,
        _running_mean(centred, run_starts(table["lactation"].to_numpy())) / 2,
        2 * (herd.test_mean(surprise) - herd.year_mean(surprise)),
        3 * herd.coming_month_last_year(np.clip(change, -2, 2)),
        herd.year_mean(np.where(table["parity"] == 1, centred + 0.6, np.nan)),
        herd.year_mean(np.where(table["dim"] > 220, centred - 0.4, np.nan)),
        centred / 2,
        change / 2,
        herd_level,
        herd.test_mean(np.abs(centred - herd_level), prior=1.4) - 1.4,
        # A whole herd moving together points at the day or the lab, and tends to reverse.
        2 * herd.test_mean(np.clip(change, -2, 2)),
        2 * herd.test_mean(np.where(last < HIGH_SCORE - 1, np.clip(change, -1.5, 1.5), np.nan)),
        np.log1p(np.minimum(herd.test_count(score), 100)) - 3,
        herd.year_mean(centred),
        3 * (herd.year_mean(np.abs(change), prior=0.9) - 0.9),
        3 * herd.year_mean(np.where(last < HIGH_SCORE, change - 0.3, np.nan)),
        2 * herd.year_mean(np.where(last >= HIGH_SCORE, change + 0.6, np.nan)),
    ]


def _running_mean(values: Floats, starts: Bools) -> Floats:
    """The mean of each run so far, drawn slightly towards 0."""
    first = np.flatnonzero(starts)[np.cumsum(starts) - 1]
    known = ~np.isnan(values)
    total, count = (np.append(0, np.cumsum(x)) for x in (np.where(known, values, 0), known))
    return (total[1:] - total[first]) / (count[1:] - count[first] + 0.5)


def _timing(table: pd.DataFrame, herd: HerdDays) -> list[np.ndarray]:
    new_animal = run_starts(table["animal"].to_numpy())
    day = day_numbers(table["test_date"])
    dim = np.minimum(table["dim"].to_numpy(float), 600)
    parity = np.minimum(table["parity"].to_numpy(float), 8)
    return [
        new_animal,
        run_starts(table["lactation"].to_numpy()),
        np.log(np.clip(day - previous_known(day, new_animal), SHORTEST_GAP_DAYS, 200) / 32),
        np.isnan(herd.last_interval),
        2 * np.log(np.clip(herd.last_interval, SHORTEST_GAP_DAYS, 80) / 32),
        np.isnan(dim),
        dim / 150 - 1,
        2 * np.exp(-dim / 20),
        np.isnan(parity),
        parity == 1,
        np.log(parity / 2),
    ]


def _milk(table: pd.DataFrame, herd: HerdDays) -> list[np.ndarray]:
    new_lactation = run_starts(table["lactation"].to_numpy())
    columns: list[np.ndarray] = []
    for name, spread in (("milk", 0.3), ("fat", 0.15), ("protein", 0.1)):
        amount = table[name].to_numpy(float)
        logged = np.log(np.where(amount > 0, amount, np.nan))
        change = np.clip((logged - previous_known(logged, new_lactation)) / spread, -4, 4)
        columns += [
            np.isnan(logged),
            np.clip((logged - herd.test_mean(logged, weight=0)) / spread, -4, 4),
            change,
            2 * herd.test_mean(change),
        ]
    # Held to the range of the training cattle, so that buffalo milk is not extrapolated from.
    fat, protein = table["fat"].to_numpy().clip(2.5, 6), table["protein"].to_numpy().clip(2.5, 4.3)
    return [*columns, (fat - 4) / 0.7, (protein - 3.3) / 0.4]
