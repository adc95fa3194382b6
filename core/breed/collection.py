"""A user's labelled photos: one folder per breed, and optionally one per animal inside it."""

from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np
import pandas as pd

from ..errors import InputError
from ..progress import Progress, silent
from ..records.text.vocabulary import words_of
from .albums import Album, look_through
from .model import OTHER
from .sighting import Sighting

FEWEST_ANIMALS = 3
# The cosine similarity from which two photos are taken for copies of one.
SAME_PHOTO = 0.97
SPELLINGS = {
    "niliravi": "Nili-Ravi",
    "neliravi": "Nili-Ravi",
    "khundi": "Kundi",
    "kundhi": "Kundi",
    "jaffrabadi": "Jaffarabadi",
    **dict.fromkeys(["mix", "mixed", "other", "otherormixed"], OTHER),
}


@dataclass(frozen=True)
class Collection:
    photos: pd.DataFrame
    """`file`, `label`, `group` and `sighting` of each usable photo."""
    notes: pd.DataFrame
    """`file` and `note` for each one that was left out."""


def read_collection(album: Album, progress: Progress = silent) -> Collection:
    listed = _labels([name for name, _ in album])
    _check_breeds(listed.dropna())
    listed["sighting"] = pd.Series(look_through(album, progress), dtype=object)
    notes = listed["sighting"].map(lambda seen: "" if isinstance(seen, Sighting) else seen)
    notes = notes.mask(listed["label"].isna(), "It is not in a breed's folder.")
    usable = listed[notes == ""]
    _check_breeds(usable)
    repeats, groups = _duplicates(usable)
    notes = notes.mask(notes == "", repeats)
    photos = usable.assign(group=groups)[repeats == ""].reset_index(drop=True)
    _check_breeds(photos)
    return Collection(photos, listed[["file"]].assign(note=notes)[notes != ""])


def _labels(files: list[str]) -> pd.DataFrame:
    folders = [PurePosixPath(file).parts[:-1] for file in files]
    # A zip often wraps everything in a folder of its own.
    while folders and all(folders) and len({parts[0] for parts in folders}) == 1:
        folders = [parts[1:] for parts in folders]
    return pd.DataFrame(
        {
            "file": files,
            "label": [SPELLINGS.get("".join(words_of(p[0])), p[0]) if p else None for p in folders],
            "group": ["/".join(p[:2]) if p[1:] else f for p, f in zip(folders, files, strict=True)],
        }
    )


def _duplicates(photos: pd.DataFrame) -> tuple[pd.Series, np.ndarray]:
    """A note on each photo to drop, and groups in which animals that share a photo are one."""
    from scipy.sparse.csgraph import connected_components

    vectors = np.array([sighting.vector for sighting in photos["sighting"]])
    same = vectors @ vectors.T >= SAME_PHOTO
    label, group = (pd.factorize(photos[name])[0] for name in ("label", "group"))
    conflicts, repeats = same & (label[:, None] != label), np.tril(same, -1)
    notes = np.full(len(photos), "", dtype=object)
    for pairs, note in (
        (repeats, "Duplicate of"),
        (conflicts, "Conflicting label: the same photo as"),
    ):
        for row in np.flatnonzero(pairs.any(axis=1)):
            notes[row] = f"{note} {photos['file'].iloc[pairs[row].argmax()]}."
    linked = (same & ~conflicts) | (group[:, None] == group)
    return pd.Series(notes, photos.index), connected_components(linked)[1]


def _check_breeds(photos: pd.DataFrame) -> None:
    animals = photos.groupby("label")["group"].nunique()
    if len(animals) < 2:
        raise InputError(
            "Training needs usable photos of at least two breeds, each in its own folder."
        )
    if animals.min() < FEWEST_ANIMALS:
        raise InputError(
            f"Each breed needs photos of at least {FEWEST_ANIMALS} different animals, and "
            f"{animals.idxmin()} has {animals.min()}."
        )
