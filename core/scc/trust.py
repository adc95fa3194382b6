"""Whether a herd's own past forecasts give reason to rely on the next."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Self

import pandas as pd

from .backtest import Scores
from .bands import Band
from .outlook import RISING_CHANCE

FEWEST_PAIRS, FEWEST_OF_EACH = 100, 10
# A small miss alone proves nothing: guessing the middle of shuffled counts beats "same as last".
GOOD_AUC, POOR_AUC = 0.78, 0.65
GOOD_COVERAGE, POOR_COVERAGE, POOR_GAIN = 0.72, 0.60, -0.10


class Trust(StrEnum):
    RELIABLE = auto()
    WITH_CARE = auto()
    UNRELIABLE = auto()
    TOO_LITTLE = auto()


class Doubt(StrEnum):
    RANKING = auto()
    RANGE = auto()
    MISSES = auto()


@dataclass(frozen=True)
class Record:
    """How the forecast has done."""

    trust: Trust
    doubts: list[Doubt]
    pairs: int
    watched: tuple[int, int]
    """Of the cows that were not red and were put on watch: how many turned red, of how many."""
    others: tuple[int, int]

    @classmethod
    def of(cls, pairs: pd.DataFrame) -> Self:
        """`pairs` are those of a `Backtest`."""
        low = pairs.loc[pairs["band_today"] != Band.RED, ["turned_high", "p_high"]]
        rising = low["p_high"] >= RISING_CHANCE
        turned = [
            (int(cows["turned_high"].sum()), len(cows)) for cows in (low[rising], low[~rising])
        ]
        return cls(*_verdict(pairs), len(pairs), *turned)


def _verdict(pairs: pd.DataFrame) -> tuple[Trust, list[Doubt]]:
    red = int(pairs["turned_high"].sum())
    if len(pairs) < FEWEST_PAIRS or min(red, len(pairs) - red) < FEWEST_OF_EACH:
        return Trust.TOO_LITTLE, []
    scores = Scores.of(pairs)
    for trust, auc, coverage, gain in (
        (Trust.UNRELIABLE, POOR_AUC, POOR_COVERAGE, POOR_GAIN),
        (Trust.WITH_CARE, GOOD_AUC, GOOD_COVERAGE, 0),
    ):
        fails = {
            Doubt.RANKING: scores.auc < auc,
            Doubt.RANGE: scores.coverage < coverage,
            Doubt.MISSES: not scores.gain >= gain,
        }
        if any(fails.values()):
            return trust, [doubt for doubt in fails if fails[doubt]]
    return Trust.RELIABLE, []
