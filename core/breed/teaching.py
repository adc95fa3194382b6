"""Trains breed models, and sets their thresholds on animals that they have not seen.

`photos` is a frame of `label`, `group` and `sighting`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedGroupKFold

from ..progress import Progress, part_of, silent
from ..units import Bools, Floats
from .likeness import Likeness
from .linear import LinearHead
from .model import DIMENSIONS, OTHER, BreedModel, Evidence, Head, breed_chances

FOLDS = 5
# The ridge penalty on a head's weights: one over scikit-learn's C.
PENALTY = 0.1
# How often all of the answers together must be right, and how often each one alone.
WANTED_PRECISION, LEAST_PRECISION = 0.8, 2 / 3
# However well a small test went, a breed is named only when it is likelier than not.
LEAST_SURE = 0.5
NEVER_SURE = 1.01
Fit = Callable[[pd.DataFrame, Progress], Head]


@dataclass(frozen=True)
class TrainedModel:
    """A model that learnt from every photo, and how its method did on unseen animals."""

    model: BreedModel
    confusion: pd.DataFrame
    """Photos of unseen animals: (true breed, likeliest breed)."""
    animals_right: int
    animals: int
    commonest: int
    """How many animals always answering the commonest breed gets right."""


def group_weights(photos: pd.DataFrame) -> Floats:
    """A burst of n photos counts as the square root of n: more than one, far less than n."""
    return photos.groupby(["group", "label"])["label"].transform("size").to_numpy() ** -0.5


def vectors_of(photos: pd.DataFrame) -> Floats:
    return np.array([sighting.vector for sighting in photos["sighting"]])


def fit_heads(photos: pd.DataFrame, progress: Progress = silent) -> LinearHead:
    vectors, style = vectors_of(photos), _field_style(photos)
    weights = pd.Series(group_weights(photos), photos.index)
    # Halfway to equal breeds, or one with few photos would be called by its neighbour's name.
    evened = weights / weights.groupby(photos["label"]).transform("sum") ** 0.5
    head = LinearHead.fit(
        vectors - np.outer(vectors @ style, style),
        list(photos["label"]),
        (evened * weights.sum() / evened.sum()).to_numpy(),
        PENALTY,
    )
    return replace(head, weights=(head.weights - np.outer(head.weights @ style, style)).round(5))


def _field_style(photos: pd.DataFrame) -> Floats:
    """The direction in which one breed's field photos differ from its web photos, or zeros.

    Heads are made blind to it, or any phone snapshot would look like a Pakistani breed.
    """
    for _, breed in photos.groupby("label"):
        if "field_photo" in breed and breed["field_photo"].nunique() == 2:
            web, field = (vectors_of(kind).mean(axis=0) for _, kind in breed.groupby("field_photo"))
            return (field - web) / np.linalg.norm(field - web)
    return np.zeros(DIMENSIONS)


def cnn_fit(classifier: str, side: int, epochs: int, seed: int = 0) -> Fit:
    def fit(photos: pd.DataFrame, progress: Progress) -> Head:
        from .cnn import train_cnn
        from .self_transfer import CnnHead

        labels, classes = pd.factorize(photos["label"], sort=True)
        images = [sighting.photo for sighting in photos["sighting"]]
        network = train_cnn(images, labels, side=side, epochs=epochs, seed=seed, progress=progress)
        return CnnHead(list(classes), network, classifier, network.activations(images), labels)

    return fit


def group_folds(photos: pd.DataFrame, seed: int = 0) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    count = min(FOLDS, photos.groupby("label")["group"].nunique().min())
    folds = StratifiedGroupKFold(max(2, count), shuffle=True, random_state=seed)
    for train, test in folds.split(photos, photos["label"], photos["group"]):
        yield photos.iloc[train], photos.iloc[test]


def sure_threshold(chance: Floats, right: Bools) -> float:
    """The lowest probability from which held-out answers were right often enough."""
    order = np.argsort(-chance)
    # One imagined mistake, so that a few lucky answers prove nothing.
    precision = right[order].cumsum() / (np.arange(len(order)) + 2)
    enough = chance[order][precision >= WANTED_PRECISION]
    return max(LEAST_SURE, float(enough[-1])) if len(enough) else NEVER_SURE


def sure_answers(guess: pd.Series, chance: pd.Series, right: pd.Series) -> tuple[float, list[str]]:
    """The threshold, and the answers that earn their place at it. The weakest goes first."""
    answers = sorted(set(guess))
    while answers:
        given = guess.isin(answers)
        sure_from = sure_threshold(chance[given].to_numpy(), right[given].to_numpy())
        # With no threshold yet, an answer is judged wherever it was likelier than not.
        tried = given & (chance >= (LEAST_SURE if sure_from == NEVER_SURE else sure_from))
        record = right[tried].groupby(guess).agg(["sum", "size"]).reindex(answers, fill_value=0)
        precision = record["sum"] / (record["size"] + 1)
        if sure_from < NEVER_SURE and precision.min() >= LEAST_PRECISION:
            return sure_from, answers
        answers.remove(precision.idxmin())
    return NEVER_SURE, []


def teach(
    photos: pd.DataFrame,
    name: str,
    fit: Fit = fit_heads,
    breeds: list[str] | None = None,
    seed: int = 0,
    progress: Progress = silent,
    observer: LinearHead | None = None,
) -> TrainedModel:
    """Labels outside `breeds` are learnt one by one, and answered as "other or mixed".

    With an `observer`, the model doubts any animal that is unlike these: see `Likeness`.
    """
    breeds = breeds or sorted(set(photos["label"]))
    truth = photos["label"].where(photos["label"].isin(breeds), OTHER)

    def likeness_of(taught: pd.DataFrame) -> Likeness | None:
        answers = list(truth[taught.index])
        return Likeness.fit(observer, list(taught["sighting"]), answers) if observer else None

    parts, familiar = [], pd.Series(True, photos.index)
    for fold, (train, test) in enumerate(group_folds(photos, seed)):
        step = part_of(progress, fold, FOLDS + 1, "Testing on unseen animals")
        step(0, "")
        chances = breed_chances(fit(train, step), list(test["sighting"]), breeds)
        parts.append(chances.set_axis(test.index))
        if likeness := likeness_of(train):
            guesses = zip(test["sighting"], chances.idxmax(axis=1), strict=True)
            familiar[test.index] = [likeness.holds([seen], guess) for seen, guess in guesses]
    held_out = pd.concat(parts).fillna(0).loc[photos.index]
    guess, chance = held_out.idxmax(axis=1), held_out.max(axis=1)
    right = guess == truth
    sure_from, proven = sure_answers(guess[familiar], chance[familiar], right[familiar])
    given = guess.where(familiar & (chance >= sure_from))
    evidence = {
        answer: Evidence(
            photos=len(of_answer),
            groups=of_answer["group"].nunique(),
            named=int((given == answer).sum()),
            right=int((given[right] == answer).sum()),
        )
        for answer, of_answer in photos.groupby(truth)
    }
    head = fit(photos, part_of(progress, FOLDS, FOLDS + 1, "Training on every photo"))
    by_animal = held_out.groupby([photos["group"], truth]).mean().idxmax(axis=1)
    actual = by_animal.index.get_level_values(1)
    confusion = pd.crosstab(truth, guess).reindex(columns=list(evidence), fill_value=0)
    model = BreedModel(name, head, evidence, sure_from, proven, likeness_of(photos))
    return TrainedModel(
        model,
        confusion,
        int((by_animal == actual).sum()),
        len(actual),
        int(actual.value_counts().max()),
    )
