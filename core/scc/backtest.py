"""Replays past tests: what would the forecast have been, and what happened?"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from ..errors import InputError
from ..records.timeline.placing import next_sampled
from ..records.timeline.pooling import as_tests
from ..units import Bools, Floats, Ints, linear_score
from .bands import Band, Bands
from .distribution import Distribution, Horizon
from .forecaster import Forecaster
from .outlook import Outlook, forecast_rows


@dataclass(frozen=True)
class Backtest:
    """Every count that has a later one in the same lactation, forecast from its own day."""

    tests: pd.DataFrame
    """Rows of the checked table, with the `actual` next count and its `next_date`."""
    distribution: Distribution
    left_out: int
    """Pairs that are not scored because the model was trained on them."""

    @classmethod
    def of(cls, table: pd.DataFrame, model: Forecaster, only: Bools | None = None) -> Self:
        """`only` picks the rows of `table` to forecast from."""
        picked = table.index[slice(None) if only is None else only]
        table = as_tests(table, replay=True)
        following = next_sampled(table)
        paired = (following >= 0) & table["scc"].notna().to_numpy() & table.index.isin(picked)
        if not paired.any():
            raise InputError(
                "There is nothing to check against yet. It takes two tests of the same cow in "
                "one lactation."
            )
        wanted = paired & ~model.trained_on(table)
        if not wanted.any():
            raise InputError(
                "This model was trained on every pair of tests in these records, so they cannot "
                "test it. Add a later test."
            )
        (distribution,) = model.predict(table, wanted, [Horizon.NEXT])
        tests = _with_next(table, np.flatnonzero(wanted))
        return cls(tests, distribution, int(paired.sum() - wanted.sum()))

    @classmethod
    def recent(cls, outlook: Outlook) -> Self:
        """The sample of the last year that came with an outlook. It may be empty."""
        return cls(_with_next(outlook.table, outlook.past_rows), outlook.past, 0)

    def pairs(self, bands: Bands) -> pd.DataFrame:
        pairs = forecast_rows(self.tests, self.distribution, bands)
        return pairs.assign(turned_high=bands.of(pairs["actual"], pairs["parity"]) == Band.RED)


def _with_next(table: pd.DataFrame, rows: Ints) -> pd.DataFrame:
    after = table.iloc[next_sampled(table)[rows]]
    return table.iloc[rows].assign(
        actual=after["scc"].to_numpy(), next_date=after["test_date"].to_numpy()
    )


@dataclass(frozen=True)
class Scores:
    """A backtest's figures beside those of "same as last test". Errors are in linear score."""

    pairs: int
    error: float
    baseline_error: float
    auc: float
    baseline_auc: float
    auc_low_today: float
    coverage: float

    @classmethod
    def of(cls, pairs: pd.DataFrame) -> Self:
        low = pairs.loc[pairs["band_today"] != Band.RED, ["turned_high", "p_high"]]
        return cls(
            pairs=len(pairs),
            error=float(score_errors(pairs, "forecast").mean()),
            baseline_error=float(score_errors(pairs, "scc").mean()),
            auc=auc(pairs["turned_high"], pairs["p_high"]),
            baseline_auc=auc(pairs["turned_high"], pairs["scc"]),
            auc_low_today=auc(low["turned_high"], low["p_high"]),
            coverage=float(pairs["actual"].between(pairs["low"], pairs["high"]).mean()),
        )

    @property
    def gain(self) -> float:
        """The share by which the error is below the baseline's."""
        return 1 - self.error / self.baseline_error if self.baseline_error else np.nan


def score_errors(pairs: pd.DataFrame, guess: str) -> Floats:
    return np.abs(linear_score(pairs[guess]) - linear_score(pairs["actual"]))


def auc(happened: pd.Series, risk: pd.Series) -> float:
    """The chance that a case outranks a non-case (Mann-Whitney); NaN without both kinds.

    >>> auc(pd.Series([False, True, False, True]), pd.Series([1, 2, 3, 4]))
    0.75
    """
    # Not scikit-learn's: importing it would double the time of `herdlens backtest`.
    cases, others = int(happened.sum()), int((~happened).sum())
    if not cases or not others:
        return np.nan
    case, other = (np.sort(risk.to_numpy(float)[kind]) for kind in (happened, ~happened))
    outranked = sum(np.searchsorted(other, case, side).sum() for side in ("left", "right")) / 2
    return float(outranked / (cases * others))


def calibration(pairs: pd.DataFrame, groups: int = 10) -> pd.DataFrame:
    """For equal groups of rising risk: the mean `risk`, the share that was high, and `n`."""
    group = (pairs["p_high"].rank(method="first") - 1) * groups // len(pairs)
    return pairs.groupby(group).agg(
        risk=("p_high", "mean"), observed=("turned_high", "mean"), n=("p_high", "size")
    )
