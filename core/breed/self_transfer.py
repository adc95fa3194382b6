"""The paper's method: seven classifiers on the CNN's own last activations."""

import base64
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import safetensors.numpy
from safetensors import SafetensorError
from sklearn.base import ClassifierMixin
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import BaggingClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from ..model_file import numbers
from ..units import Floats, Ints
from .boosting import CorrectiveBoost
from .sighting import Sighting
from .trained_cnn import TrainedCnn

SMALLEST_SIDE, LARGEST_SIDE = 32, 448


def fit_classifier(name: str, activations: Floats, labels: Ints) -> ClassifierMixin:
    classifiers = {
        **{f"{k}-nn": KNeighborsClassifier(min(k, len(labels))) for k in (1, 10, 100)},
        "lpboost": CorrectiveBoost("lp"),
        "totalboost": CorrectiveBoost("total"),
        "bagged-trees": BaggingClassifier(n_estimators=30, random_state=0),
        "svm": CalibratedClassifierCV(SVC(), cv=2, ensemble=False),
    }
    return make_pipeline(StandardScaler(), classifiers[name]).fit(activations, labels)


@dataclass(frozen=True)
class CnnHead:
    """Keeps its training activations, and refits the classifier from them: there is no pickle."""

    classes: list[str]
    network: TrainedCnn
    classifier: str
    activations: Floats
    labels: Ints

    @cached_property
    def _fitted(self) -> ClassifierMixin:
        return fit_classifier(self.classifier, self.activations, self.labels)

    def chances(self, sightings: list[Sighting]) -> Floats:
        activations = self.network.activations([sighting.photo for sighting in sightings])
        return np.asarray(self._fitted.predict_proba(activations))

    def focus(self, sighting: Sighting) -> Floats:
        return self.network.focus(sighting.photo)

    def saved(self) -> dict[str, Any]:
        weights = safetensors.numpy.save(self.network.weights)
        return {
            "classes": self.classes,
            "side": self.network.side,
            "cnn": base64.b64encode(weights).decode(),
            "classifier": self.classifier,
            "activations": self.activations,
            "labels": self.labels,
        }

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> Self:
        try:
            weights = safetensors.numpy.load(base64.b64decode(saved["cnn"]))
        except SafetensorError as error:
            raise ValueError("The CNN's weights cannot be read.") from error
        for array in weights.values():
            numbers(array)
        network = TrainedCnn(weights, int(np.clip(saved["side"], SMALLEST_SIDE, LARGEST_SIDE)))
        arrays = numbers(saved["activations"]), numbers(saved["labels"], 0).astype(int)
        return cls(list(map(str, saved["classes"])), network, saved["classifier"], *arrays)
