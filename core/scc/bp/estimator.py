"""The six models as one scikit-learn estimator."""

from dataclasses import replace
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.model_selection import GroupShuffleSplit
from sklearn.utils.validation import check_is_fitted, validate_data
from threadpoolctl import ThreadpoolController

from ...progress import Progress, silent
from ...search.interface import Bounds
from ...units import Floats
from .levenberg import Rows, levenberg_marquardt
from .methods import SEARCHES
from .network import MinMax, Network, squared_errors, weight_count, with_bias

HELD_OUT_SHARE = 0.15
SMALLEST_HIDDEN_LAYER = 3
# The paper's training size. A search only picks a start, which more rows do not improve.
SEARCH_ROWS = 2000
# A search's matrices are so small that handing them to other threads costs more than it saves.
one_thread = partial(ThreadpoolController().limit, limits=1, user_api="blas")


class BpRegressor(RegressorMixin, BaseEstimator):
    """A one-hidden-layer network: `method` picks its start, and Levenberg-Marquardt trains it.

    Args:
        method: "bp" starts at random. "pso-bp", "so-bp", "beeso-bp" and "tbeso-bp" start from the
            best that their search finds. "ahl-bp" tries every hidden size from 3 to the number of
            inputs, and keeps the one that does best on held-out rows.
        hidden: The number of tanh units. "ahl-bp" ignores it.
        population: A search's candidates. Snakes need an even number, from 4.
        iterations: A search's steps.
        epochs: The most steps of Levenberg-Marquardt. It stops when 15% of the rows, which are
            held out, stop improving.
        random_state: Seeds the held-out rows, the start and the search.

    Attributes:
        network_: The trained network. It never predicts outside the range of the training targets.
        hidden_: The size that was used.
        curve_: The search's lowest error after each iteration; empty without a search.
    """

    def __init__(
        self,
        method: str = "tbeso-bp",
        hidden: int = 5,
        population: int = 100,
        iterations: int = 50,
        epochs: int = 100,
        random_state: int = 0,
    ) -> None:
        self.method = method
        self.hidden = hidden
        self.population = population
        self.iterations = iterations
        self.epochs = epochs
        self.random_state = random_state

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        groups: ArrayLike | None = None,
        progress: Progress = silent,
    ) -> Self:
        """Rows that share a group, such as a cow, stay together when some are held out."""
        values, target = validate_data(
            self, X, y, y_numeric=True, ensure_min_samples=2, dtype=float
        )
        if self.method not in SEARCHES:
            raise ValueError(f"method must be one of {', '.join(SEARCHES)}")
        scales = MinMax.of(values), MinMax.of(target)
        splitter = GroupShuffleSplit(1, test_size=HELD_OUT_SHARE, random_state=self.random_state)
        parts = next(
            splitter.split(values, groups=np.arange(len(values)) if groups is None else groups)
        )
        training, held_out = (
            Rows(
                with_bias(scales[0].scaled(values[part])),
                scales[1].scaled(target[part]).astype("f4"),
            )
            for part in parts
        )
        sizes = [self.hidden]
        if self.method == "ahl-bp":
            sizes = [*range(SMALLEST_HIDDEN_LAYER, max(SMALLEST_HIDDEN_LAYER, values.shape[1]) + 1)]
        trained = {
            size: levenberg_marquardt(
                self._start(size, training, progress), training, held_out, self.epochs
            )
            for size in sizes
        }
        self.hidden_ = min(trained, key=lambda size: held_out.error(trained[size]))
        self.network_ = Network(trained[self.hidden_], *scales)
        return self

    def predict(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return self.network_.predict(validate_data(self, X, reset=False, dtype=float))

    def _start(self, hidden: int, training: Rows, progress: Progress) -> Floats:
        rng = np.random.default_rng(self.random_state)
        bounds = Bounds.box(1.0, weight_count(self.n_features_in_, hidden))
        search = SEARCHES[self.method]
        if search is None:
            self.curve_: Floats = np.empty(0)
            return bounds.draw(rng, 1)[0]
        sample = rng.permutation(len(training.target))[:SEARCH_ROWS]
        signals = np.ascontiguousarray(training.signals[:, sample])
        fitness = partial(squared_errors, signals=signals, target=training.target[sample])
        search = replace(search, population=self.population, iterations=self.iterations)
        with one_thread():
            found = search.minimise(fitness, bounds, self.random_state, progress)
        self.curve_ = found.curve
        return found.best
