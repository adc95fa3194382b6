"""The paper's eight measures of a model."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..units import Ints


@dataclass(frozen=True)
class Metrics:
    """All but accuracy and error rate are means over the three codes, each against the rest."""

    accuracy: float
    precision: float
    recall: float
    f1: float
    specificity: float
    error_rate: float
    type_1_error: float
    type_2_error: float

    @classmethod
    def of(cls, confusion: Ints) -> Self:
        """`confusion` is (vet's code, model's code)."""
        right, actual, given = np.diag(confusion), confusion.sum(axis=1), confusion.sum(axis=0)
        accuracy, recall = right.sum() / confusion.sum(), np.mean(right / actual)
        false_alarms = np.mean((given - right) / (confusion.sum() - actual))
        return cls(
            accuracy=accuracy,
            precision=np.mean(right / np.maximum(given, 1)),
            recall=recall,
            f1=np.mean(2 * right / (actual + given)),
            specificity=1 - false_alarms,
            error_rate=1 - accuracy,
            type_1_error=false_alarms,
            type_2_error=1 - recall,
        )
