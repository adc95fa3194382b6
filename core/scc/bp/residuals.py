"""Turns a network's single number into a distribution, from its misses on held-out cows."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ...model_file import numbers, require
from ...units import Floats
from ..distribution import GRID, Distribution

LEVELS = np.array([0.005, 0.02, *np.linspace(0.05, 0.95, 19), 0.98, 0.995])
# How far beyond the outermost level the tails end, in linear score.
TAIL = 1.5
ROWS_PER_GROUP, MOST_GROUPS = 120, 8
# Wider than any linear score, or any difference between two.
ANY_SCORE = (-20, 20)


@dataclass(frozen=True)
class Residuals:
    """Quantiles of the miss at a few predicted scores: high cows miss further than low ones."""

    predicted: Floats
    quantiles: Floats
    """(predicted score, level)."""

    @classmethod
    def of(cls, predicted: Floats, actual: Floats) -> Self:
        count = int(np.clip(len(predicted) // ROWS_PER_GROUP, 1, MOST_GROUPS))
        groups = np.array_split(np.argsort(predicted), count)
        # Weibull's positions keep coverage right in small groups, where the usual ones fall short.
        return cls(
            np.array([np.median(predicted[rows]) for rows in groups]),
            np.array(
                [
                    np.quantile((actual - predicted)[rows], LEVELS, method="weibull")
                    for rows in groups
                ]
            ),
        )

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> Self:
        predicted, quantiles = (numbers(saved[k], *ANY_SCORE) for k in ("predicted", "quantiles"))
        require(all((np.diff(x) > -1e-9).all() for x in (predicted, quantiles)), "Out of order.")
        return cls(predicted, quantiles)

    def around(self, predicted: Floats) -> Distribution:
        distinct, which = np.unique(predicted.round(2), return_inverse=True)
        misses = np.array(
            [np.interp(distinct, self.predicted, level) for level in self.quantiles.T]
        )
        scores = (distinct + np.vstack([misses[0] - TAIL, misses, misses[-1] + TAIL])).T
        cumulative = np.array([np.interp(GRID, row, [0, *LEVELS, 1]) for row in scores], np.float32)
        return Distribution.closed(cumulative[which])
