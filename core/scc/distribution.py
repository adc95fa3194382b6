"""Forecasts as whole distributions, so that any threshold has a probability."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..cores import on_all_cores, row_blocks
from ..units import Floats, linear_score, scc_from_score

STEP = 0.2
# Linear scores from under 1,000 cells/mL to past the instruments' ceiling of 10 million.
GRID = np.arange(-20, 50) * STEP


class Horizon(IntEnum):
    """Which of a cow's coming tests in this lactation a forecast is about."""

    NEXT = 0
    SECOND = 1
    THIRD = 2
    LOWEST_OF_THREE = 3


def median_scores(weight: Floats, centre: Floats, scale: Floats) -> Floats:
    """Of mixtures of logistics, by Newton's method. It is far cheaper than their whole curves."""

    def solve(rows: slice) -> Floats:
        share, middle, slope = (np.ascontiguousarray(x[rows].T) for x in (weight, centre, scale))
        slope = 0.5 / slope
        steepest = share * slope
        score: Floats = (steepest * middle).sum(axis=0) / steepest.sum(axis=0)
        for _ in range(3):
            curve = np.tanh((score - middle) * slope)
            density = (steepest * (1 - curve**2)).sum(axis=0)
            score -= ((share * curve).sum(axis=0) / density).clip(-0.5, 0.5)
        return score

    return np.concatenate(on_all_cores(solve, row_blocks(len(weight), 4096)))


@dataclass(frozen=True)
class Distribution:
    """One distribution of SCC per row, held as its cumulative probability along `GRID`."""

    cumulative: Floats

    @classmethod
    def from_logistics(cls, weight: Floats, centre: Floats, scale: Floats) -> Self:
        """Mix logistic distributions of the linear score, each given as (row, component)."""
        cumulative = np.empty((len(weight), len(GRID)), dtype=np.float32)
        line = np.array([GRID, np.ones_like(GRID)], dtype=np.float32)

        # The logistic CDF is 1/2 + tanh(z/2)/2. Blocks of rows keep the work in the CPU's cache.
        def mix(rows: slice) -> None:
            slope = 0.5 / scale[rows]
            z = np.stack([slope, -slope * centre[rows]], axis=-1) @ line
            cumulative[rows] = 0.5 + (weight[rows, None] / 2 @ np.tanh(z, out=z))[:, 0]

        on_all_cores(mix, row_blocks(len(weight), 512))
        return cls.closed(cumulative)

    @classmethod
    def closed(cls, cumulative: Floats) -> Self:
        """Put whatever lies beyond the grid into its outermost steps."""
        cumulative[:, 0], cumulative[:, -1] = 0, 1
        return cls(cumulative)

    def __getitem__(self, rows: np.ndarray | slice) -> Self:
        return type(self)(self.cumulative[rows])

    def quantile(self, probability: ArrayLike) -> Floats:
        """The SCC that each row stays under with this probability (one for all, or one each)."""
        wanted = np.asarray(probability, dtype=float)
        upper = np.clip(
            (self.cumulative < wanted[..., None]).sum(axis=1, dtype=np.int8), 1, len(GRID) - 1
        )
        below, above = self._at(upper - 1), self._at(upper)
        return scc_from_score(GRID[upper - 1] + STEP * (wanted - below) / (above - below))

    def chance_of_reaching(self, scc: ArrayLike) -> Floats:
        """The probability of a count at or over `scc` (one for all, or one each)."""
        position = np.clip((linear_score(scc) - GRID[0]) / STEP, 0, len(GRID) - 1)
        lower = np.minimum(position.astype(int), len(GRID) - 2)
        below, above = self._at(lower), self._at(lower + 1)
        return np.clip(1 - below - (position - lower) * (above - below), 0, 1)

    def mean(self, power: int = 1) -> Floats:
        """The expected SCC (or its square), which the long upper tail puts above the median."""
        return np.diff(self.cumulative) @ scc_from_score(GRID[:-1] + STEP / 2) ** power

    def _at(self, column: np.ndarray) -> Floats:
        return self.cumulative[np.arange(len(self.cumulative)), column].astype(float)
