"""Trains the shipped models on the public photo set."""

from pathlib import Path

import numpy as np
import pandas as pd

from ..assets import ASSETS
from ..errors import InputError
from ..progress import Progress, silent
from .linear import LinearHead
from .model import BUFFALO, MEDITERRANEAN, SWAMP, Gate
from .teaching import TrainedModel, group_folds, group_weights, teach, vectors_of

BREEDS = ["Nili-Ravi", "Kundi", "Murrah", "Jaffarabadi", "Banni"]
TYPES = {"Swamp type": SWAMP, "Toda": SWAMP, "Mediterranean type": MEDITERRANEAN}
# These folders hold many animals of other breeds, so a head that learns them doubts those too.
NOISY = ["Mehsana", "Surti", "Bhadawari"]
PAPER_BREEDS = ["Nili-Ravi", "Kundi"]
# Its folder holds cattle, camels, slides and other breeds.
UNUSABLE = "Nagpuri"
GATE_PENALTY = 0.1
# Shares of held-out photos: buffalo that may be refused, and others that may get as far as a name.
BUFFALO_REFUSED, OTHERS_NAMEABLE = 0.015, 0.005


def list_photos(folder: Path) -> pd.DataFrame:
    """photos.csv, with `buffalo`, `conflict` and `usable`."""
    try:
        photos = pd.read_csv(folder / "photos.csv")
    except OSError as error:
        raise InputError(f"{folder} has no photos.csv.") from error
    excluded = pd.read_csv(ASSETS / "breed" / "exclusions.csv", comment="#")["file"]
    return photos.assign(
        buffalo=~photos["file"].str.startswith("not-buffalo/"),
        conflict=photos["same_photo_other_label"] | photos["similar_photo_other_label"],
        usable=~photos["file"].isin(excluded) & (photos["label"] != UNUSABLE),
    )


def with_sure_labels(photos: pd.DataFrame) -> pd.DataFrame:
    return photos[photos["buffalo"] & photos["usable"] & ~photos["conflict"]]


def train_breeds(photos: pd.DataFrame, seed: int = 0, progress: Progress = silent) -> TrainedModel:
    photos = with_sure_labels(photos[~photos["label"].isin(NOISY)])
    photos = photos.assign(label=photos["label"].replace(TYPES))
    answers = [*BREEDS, *TYPES.values()]
    return teach(photos, "breed model", breeds=answers, seed=seed, progress=progress)


def train_gate(photos: pd.DataFrame, seed: int = 0) -> Gate:
    """A photo with two breed labels is still a buffalo, so conflicts count here."""
    photos = photos[photos["usable"]]
    photos = photos.assign(label=photos["label"].mask(photos["buffalo"], BUFFALO))

    def fit(train: pd.DataFrame) -> LinearHead:
        return LinearHead.fit(
            vectors_of(train), list(train["label"]), group_weights(train), GATE_PENALTY
        )

    chance = pd.concat(
        pd.Series(Gate(fit(train), 0, 0).buffalo_chance(list(test["sighting"])), test.index)
        for train, test in group_folds(photos, seed)
    )
    refuse_below = float(np.quantile(chance[photos["buffalo"]], BUFFALO_REFUSED))
    name_from = float(np.quantile(chance[~photos["buffalo"]], 1 - OTHERS_NAMEABLE))
    return Gate(fit(photos), refuse_below, max(refuse_below, name_from))
