"""From probabilities to a verdict."""

from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from .model import OTHER, BreedModel, Gate
from .sighting import Sighting


class Kind(StrEnum):
    BREED = "breed"
    OTHER_OR_MIXED = "other_or_mixed"
    UNSURE = "unsure"
    NOT_BUFFALO = "not_buffalo"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Verdict:
    kind: Kind
    likeliest: dict[str, float] = field(default_factory=dict)
    """Up to three breeds and their probabilities, the likeliest first."""
    photos_used: int = 0
    doubts_species: bool = False


def judge(sightings: list[Sighting], model: BreedModel, gate: Gate) -> Verdict:
    """One verdict for one animal's photos, leaving out any that show no buffalo."""
    buffalo = gate.buffalo_chance(sightings)
    passed = buffalo >= gate.refuse_below
    if not passed.any():
        return Verdict(Kind.NOT_BUFFALO)
    # The mean, not the product: photos of one animal share their mistakes.
    chances = model.chances([s for s, used in zip(sightings, passed, strict=True) if used]).mean()
    likeliest = chances.nlargest(3)
    doubts_species = bool(np.median(buffalo[passed]) < gate.name_from)
    if doubts_species or likeliest.iloc[0] < model.sure_from:
        kind = Kind.UNSURE
    else:
        kind = Kind.OTHER_OR_MIXED if likeliest.index[0] == OTHER else Kind.BREED
    return Verdict(kind, likeliest.to_dict(), int(passed.sum()), doubts_species)
