"""The default breed method on unseen groups, with heads and thresholds refitted in each fold."""

import pandas as pd

from core.breed.public_set import BREEDS, UNUSABLE, train_gate, with_sure_labels
from core.breed.teaching import group_folds, teach
from core.breed.verdict import Kind, judge
from core.report.breed import verdict_table

from .harness import show
from .photo_set import public_photos

SEEDS = 3


def held_out(photos: pd.DataFrame, seed: int) -> pd.DataFrame:
    parts = []
    for train, test in group_folds(photos, seed):
        gate, model = train_gate(train), teach(with_sure_labels(train), "", breeds=BREEDS).model
        verdicts = verdict_table(("", judge([seen], model, gate)) for seen in test["sighting"])
        finest = model.head.chances(list(test["sighting"])).argmax(axis=1)
        answers = {name: verdicts[name].to_numpy() for name in ("verdict", "breed")}
        parts.append(test.assign(**answers, finest=[model.head.classes[i] for i in finest]))
    return pd.concat(parts)


def share(holds: pd.Series) -> str:
    return f"{holds.mean():.1%} of {len(holds) / SEEDS:,.0f}"


def main() -> None:
    photos = public_photos().query(f"label != {UNUSABLE!r}")
    found = pd.concat([held_out(photos, seed) for seed in range(SEEDS)], ignore_index=True)
    found = found.assign(
        named=found["verdict"] == Kind.BREED,
        refused=found["verdict"] == Kind.NOT_BUFFALO,
        right=found["breed"] == found["label"],
    )
    clean, others = with_sure_labels(found), found[~found["buffalo"]]
    raw = found[found["buffalo"] & ~found["conflict"]]
    field = clean[clean["field_photo"] & (clean["label"] != "Kundi")]
    figures = {
        "Buffalo given a breed": clean["named"],
        "Right, of those": clean.loc[clean["named"], "right"],
        "Buffalo refused": found.loc[found["buffalo"] & found["usable"], "refused"],
        "Other photos refused": others["refused"],
        "Other photos given a breed": others["named"],
        "Other field photos named Kundi": field["named"] & (field["breed"] == "Kundi"),
        "Other field photos with Kundi likeliest": field["breed"] == "Kundi",
        "With our exclusions put back: given a breed": raw["named"],
        "With our exclusions put back: right": raw.loc[raw["named"], "right"],
    }
    show(
        f"Five folds by group, {SEEDS} shuffles",
        [{"Photos": name, "Share": share(holds)} for name, holds in figures.items()],
    )
    show(
        "By label",
        [
            {
                "Label": label,
                "Photos": len(rows) // SEEDS,
                "Groups": rows["group"].nunique(),
                "Recall": f"{(rows['finest'] == label).mean():.0%}",
            }
            for label, rows in clean.groupby("label")
        ],
    )
    show(
        "Refusals",
        [
            {"Photos": label, "Refused": share(rows["refused"])}
            for label, rows in others.groupby("label")
        ],
    )


if __name__ == "__main__":
    main()
