"""Whether an animal is like those that a model was taught.

A head must share its probability among the breeds that it knows, so it can be 90% sure of an
animal of none of them. The shipped head has seen more kinds. Its view of a new animal is compared
with its view of the taught ones, which works whatever their folders were called.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..model_file import numbers
from ..units import Floats
from .linear import LinearHead
from .sighting import Sighting

# This share of a breed's own photos is within its reach.
SHARE_WITHIN = 0.85
# A few photos from one yard are closer together than their breed is. Distances run from 0 to 2.
LEAST_REACH = 0.25


@dataclass(frozen=True)
class Likeness:
    observer: LinearHead
    """Kept in the file, so that a later release's shipped head changes no answer."""
    typical: dict[str, Floats]
    """The observer's mean view of each answer's photos."""
    reach: dict[str, float]

    @classmethod
    def fit(cls, observer: LinearHead, sightings: list[Sighting], answers: Sequence[str]) -> Self:
        views, typical, reach = _views(observer, sightings), {}, {}
        for answer in sorted(set(answers)):
            own = views[np.array(answers) == answer]
            typical[answer] = own.mean(axis=0)
            distances = ((own - typical[answer]) ** 2).sum(axis=1)
            reach[answer] = max(LEAST_REACH, float(np.quantile(distances, SHARE_WITHIN)))
        return cls(observer, typical, reach)

    def holds(self, sightings: list[Sighting], answer: str) -> bool:
        """For the photos of one animal."""
        view = _views(self.observer, sightings).mean(axis=0)
        return bool(((view - self.typical[answer]) ** 2).sum() <= self.reach[answer])

    def saved(self) -> dict[str, Any]:
        return vars(self) | {"observer": self.observer.saved()}

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> Self:
        return cls(
            LinearHead.from_saved(saved["observer"]),
            {answer: numbers(view, 0, 1) for answer, view in saved["typical"].items()},
            {answer: float(numbers(reach, 0, 2)) for answer, reach in saved["reach"].items()},
        )


def _views(observer: LinearHead, sightings: list[Sighting]) -> Floats:
    """Square roots of probabilities, between which the distance is Hellinger's."""
    return np.sqrt(observer.chances(sightings))
