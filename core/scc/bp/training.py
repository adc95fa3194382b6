"""Trains one of the six models on a checked table."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from ...errors import InputError
from ...progress import Progress, silent
from ...records.timeline.pooling import as_tests
from ...units import Bools, Floats, Ints, scc_from_score
from ..targets import scores_ahead
from .estimator import BpRegressor
from .forecaster import BpForecaster
from .inputs import fit_for_training, paper_inputs, uncorrelated
from .residuals import Residuals
from .seen import fingerprints

FEWEST_PAIRS, FEWEST_COWS = 150, 10
# A network of some fifty weights gains nothing from more.
MOST_PAIRS = 50_000
RANGE_SHARE = 0.25
FEWEST_RESIDUALS = 25


@dataclass(frozen=True)
class TrainingSet:
    """Pairs of consecutive tests. Some cows are kept back, to measure the network's misses."""

    inputs: pd.DataFrame
    ahead: Floats
    animal: Ints
    fitted: Bools
    kept_back: Bools
    fingerprints: Ints

    @classmethod
    def of(cls, table: pd.DataFrame, seed: int = 0, most_pairs: int = MOST_PAIRS) -> Self:
        table = as_tests(table, replay=True)
        rng, ahead = np.random.default_rng(seed), scores_ahead(table)
        rows = np.flatnonzero(table["scc"].notna().to_numpy() & ~np.isnan(ahead[0]))
        herd, animal = table["herd"].cat.codes.to_numpy(np.int64), table["animal"].to_numpy()
        animal_draw = rng.random(animal.max() + 1)[animal]
        # Whole herds first, so that those left over can still test the model.
        herd_draw = rng.random(herd.max() + 1)[herd]
        rows = rows[np.lexsort((animal_draw[rows], herd_draw[rows]))[:most_pairs]]
        clean, cows = fit_for_training(table)[rows], np.unique(animal[rows])
        if clean.sum() < FEWEST_PAIRS or len(cows) < FEWEST_COWS:
            raise InputError(
                f"Training needs {FEWEST_PAIRS} pairs of consecutive tests from at least "
                f"{FEWEST_COWS} cows, and these records give {clean.sum():,} from {len(cows):,}."
            )
        # Ranges must hold for every cow that gets a forecast, so these rows are not cleaned.
        kept_back = np.isin(animal[rows], rng.permutation(cows)[: round(RANGE_SHARE * len(cows))])
        inputs, seen = paper_inputs(table).iloc[rows], np.unique(fingerprints(table)[rows])
        return cls(inputs, ahead[:, rows], animal[rows], clean & ~kept_back, kept_back, seen)


def train_bp(
    pairs: TrainingSet,
    method: str = "tbeso-bp",
    *,
    raw_target: bool = False,
    seed: int = 0,
    progress: Progress = silent,
) -> BpForecaster:
    """`raw_target` predicts the count itself, as the paper does, rather than its logarithm."""
    inputs, score = pairs.inputs[pairs.fitted], pairs.ahead[0, pairs.fitted]
    target = scc_from_score(score) if raw_target else score
    names = uncorrelated(inputs, target)
    if not names:
        raise InputError("Every test in these records is the same, so there is nothing to learn.")
    typical = inputs[names].median().to_dict()
    estimator = BpRegressor(method, random_state=seed)
    estimator.fit(
        inputs[names].fillna(typical).to_numpy(), target, pairs.animal[pairs.fitted], progress
    )
    model = BpForecaster(
        method.upper(),
        estimator.network_,
        typical,
        raw_target,
        [],
        pairs.fingerprints,
        estimator.curve_,
    )

    predicted, residuals = model.predicted_scores(pairs.inputs[pairs.kept_back]), list[Residuals]()
    for actual in pairs.ahead[:, pairs.kept_back]:
        seen = ~np.isnan(actual)
        # A short history rarely shows a third test; the horizon before then stands in for it.
        enough = seen.sum() >= FEWEST_RESIDUALS or not residuals
        residuals.append(Residuals.of(predicted[seen], actual[seen]) if enough else residuals[-1])
    return replace(model, residuals=residuals)
