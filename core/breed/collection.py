"""A user's labelled photos: one folder per breed, and optionally one per animal inside it."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import PurePosixPath

import numpy as np
import pandas as pd
from PIL import Image

from ..errors import InputError
from ..progress import Progress, silent
from ..records.text.vocabulary import plain, squeezed
from .albums import Album
from .model import OTHER
from .sighting import Sighting
from .viewer import Viewer

FEWEST_ANIMALS = 3
# The cosine similarity from which two photos are taken for copies of one.
SAME_PHOTO = 0.97
NO_PIXELS = Image.new("RGB", (1, 1))
# A downloaded set comes split like this. Training makes its own split, by animal.
SPLITS = {"train", "training", "test", "testing", "val", "valid", "validation"}
SPELLINGS = {
    "niliravi": "Nili-Ravi",
    "neliravi": "Nili-Ravi",
    "khundi": "Kundi",
    "kundhi": "Kundi",
    "jaffrabadi": "Jaffarabadi",
    **dict.fromkeys(["mix", "mixed", "other", "otherormixed"], OTHER),
}


class Flaw(Enum):
    UNREADABLE = auto()
    NO_BREED = auto()
    DUPLICATE = auto()
    CONFLICTING_LABEL = auto()


@dataclass(frozen=True)
class LeftOut:
    file: str
    flaw: Flaw
    same_as: str = ""
    """The photo that it repeats."""
    error: str = ""
    """Why it could not be opened."""


@dataclass(frozen=True)
class Collection:
    photos: pd.DataFrame
    """`file`, `label`, `group` and `sighting` of each usable photo."""
    left_out: list[LeftOut]


def read_collection(
    album: Album,
    progress: Progress = silent,
    viewer: Viewer = Viewer(),  # noqa: B008
    keep_pixels: bool = False,
) -> Collection:
    """Heads need only a photo's vector, and the pixels of 2,000 photos take over a gigabyte."""
    listed = _labels([name for name, _ in album])
    _check_breeds(listed.dropna())
    sightings = [
        seen if keep_pixels or isinstance(seen, str) else replace(seen, photo=NO_PIXELS)
        for seen in viewer.look_through(album, progress)
    ]
    listed["sighting"] = pd.Series(sightings, dtype=object)
    left_out = {}
    for row, file, label, seen in listed[["file", "label", "sighting"]].itertuples():
        if pd.isna(label):
            left_out[row] = LeftOut(file, Flaw.NO_BREED)
        elif not isinstance(seen, Sighting):
            left_out[row] = LeftOut(file, Flaw.UNREADABLE, error=seen)
    usable = listed.drop(index=list(left_out))
    _check_breeds(usable)
    repeats, groups = _duplicates(usable)
    photos = usable.assign(group=groups).drop(index=list(repeats)).reset_index(drop=True)
    _check_breeds(photos)
    left_out |= repeats
    return Collection(photos, [left_out[row] for row in sorted(left_out)])


def _labels(files: list[str]) -> pd.DataFrame:
    folders = [
        [part for part in PurePosixPath(file).parts[:-1] if plain(part) not in SPLITS]
        for file in files
    ]
    # A zip often wraps everything in a folder of its own.
    while folders and all(folders) and len({parts[0] for parts in folders}) == 1:
        folders = [parts[1:] for parts in folders]
    spelt: dict[str, str] = {}
    labels = [
        SPELLINGS.get(squeezed(p[0])) or spelt.setdefault(p[0].casefold(), p[0]) if p else None
        for p in folders
    ]
    groups = [
        f"{label}/{parts[1]}" if parts[1:] else file
        for label, parts, file in zip(labels, folders, files, strict=True)
    ]
    return pd.DataFrame({"file": files, "label": labels, "group": groups})


def _duplicates(photos: pd.DataFrame) -> tuple[dict[int, LeftOut], np.ndarray]:
    """The photos to drop, by row, and groups in which animals that share a photo are one."""
    from scipy.sparse.csgraph import connected_components

    vectors = np.array([sighting.vector for sighting in photos["sighting"]])
    same = vectors @ vectors.T >= SAME_PHOTO
    label, group = (pd.factorize(photos[name])[0] for name in ("label", "group"))
    conflicts, repeats = same & (label[:, None] != label), np.tril(same, -1)
    files, left_out = photos["file"].tolist(), {}
    for pairs, flaw in ((repeats, Flaw.DUPLICATE), (conflicts, Flaw.CONFLICTING_LABEL)):
        for row in np.flatnonzero(pairs.any(axis=1)):
            left_out[photos.index[row]] = LeftOut(files[row], flaw, files[pairs[row].argmax()])
    linked = (same & ~conflicts) | (group[:, None] == group)
    return left_out, connected_components(linked)[1]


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
