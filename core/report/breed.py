"""Breed verdicts and training results in words, and the verdicts' CSV."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..breed.collection import Flaw, LeftOut
from ..breed.model import BreedModel
from ..breed.verdict import Kind, Verdict
from ..units import counted

if TYPE_CHECKING:
    from ..breed.teaching import TrainedModel

COLUMNS = ["file", "verdict", "breed", "probability", "second", "third"]
VERDICTS = {
    Kind.BREED: "Breed named",
    Kind.OTHER_OR_MIXED: "Another kind",
    Kind.UNSURE: "Not sure",
    Kind.NOT_BUFFALO: "Not a water buffalo",
    Kind.UNREADABLE: "Unreadable",
}
FLAWS = {
    Flaw.UNREADABLE: "{error}",
    Flaw.NO_BREED: "It is not in a breed's folder.",
    Flaw.DUPLICATE: "Duplicate of {same_as}.",
    Flaw.CONFLICTING_LABEL: "Conflicting label: the same photo as {same_as}.",
}


def verdict_table(verdicts: Iterable[tuple[str, Verdict]]) -> pd.DataFrame:
    rows = []
    for file, verdict in verdicts:
        breed, second, third = [*verdict.likeliest, "", "", ""][:3]
        chance = round(verdict.likeliest.get(breed, np.nan), 3)
        rows.append([file, verdict.kind.value, breed, chance, second, third])
    return pd.DataFrame(rows, columns=COLUMNS)


def with_mark(breed: str, model: BreedModel) -> str:
    return f"{breed} (experimental)" if breed and model.evidence[breed].experimental else breed


def evidence_in_words(breed: str, model: BreedModel) -> str:
    facts = model.evidence[breed]
    tested = f"On unseen animals this answer was right {facts.right} times of {facts.named}."
    return (
        f"{breed[:1].upper()}{breed[1:]} rests on {counted(facts.photos, 'photo')} of about "
        f"{counted(facts.groups, 'animal')}. "
        + (tested if facts.named else "It was never sure of this answer on unseen animals.")
        + ("" if breed in model.proven else " So it is only ever offered as a guess.")
    )


def why_left_out(photo: LeftOut) -> str:
    return FLAWS[photo.flaw].format(error=photo.error, same_as=photo.same_as)


def training_summary(trained: "TrainedModel") -> str:
    return (
        f"Right on {trained.animals_right:,} of {trained.animals:,} animals that it had not seen "
        f"({trained.animals_right / trained.animals:.0%}). Always answering the commonest breed is "
        f"right on {trained.commonest:,}."
    )
