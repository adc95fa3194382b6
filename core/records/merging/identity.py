"""Which herd and which cow each row is about, across all of the files."""

from collections.abc import Mapping, Sequence
from itertools import chain, count
from pathlib import PurePath

import numpy as np
import pandas as pd

from ...units import Bools, Ints
from ..choices import Question
from ..values.tags import tag_key
from .lives import Evidence, Lives
from .spelling import respelled, tag_numbers

MOST_HERDS_OFFERED = 12


def identify(rows: pd.DataFrame, names: Sequence[str]) -> tuple[pd.DataFrame, list[str]]:
    """The rows with one spelling for each herd and cow, and notes on any file placed in a herd.

    `names` are the files' names. Raises a `Question` where only tags suggest a file's herd.
    """
    rows, cows = (
        rows.assign(herd=respelled(rows, "herd", tag_numbers(rows["herd"]))),
        tag_numbers(rows["cow"]),
    )
    notes: list[str] = []
    if rows["file"].nunique() > 1 and (rows["herd"] == "").any():
        rows = rows.assign(herd=_place_unnamed(rows, Lives(rows, cows), names, notes))
    return rows.assign(cow=respelled(rows, "cow", cows)), notes


def _place_unnamed(
    rows: pd.DataFrame, lives: Lives, names: Sequence[str], notes: list[str]
) -> pd.Series:
    herd, file = rows["herd"], rows["file"].to_numpy()
    unplaced = ((herd == "") & ~rows["placed"]).to_numpy()
    taken = set(herd[~unplaced].unique())
    moves: list[tuple[Bools, str | None]] = []
    for files in _farms(lives, file, unplaced):
        lot, name = unplaced & np.isin(file, files), names[files[0]]
        found = _compare(lives, rows, lot, ~unplaced & ~np.isin(file, files))
        joins = _herd_to_join(found, rows, lot, [names[f] for f in files], _new_name(name, taken))
        if joins:
            notes.append(f"{name} names no herd. Its cows are those of {joins}, so it was added.")
        elif joins is None and (joins := _new_name(name, taken)):
            notes.append(
                f"{name} has the same tags as another herd, but their calving dates and lactation "
                f"numbers show that they are other cows. It is kept apart, as herd {joins}."
            )
        taken.add(joins or "")
        moves.append((lot, joins))
    # The farm's own herd takes its name from the first file that gives one.
    unnamed = (herd == "").to_numpy() & rows["saved"].to_numpy()
    new_names = ~herd.isin([*herd[rows["saved"]].unique(), ""]).to_numpy()
    if unnamed.any() and len(proven := _proven(_compare(lives, rows, unnamed, new_names))) == 1:
        moves = [(unnamed, proven[0]), *((lot, name or proven[0]) for lot, name in moves)]
    for lot, joins in moves:
        if joins:
            herd = herd.cat.set_categories(herd.cat.categories.union([joins])).mask(lot, joins)
    return herd


def _new_name(file: str, taken: set[str]) -> str:
    """No name while that tells the herd apart, then its file's."""
    stem, keys = PurePath(file).stem, set(map(tag_key, taken))
    names = chain(["", stem], (f"{stem} {number}" for number in count(2)))
    return next(name for name in names if tag_key(name) not in keys)


def _farms(lives: Lives, file: Ints, unnamed: Bools) -> list[list[int]]:
    """The files that name no herd, in lots that are each one farm's."""
    files = np.unique(file[unnamed]).tolist()
    if not any(found.other_cows for found in lives.compare(unnamed, file).values()):
        return [files] if files else []
    farms: list[list[int]] = []
    for number in files:
        for farm in farms:
            both = unnamed & np.isin(file, [*farm, number])
            if not lives.between(both, file == number).other_cows:
                farm.append(number)
                break
        else:
            farms.append([number])
    return farms


def _compare(lives: Lives, rows: pd.DataFrame, lot: Bools, others: Bools) -> dict[str, Evidence]:
    """The lot against each herd among `others` with which it shares most of its tags."""
    cows, found = len(np.unique(lives.cow[lot])), {}
    for name in rows.loc[others & np.isin(lives.cow, lives.cow[lot]), "herd"].unique():
        herd = others & (rows["herd"] == name).to_numpy()
        evidence = lives.between(lot | herd, lot)
        if 2 * evidence.shared > min(cows, len(np.unique(lives.cow[herd]))):
            found[name] = evidence
    return found


def _proven(found: Mapping[str, Evidence]) -> list[str]:
    return [name for name, e in found.items() if 2 * e.compared > e.shared and not e.other_cows]


def _herd_to_join(
    found: Mapping[str, Evidence], rows: pd.DataFrame, lot: Bools, files: list[str], spare_name: str
) -> str | None:
    """None for a herd of its own. Asks unless the evidence or the usual herd settles it."""
    proven = _proven(found)
    likely = proven or [name for name, evidence in found.items() if not evidence.other_cows]
    usual = [name for name in rows.loc[lot, "usual_herd"].unique() if name in likely]
    if len(proven) == 1 or len(usual) == 1:
        return (usual or likely)[0]
    if likely:
        doubt = "Only its tags, and no calving dates or lactation numbers, suggest a herd"
    elif rows["saved"].any():
        doubt = (
            "Its calving dates or lactation numbers disagree with those of your cows"
            if found
            else "Few of its cows, if any, are in your farm"
        )
        likely = list(found or rows.loc[rows["saved"], "herd"].unique()[:MOST_HERDS_OFFERED])
    else:
        return None
    question = Question(
        f"{files[0]} names no herd. {doubt}. Which herd is it?",
        "herd_name",
        {name: f"Add it to {name or 'my herd'}" for name in likely}
        | {spare_name or PurePath(files[0]).stem: "It is another herd"},
    )
    question.files = files
    raise question
