"""The default breed method on unseen groups, with heads and thresholds refitted in each fold."""

from itertools import product

import pandas as pd

from core.breed.model import BreedModel, Gate, shipped_gate
from core.breed.public_set import (
    BREEDS,
    TYPES,
    UNUSABLE,
    train_breeds,
    train_gate,
    with_sure_labels,
)
from core.breed.teaching import group_folds, teach
from core.breed.verdict import Kind, judge
from core.report.breed import verdict_table

from .harness import show
from .photo_set import public_photos

SEEDS = 3
UNLISTED = ["Swamp type", "Mediterranean type"]
TAUGHT_PAIRS = [("Murrah", "Jaffarabadi"), ("Nili-Ravi", "Banni"), ("Jaffarabadi", "Banni")]


def judged(photos: pd.DataFrame, model: BreedModel, gate: Gate) -> pd.DataFrame:
    verdicts = verdict_table(("", judge([seen], model, gate)) for seen in photos["sighting"])
    found = photos.assign(**{name: verdicts[name].to_numpy() for name in ("verdict", "breed")})
    return found.assign(
        named=found["verdict"] == Kind.BREED,
        answered=found["verdict"].isin([Kind.BREED, Kind.OTHER_OR_MIXED]),
        refused=found["verdict"] == Kind.NOT_BUFFALO,
        right=found["breed"] == found["label"].replace(TYPES),
    )


def share(holds: pd.Series, repeats: int = SEEDS) -> str:
    return f"{holds.mean():.1%} of {len(holds) / repeats:,.0f}"


def shipped_method(photos: pd.DataFrame) -> None:
    found = pd.concat(
        [
            judged(test, train_breeds(train).model, train_gate(train))
            for seed in range(SEEDS)
            for train, test in group_folds(photos, seed)
        ],
        ignore_index=True,
    )
    clean, others = with_sure_labels(found), found[~found["buffalo"]]
    listed = clean[clean["label"].isin(BREEDS)]
    raw = found[found["label"].isin(BREEDS) & ~found["conflict"]]
    typed = clean[clean["answered"] & ~clean["named"]]
    figures = {
        "Buffalo of the five breeds, named": listed["named"],
        "Right, of those": listed.loc[listed["named"], "right"],
        "Swamp and Mediterranean types given a breed": clean.query("label in @UNLISTED")["named"],
        "Right, of every breed named to any buffalo": clean.loc[clean["named"], "right"],
        "Right, of those called a type, or other or mixed": typed["right"],
        "Buffalo refused": found.loc[found["buffalo"] & found["usable"], "refused"],
        "Other photos refused": others["refused"],
        "Other photos given a breed": others["named"],
        "With our exclusions put back: named": raw["named"],
        "With our exclusions put back: right": raw.loc[raw["named"], "right"],
    }
    show(
        f"Five folds by group, {SEEDS} shuffles",
        [{"Photos": name, "Share": share(holds)} for name, holds in figures.items()],
    )
    called = clean["breed"].where(clean["answered"], "no answer")
    table = pd.crosstab(clean["label"], called, normalize="index").map("{:.0%}".format)
    table.insert(0, "Groups", clean.groupby("label")["group"].nunique())
    table.insert(0, "Photos", clean.groupby("label").size() // SEEDS)
    show("What each label is called", table.reset_index().to_dict("records"))


def taught_models(photos: pd.DataFrame) -> None:
    """Taught two breeds, and shown all. The observer learns from other animals than these."""
    photos, parts = with_sure_labels(photos), []
    for seed in range(SEEDS):
        groups = photos["group"].drop_duplicates().sample(frac=1, random_state=seed)
        public, own, new = (photos[photos["group"].isin(groups[n::3])] for n in range(3))
        observer = train_breeds(public).model.head
        shown = new[new["label"].isin([*BREEDS, *TYPES])]
        for pair, checked in product(TAUGHT_PAIRS, (False, True)):
            taught = own[own["label"].isin(pair)]
            model = teach(taught, "", observer=observer if checked else None).model
            found = judged(shown, model, shipped_gate())
            parts.append(found.assign(checked=checked, taught=found["label"].isin(pair)))
    rows = [
        {
            "Likeness is checked": str(checked),
            "Taught breeds named": f"{found.query('taught')['named'].mean():.0%}",
            "Right, of those": f"{found.query('taught and named')['right'].mean():.0%}",
            "Other breeds named": f"{found.query('not taught')['named'].mean():.0%}",
        }
        for checked, found in pd.concat(parts).groupby("checked")
    ]
    show("A model taught two breeds", rows)


if __name__ == "__main__":
    usable = public_photos().query(f"label != {UNUSABLE!r}")
    taught_models(usable)
    shipped_method(usable)
