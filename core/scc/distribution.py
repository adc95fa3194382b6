"""Forecasts as whole distributions, so that any threshold has a probability."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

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
    score = (weight * centre / scale).sum(axis=1) / (weight / scale).sum(axis=1)
    for _ in range(3):
        curve = np.tanh((score[:, None] - centre) / (2 * scale))
        density = (weight * (1 - curve**2) / (2 * scale)).sum(axis=1)
        score = score - ((weight * curve).sum(axis=1) / density).clip(-0.5, 0.5)
    medians: Floats = score
    return medians


@dataclass(frozen=True)
class Distribution:
    """One distribution of SCC per row, held as its cumulative probability along `GRID`."""

    cumulative: Floats

    @classmethod
    def from_logistics(cls, weight: Floats, centre: Floats, scale: Floats) -> Self:
        """Mix logistic distributions of the linear score, each given as (row, component)."""
        grid = GRID.astype(np.float32)
        cumulative = np.full((len(weight), len(GRID)), 0.5, dtype=np.float32)
        # The logistic CDF is 1/2 + tanh(z/2)/2. Blocks of rows keep the work in the CPU's cache.
        for start in range(0, len(weight), 256):
            rows = slice(start, start + 256)
            z = (grid - centre[rows, :, None]) / (2 * scale[rows, :, None])
            cumulative[rows] += np.einsum("rc,rcg->rg", weight[rows] / 2, np.tanh(z, out=z))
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
        upper = np.clip((self.cumulative < wanted[..., None]).sum(axis=1), 1, len(GRID) - 1)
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
