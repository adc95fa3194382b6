"""From probabilities to a verdict."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

import numpy as np

from .model import NOT_BREEDS, BreedModel, Gate
from .sighting import Sighting


class Kind(StrEnum):
    BREED = "breed"
    OTHER_OR_MIXED = "other_or_mixed"
    UNSURE = "unsure"
    NOT_BUFFALO = "not_buffalo"
    UNREADABLE = "unreadable"


class Doubt(Enum):
    SPECIES = auto()
    UNPROVEN = auto()
    """The likeliest answer was never right often enough, so no photo could earn it."""
    UNLIKE_TAUGHT = auto()
    LOW_CHANCE = auto()


@dataclass(frozen=True)
class Verdict:
    kind: Kind
    likeliest: dict[str, float] = field(default_factory=dict)
    """Up to three answers and their probabilities, the likeliest first."""
    photos_used: int = 0
    doubt: Doubt | None = None


def judge(sightings: list[Sighting], model: BreedModel, gate: Gate) -> Verdict:
    """One verdict for one animal's photos, leaving out any that show no buffalo."""
    buffalo = gate.buffalo_chance(sightings)
    passed = buffalo >= gate.refuse_below
    if not passed.any():
        return Verdict(Kind.NOT_BUFFALO)
    used = [sighting for sighting, kept in zip(sightings, passed, strict=True) if kept]
    # The mean, not the product: photos of one animal share their mistakes.
    likeliest = model.chances(used).mean().nlargest(3)
    answer = likeliest.index[0]
    doubts = {
        Doubt.SPECIES: np.median(buffalo[passed]) < gate.name_from,
        Doubt.UNPROVEN: answer not in model.proven,
        Doubt.UNLIKE_TAUGHT: model.likeness and not model.likeness.holds(used, answer),
        Doubt.LOW_CHANCE: likeliest.iloc[0] < model.sure_from,
    }
    doubt = next((doubt for doubt, holds in doubts.items() if holds), None)
    sure = Kind.OTHER_OR_MIXED if answer in NOT_BREEDS else Kind.BREED
    return Verdict(Kind.UNSURE if doubt else sure, likeliest.to_dict(), len(used), doubt)
