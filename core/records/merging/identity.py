"""Which herd and which cow each row is about, across all of the files."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...units import Bools, Ints
from ..choices import Question
from ..timeline.runs import day_numbers, run_starts
from ..values.tags import tag_key

# Of the tags that two lots of rows share, those with a life that no one cow could have had.
OTHER_FARM_SHARE = 1 / 3
CORRECTION_DAYS, LACTATION_DAYS = 45, 300


class Evidence(NamedTuple):
    """What calving dates and lactation numbers say about the tags that two lots of rows share."""

    shared: int
    compared: int
    contradicted: int

    @property
    def other_cows(self) -> bool:
        return self.contradicted >= max(min(2, self.compared), OTHER_FARM_SHARE * self.compared, 1)


def identify(rows: pd.DataFrame, names: Sequence[str]) -> tuple[pd.DataFrame, list[str]]:
    """The rows with one spelling for each herd and cow, and notes on any file placed in a herd.

    `names` are the files' names. Raises a `Question` where only tags suggest a file's herd.
    """
    rows = rows.assign(herd=_respelled(rows, "herd"))
    notes: list[str] = []
    if rows["file"].nunique() > 1 and (rows["herd"] == "").any():
        rows = rows.assign(herd=_place_unnamed(rows, names, notes))
    return rows.assign(cow=_respelled(rows, "cow")), notes


def _keys(tags: pd.Series) -> tuple[Ints, bool]:
    """A number for each row's `tag_key`, and whether any has two spellings."""
    codes, keys = pd.factorize(np.array(list(map(tag_key, tags.cat.categories.tolist())), object))
    return codes[tags.cat.codes], len(keys) < len(codes)


def _respelled(rows: pd.DataFrame, field: str) -> pd.Series:
    """Of two spellings, the farm's own stays, then the one with its zeros, then the earlier."""
    tags = rows[field]
    key, varied = _keys(tags)
    if not varied:
        return tags
    within = rows["herd"].cat.codes.to_numpy(np.int64) if field == "cow" else 0
    zeros = np.array([len(tag) * tag.isdecimal() for tag in tags.cat.categories.tolist()])
    found = pd.DataFrame(
        {
            "who": within * (key.max() + 1) + key,
            "spelling": tags.cat.codes,
            "unsaved": ~rows["saved"],
            "fewer_zeros": -zeros[tags.cat.codes],
            **rows[["test_date", "file", "part", "scc"]],
        }
    )
    best = found.sort_values(["unsaved", "fewer_zeros", "test_date", "spelling"])
    spelling = found["who"].map(best.groupby("who")["spelling"].first())
    if field == "cow":
        # Two spellings with different counts in one file's list for one day are two cows.
        listed = found.groupby(["who", "file", "test_date", "part"], observed=True)
        apart = (listed[["spelling", "scc"]].nunique(dropna=False) > 1).all(axis=1)
        spelling = spelling.mask(
            found["who"].isin(apart[apart].index.get_level_values("who")), found["spelling"]
        )
    return pd.Series(pd.Categorical.from_codes(spelling, tags.cat.categories), rows.index)


def _place_unnamed(rows: pd.DataFrame, names: Sequence[str], notes: list[str]) -> pd.Series:
    lives = _Lives(rows)
    herd, file = rows["herd"], rows["file"].to_numpy()
    unnamed = (herd == "").to_numpy()
    for number, files in enumerate(_farms(lives, file, unnamed)):
        lot, name = unnamed & np.isin(file, files), names[files[0]]
        joins = _named_herd(lives, rows, lot, [names[f] for f in files])
        if joins:
            notes.append(f"{name} names no herd. Its cows are those of {joins}, so it was added.")
        elif number:
            joins = PurePath(name).stem
            notes.append(
                f"{name} has the same tags as another file, but their calving dates and lactation "
                f"numbers show that they are other cows. It is kept apart, as herd {joins}."
            )
        if joins:
            herd = herd.cat.set_categories(herd.cat.categories.union([joins])).mask(lot, joins)
    return herd


def _farms(lives: "_Lives", file: Ints, unnamed: Bools) -> list[list[int]]:
    """The files that name no herd, in lots that are each one farm's."""
    files = np.unique(file[unnamed]).tolist()
    if not any(found.other_cows for found in lives.compare(unnamed, file).values()):
        return [files]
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


def _named_herd(lives: "_Lives", rows: pd.DataFrame, lot: Bools, files: list[str]) -> str | None:
    """The named herd that holds these cows."""
    others = ~rows["file"].isin(rows.loc[lot, "file"]).to_numpy() & (rows["herd"] != "").to_numpy()
    cows = len(np.unique(lives.cow[lot]))
    likely: dict[str, Evidence] = {}
    for name in rows.loc[others & np.isin(lives.cow, lives.cow[lot]), "herd"].unique():
        herd = others & (rows["herd"] == name).to_numpy()
        found = lives.between(lot | herd, lot)
        fewer = min(cows, len(np.unique(lives.cow[herd])))
        if 2 * found.shared > fewer and not found.other_cows:
            likely[name] = found
    proven = [name for name, found in likely.items() if 2 * found.compared > found.shared]
    if len(proven) == 1:
        return proven[0]
    if not likely or rows.loc[lot, "saved"].any():
        return None
    options = {name: f"They are {name}'s cows" for name in proven or likely}
    question = Question(
        f"{files[0]} names no herd. Its tags are also in {' and '.join(options)}, but no calving "
        "dates or lactation numbers show which cows these are. Which herd is it?",
        "herd_name",
        options | {PurePath(files[0]).stem: "Another herd"},
    )
    question.files = files
    raise question


class _Lives:
    """All rows in order of tag and date, to compare each with the one before it."""

    def __init__(self, rows: pd.DataFrame) -> None:
        self.cow, self.day = _keys(rows["cow"])[0], day_numbers(rows["test_date"])
        self.calved = self.day - rows["dim"].to_numpy(float)
        self.parity = rows["parity"].to_numpy(float)
        order = np.lexsort((self.day, self.cow))
        self.order = order[~rows["date_estimated"].to_numpy()[order]]

    def between(self, among: Bools, side: Bools) -> Evidence:
        return self.compare(among, side.astype(int)).get(1, Evidence(0, 0, 0))

    def compare(self, among: Bools, lot: Ints) -> dict[int, Evidence]:
        """For each lot, its tags against the neighbouring rows of other lots."""
        order = self.order[among[self.order]]
        crossing = ~run_starts(self.cow[order])[1:] & (np.diff(lot[order]) != 0)
        one, two = order[:-1][crossing], order[1:][crossing]
        gap, shift = self.day[two] - self.day[one], np.abs(self.calved[two] - self.calved[one])
        rise = self.parity[two] - self.parity[one]
        not_calved = (self.calved[two] < self.day[one]) | (
            np.isnan(shift) & (gap < CORRECTION_DAYS)
        )
        contradicted = (
            (not_calved & ((shift > CORRECTION_DAYS) | (np.abs(rise) > 0)))
            | ((rise < 0) & (self.parity[two] > 1))
            | (rise > 1 + gap / LACTATION_DAYS)
        )
        pairs = pd.DataFrame(
            {"compared": ~(np.isnan(shift) & np.isnan(rise)), "contradicted": contradicted}
        )
        sides = [np.concatenate([values[one], values[two]]) for values in (lot, self.cow)]
        tags = pd.concat([pairs, pairs]).groupby(sides).any().groupby(level=0)
        totals = tags.sum().assign(shared=tags.size())
        return {number: Evidence(**row) for number, row in totals.to_dict("index").items()}
