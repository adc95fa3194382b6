"""Breed models, the not-a-buffalo check that stands before all of them, and their files."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol, Self, cast

import numpy as np
import pandas as pd
from PIL import Image

from ..assets import MODELS
from ..model_file import numbers, read_model, require, write_model
from ..units import Floats
from .likeness import Likeness
from .linear import LinearHead
from .sighting import Sighting

OTHER = "other or mixed"
# A photo cannot tell the Toda of the Nilgiri hills from the far commoner swamp buffalo.
SWAMP, MEDITERRANEAN = "swamp type or Toda", "Mediterranean type"
NOT_BREEDS = (OTHER, SWAMP, MEDITERRANEAN)
BUFFALO = "water buffalo"
DIMENSIONS = 1536
# With fewer independent animals than this behind it, a breed is marked experimental.
SOLID_GROUPS = 15


class Head(Protocol):
    @property
    def classes(self) -> list[str]: ...

    def chances(self, sightings: list[Sighting]) -> Floats: ...

    def focus(self, sighting: Sighting) -> Floats: ...

    def saved(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Evidence:
    """What stands behind one breed. `right` of `named` is from photos that were held out."""

    photos: int
    groups: int
    named: int
    right: int

    @property
    def experimental(self) -> bool:
        return self.groups < SOLID_GROUPS


def breed_chances(head: Head, sightings: list[Sighting], breeds: list[str]) -> pd.DataFrame:
    """(photo, breed). The head's other classes add up to `OTHER`."""
    names = np.array([name if name in breeds else OTHER for name in head.classes])
    return pd.DataFrame(head.chances(sightings).T).groupby(names).sum().T


@dataclass(frozen=True)
class BreedModel:
    name: str
    head: Head
    evidence: dict[str, Evidence]
    """For each answer that the model can give."""
    sure_from: float
    """The probability below which it says "not sure"."""
    proven: list[str]
    """The answers that were right often enough to be given at all."""
    likeness: Likeness | None = None
    """Only a user's own model has one."""

    def chances(self, sightings: list[Sighting]) -> pd.DataFrame:
        return breed_chances(self.head, sightings, list(self.evidence))

    def to_file(self) -> bytes:
        parts = {
            "head": self.head.saved(),
            "evidence": {name: vars(facts) for name, facts in self.evidence.items()},
            "likeness": self.likeness and self.likeness.saved(),
        }
        return write_model("breed", vars(self) | parts)

    @classmethod
    def from_file(cls, data: bytes) -> Self:
        return read_model(data, "breed", cls._build)

    @classmethod
    def _build(cls, saved: dict[str, Any]) -> Self:
        head: Head
        if "cnn" in saved["head"]:
            from .self_transfer import CnnHead

            head = CnnHead.from_saved(saved["head"])
        else:
            head = LinearHead.from_saved(saved["head"])
        evidence = {
            name: Evidence(**{k: int(numbers(v, 0)) for k, v in facts.items()})
            for name, facts in saved["evidence"].items()
        }
        sure_from, proven = (
            float(numbers(saved["sure_from"], 0, 2)),
            list(map(str, saved["proven"])),
        )
        likeness = Likeness.from_saved(saved["likeness"]) if saved["likeness"] else None
        model = cls(str(saved["name"]), head, evidence, sure_from, proven, likeness)
        blank = Sighting(Image.new("RGB", (64, 64)), np.zeros(DIMENSIONS), np.ones((1, 1)))
        require(np.isfinite(head.chances([blank])).all(), "The model gives no probabilities.")
        require(set(model.chances([blank])) == set(evidence), "The lists of breeds differ.")
        if likeness:
            for name in evidence:
                likeness.holds([blank], name)
        return model


@dataclass(frozen=True)
class Gate:
    """Is it a water buffalo at all? Naming a breed takes more certainty than not refusing."""

    head: LinearHead
    refuse_below: float
    name_from: float

    def buffalo_chance(self, sightings: list[Sighting]) -> Floats:
        return self.head.chances(sightings)[:, self.head.classes.index(BUFFALO)]

    def to_file(self) -> bytes:
        return write_model("breed", vars(self) | {"head": self.head.saved()})


@cache
def shipped_gate() -> Gate:
    def build(saved: dict[str, Any]) -> Gate:
        return Gate(LinearHead.from_saved(saved["head"]), saved["refuse_below"], saved["name_from"])

    return read_model((MODELS / "breed-gate.json").read_bytes(), "breed", build)


def shipped_observer() -> LinearHead:
    """The default model's head, against which a user's own model learns its `Likeness`."""
    return cast(LinearHead, shipped_breed_model().head)


@cache
def shipped_breed_model(method: str = "heads") -> BreedModel:
    """`method` is "heads", the default, or "cnn", the paper's."""
    return BreedModel.from_file((MODELS / f"breed-{method}.json").read_bytes())
