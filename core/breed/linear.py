"""A logistic regression on the backbone's vectors, kept as plain arrays."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np

from ..model_file import numbers
from ..units import Floats
from .sighting import Sighting


@dataclass(frozen=True)
class LinearHead:
    classes: list[str]
    weights: Floats
    """(class, dimension)."""
    bias: Floats

    @classmethod
    def fit(cls, vectors: Floats, labels: Sequence[str], weights: Floats, penalty: float) -> Self:
        """`penalty` is one over scikit-learn's C, for standardised vectors of length about 1."""
        from sklearn.linear_model import LogisticRegression

        mean, spread = (
            vectors.mean(axis=0),
            (vectors.std(axis=0) + 1e-9) * np.sqrt(vectors.shape[1]),
        )
        fitted = LogisticRegression(C=1 / penalty, max_iter=500).fit(
            (vectors - mean) / spread, labels, weights
        )
        slopes, bias = fitted.coef_ / spread, fitted.intercept_ - fitted.coef_ @ (mean / spread)
        if len(fitted.classes_) == 2:
            slopes, bias = np.vstack([0 * slopes, slopes]), np.append(0, bias)
        return cls(
            list(map(str, fitted.classes_)), slopes.astype(float).round(5), bias.astype(float)
        )

    def chances(self, sightings: list[Sighting]) -> Floats:
        """(photo, class)."""
        scores = np.array([sighting.vector for sighting in sightings]) @ self.weights.T + self.bias
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def focus(self, sighting: Sighting) -> Floats:
        return sighting.attention

    def saved(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> Self:
        arrays = (numbers(saved[name], -1e12, 1e12) for name in ("weights", "bias"))
        return cls(list(map(str, saved["classes"])), *arrays)
