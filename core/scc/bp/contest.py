"""Trains the six models on a herd's earlier months, and ranks them on its latest."""

import time
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...errors import InputError
from ...progress import Progress, part_of, silent
from ...records.timeline.placing import herd_test_dates, next_sampled
from ...records.timeline.pooling import as_tests
from ...units import Floats, linear_score
from ..backtest import Backtest
from ..forecaster import Forecaster, shipped_forecaster
from ..outlook import median_and_range
from .forecaster import BpForecaster
from .methods import METHODS
from .training import FEWEST_PAIRS, MOST_PAIRS, TrainingSet, train_bp

BASELINE = "Same as last test"
TEST_SHARE = 0.25
FEWEST_TEST_PAIRS = 20
NOISE_IN_STANDARD_ERRORS = 1.96


@dataclass(frozen=True)
class Contest:
    models: dict[str, BpForecaster]
    guesses: pd.DataFrame
    """Each contestant's forecast of each test pair."""
    actual: Floats
    ranking: pd.DataFrame
    """Best first, by error in linear score."""
    tested_from: pd.Timestamp


def run_contest(
    table: pd.DataFrame,
    *,
    raw_target: bool = False,
    seed: int = 0,
    most_pairs: int = MOST_PAIRS,
    progress: Progress = silent,
) -> Contest:
    table = as_tests(table, replay=True)
    opened = herd_test_dates(table)
    starts = opened[(next_sampled(table) >= 0) & table["scc"].notna()]
    cut = starts.quantile(1 - TEST_SHARE, interpolation="higher") if len(starts) else opened.max()
    earlier, later = int((starts < cut).sum()), int((starts >= cut).sum())
    if earlier < FEWEST_PAIRS or later < FEWEST_TEST_PAIRS:
        raise InputError(
            f"This needs more history: {FEWEST_PAIRS} pairs of consecutive tests to train on and "
            f"{FEWEST_TEST_PAIRS} later ones to test on, such as 5 tests of 70 cows. These records "
            f"give {earlier:,} and {later:,}."
        )
    pairs = TrainingSet.of(table[opened <= cut], seed, most_pairs)
    models, seconds = {}, {}
    for number, method in enumerate(METHODS):
        step = part_of(progress, number, len(METHODS) + 1, f"Training {method.upper()}")
        step(0, "")
        start = time.perf_counter()
        model = train_bp(pairs, method, raw_target=raw_target, seed=seed, progress=step)
        models[model.name], seconds[model.name] = model, time.perf_counter() - start

    progress(len(METHODS) / (len(METHODS) + 1), "Testing on the latest months")
    unseen = (opened >= cut).to_numpy() & ~model.trained_on(table)
    contestants: list[Forecaster] = [*models.values(), shipped_forecaster()]
    backtests = {model.name: Backtest.of(table, model, unseen) for model in contestants}
    tests = backtests[model.name].tests
    guesses = pd.DataFrame(
        {n: median_and_range(b.distribution)["forecast"] for n, b in backtests.items()}
    )
    guesses[BASELINE] = tests["scc"].to_numpy()
    actual = tests["actual"].to_numpy()
    ranking = rank(guesses, actual, tests["animal"].to_numpy()).assign(seconds=pd.Series(seconds))
    return Contest(models, guesses, actual, ranking, cut)


def count_scores(guess: Floats, actual: Floats) -> dict[str, float]:
    """The paper's four measures, on counts.

    >>> count_scores(np.array([110.0, 270.0]), np.array([100.0, 300.0]))
    {'r2': 0.95, 'mae': 20.0, 'rmse': 22.360679774997898, 'mape': 0.1}
    """
    miss = guess - actual
    return {
        "r2": float(1 - np.mean(miss**2) / np.var(actual)) if np.ptp(actual) else np.nan,
        "mae": float(np.mean(np.abs(miss))),
        "rmse": float(np.sqrt(np.mean(miss**2))),
        "mape": float(np.mean(np.abs(miss) / actual)),
    }


def rank(guesses: pd.DataFrame, actual: Floats, animal: np.ndarray) -> pd.DataFrame:
    """Scores, and whether each gap to the best is within noise. A cow's tests count as one draw."""
    errors = guesses.apply(lambda guess: np.abs(linear_score(guess) - linear_score(actual)))
    gaps = errors.sub(errors[errors.mean().idxmin()], axis=0)
    by_cow = (gaps - gaps.mean()).groupby(animal).sum()
    standard_error = np.sqrt((by_cow**2).sum()) / len(gaps)
    scores = pd.DataFrame({n: count_scores(g.to_numpy(), actual) for n, g in guesses.items()}).T
    within_noise = gaps.mean() <= NOISE_IN_STANDARD_ERRORS * standard_error
    return scores.assign(score_error=errors.mean(), within_noise=within_noise).sort_values(
        "score_error"
    )
