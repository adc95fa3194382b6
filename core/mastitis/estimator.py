"""ANFIS as a scikit-learn classifier."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.cluster import KMeans
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ..errors import InputError
from ..progress import Progress, silent
from ..units import Floats
from .anfis import MOST_RULES, Anfis
from .trainers import descend, search, wanted

# Divided by the number of rows: the fewer there are, the more alike the rules must stay.
PRIOR_STRENGTH = 20


def check_rule_count(inputs: int, memberships: int, rules: int | None) -> None:
    count = rules or memberships**inputs
    if count > MOST_RULES:
        grid = f"{memberships} memberships on {inputs} inputs make " if not rules else ""
        raise InputError(
            f"{grid}{count:,} rules, and at most {MOST_RULES:,} fit in memory. "
            "Use fewer memberships, or set the number of rules."
        )


class AnfisClassifier(ClassifierMixin, BaseEstimator):
    """A first-order Takagi-Sugeno system with a softmax. It standardises its own inputs.

    Args:
        shape: Of the memberships: "bell", "gaussian", "triangular" or "trapezoidal".
        memberships: For each input. There is a rule for every combination, up to 1,024.
        rules: Place this many by clustering instead, each with memberships of its own.
        trainer: "gd" is gradient descent, which alone is regularised. "pso" and "ga" search
            around a linear fit.
        epochs: The steps of "gd". The searches always take 100.
        random_state: Seeds the clustering and the searches.

    Attributes:
        classes_: The labels, in the order of `predict_proba`'s columns.
        system_: The trained `Anfis`.
    """

    def __init__(
        self,
        shape: str = "bell",
        memberships: int = 2,
        rules: int | None = None,
        trainer: str = "gd",
        epochs: int = 100,
        random_state: int = 0,
    ) -> None:
        self.shape = shape
        self.memberships = memberships
        self.rules = rules
        self.trainer = trainer
        self.epochs = epochs
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike, progress: Progress = silent) -> Self:
        rows, y = validate_data(self, X, y, dtype=float)
        check_classification_targets(y)
        check_rule_count(rows.shape[1], self.memberships, self.rules)
        self.classes_, labels = np.unique(y, return_inverse=True)
        places = self._clusters(rows, self.rules) if self.rules else self._grid(rows)
        start = Anfis.untrained(rows, len(self.classes_), *places, self.shape, grid=not self.rules)
        signals, targets = start.signals(rows), wanted(labels, len(self.classes_))
        if self.trainer == "gd":
            stiffness = PRIOR_STRENGTH / len(rows)
            self.system_ = descend(start, signals, targets, self.epochs, stiffness, (), progress)
        else:
            self.system_ = search(
                start, signals, targets, self.trainer, self.random_state, progress
            )
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return self.system_.predict_proba(validate_data(self, X, reset=False, dtype=float))

    def predict(self, X: ArrayLike) -> np.ndarray:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]

    def _grid(self, rows: Floats) -> tuple[Floats, Floats]:
        low, high = np.quantile(rows, [0.05, 0.95], axis=0)
        half_step = np.where(high > low, high - low, 1) / (2 * max(1, self.memberships - 1))
        centres = np.linspace(low, high, self.memberships).T
        return centres, np.broadcast_to(half_step[:, None], centres.shape)

    def _clusters(self, rows: Floats, rules: int) -> tuple[Floats, Floats]:
        if rules > len(rows):
            raise InputError(f"{rules:,} rules need as many balanced records, not {len(rows):,}.")
        spread = np.where(rows.std(axis=0) > 0, rows.std(axis=0), 1)
        found = KMeans(rules, n_init=1, random_state=self.random_state).fit(rows / spread)
        centres = (found.cluster_centers_ * spread).T
        return centres, np.broadcast_to(spread[:, None], centres.shape)
