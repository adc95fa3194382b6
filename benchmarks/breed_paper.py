"""The paper's CNN and seven classifiers, under its protocols and by group, beside our default."""

import numpy as np
import pandas as pd
import safetensors.numpy
from sklearn import metrics
from sklearn.model_selection import StratifiedKFold, StratifiedShuffleSplit, train_test_split

from core.breed.cnn import train_cnn
from core.breed.public_set import with_sure_labels
from core.breed.self_transfer import fit_classifier
from core.breed.teaching import fit_heads, group_folds
from core.breed.trained_cnn import TrainedCnn
from core.commands.breed import CLASSIFIERS, CNN_EPOCHS, CNN_SIDE
from core.units import Floats

from .harness import cached, show
from .photo_set import public_photos

CLASSES = ["Kundi", "Mix", "Nili-Ravi"]
PROTOCOLS = {
    **{
        f"{n}/{100 - n}": StratifiedShuffleSplit(1, train_size=n / 100, random_state=0)
        for n in (50, 60, 70)
    },
    **{f"{n} folds": StratifiedKFold(n, shuffle=True, random_state=0) for n in (5, 10)},
}


def images(photos: pd.DataFrame) -> list:
    return [sighting.photo for sighting in photos["sighting"]]


def cnn_for(name: str, photos: pd.DataFrame) -> TrainedCnn:
    def train() -> bytes:
        network = train_cnn(
            images(photos), photos["target"].to_numpy(), side=CNN_SIDE, epochs=CNN_EPOCHS
        )
        return safetensors.numpy.save(network.weights)

    return TrainedCnn(safetensors.numpy.load(cached(f"cnn-{name}.safetensors", train)), CNN_SIDE)


def measures(actual: Floats, given: Floats) -> dict[str, str]:
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        actual, given, average="macro", zero_division=0
    )
    shares = {
        "Accuracy": np.mean(actual == given),
        "Precision": precision,
        "Sensitivity": recall,
        "F1": f1,
    }
    return {name: f"{value:.1%}" for name, value in shares.items()} | {
        "Kappa": f"{metrics.cohen_kappa_score(actual, given):.2f}"
    }


def the_papers_way(photos: pd.DataFrame) -> None:
    """One CNN; the classifiers' splits are drawn afterwards, mostly from photos it has seen."""
    seen, unseen = train_test_split(
        photos, train_size=0.7, stratify=photos["target"], random_state=0
    )
    network, labels = cnn_for("published", seen), photos["target"].to_numpy()
    activations = network.activations(images(photos))
    alone = np.mean(network.activations(images(unseen)).argmax(axis=1) == unseen["target"])
    rows = []
    for classifier in CLASSIFIERS:
        for protocol, splitter in PROTOCOLS.items():
            pairs = [
                (
                    labels[test],
                    fit_classifier(classifier, activations[train], labels[train]).predict(
                        activations[test]
                    ),
                )
                for train, test in splitter.split(activations, labels)
            ]
            rows.append(
                {"Classifier": classifier, "Protocol": protocol} | measures(*np.hstack(pairs))
            )
    show(f"The paper's way on all {len(photos)} photos; the CNN alone: {alone:.1%}", rows)


def default_guesses(train: pd.DataFrame, test: pd.DataFrame) -> Floats:
    return fit_heads(train).chances(list(test["sighting"])).argmax(axis=1)


def without_conflicts(photos: pd.DataFrame) -> None:
    parts = []
    for fold, (train, test) in enumerate(group_folds(photos)):
        network = cnn_for(f"group-{fold}", train)
        known, new = network.activations(images(train)), network.activations(images(test))
        guesses = {"Our default": default_guesses(train, test), "CNN alone": new.argmax(axis=1)}
        guesses |= {
            f"CNN + {name}": fit_classifier(name, known, train["target"].to_numpy()).predict(new)
            for name in CLASSIFIERS
        }
        guesses["Commonest class"] = train["target"].mode()[0]
        parts.append(pd.DataFrame(guesses, test.index))
    by_group = pd.concat(parts).loc[photos.index]
    rows = [
        {"Method": f"{name}, by group"} | measures(photos["target"], given)
        for name, given in by_group.items()
    ]
    pairs = [
        (photos["target"].iloc[test], default_guesses(photos.iloc[train], photos.iloc[test]))
        for seed in range(5)
        for train, test in StratifiedKFold(5, shuffle=True, random_state=seed).split(
            photos, photos["target"]
        )
    ]
    rows.append({"Method": "Our default, 5 random folds, 5 shuffles"} | measures(*np.hstack(pairs)))
    show(f"{len(photos)} photos without conflicts, everything refitted in each fold", rows)


def paper_photos() -> pd.DataFrame:
    photos = public_photos().query("field_photo")
    return photos.assign(target=photos["label"].map(CLASSES.index))


if __name__ == "__main__":
    field = paper_photos()
    the_papers_way(field)
    without_conflicts(with_sure_labels(field))
