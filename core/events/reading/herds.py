"""Which herd the rows of a file of events belong to."""

from collections.abc import Iterable

import pandas as pd

from ...records.choices import Question
from ...records.merging.herd_names import HerdNames
from ...records.merging.identity import MOST_HERDS_OFFERED
from ...records.values.reading import Reading
from ...records.values.tags import tag_key

Tags = dict[str, set[str]]
"""For each herd, the `tag_key` of each of its cows."""


def tags_by_herd(*tables: pd.DataFrame) -> Tags:
    found: Tags = {}
    for table in tables:
        for herd, cows in table.groupby("herd", observed=True)["cow"]:
            found.setdefault(str(herd), set()).update(map(tag_key, cows.unique().tolist()))
    return found


def in_their_herds(
    events: pd.DataFrame, reading: Reading, herds: Tags, names: HerdNames
) -> pd.DataFrame:
    """One file's events. Raises a `Question` if it names no herd, and several could be meant."""
    known = {tag_key(herd): herd for herd in herds}

    def herd_called(name: str) -> str:
        herd = names.herd_of(name, reading.choices)
        return known.get(tag_key(herd), herd)

    moves = {name: herd_called(name) for name in events["herd"].unique() if name}
    if len(unnamed := events.loc[events["herd"] == "", "cow"]):
        given = reading.choices.herd_name
        moves[""] = (
            _unnamed_herd(unnamed, reading.table.name, herds, list(moves.values()))
            if given is None
            else herd_called(given)
        )
    return events.assign(herd=events["herd"].map(moves).astype(str))


def _unnamed_herd(cows: pd.Series, file: str, herds: Tags, beside: list[str]) -> str:
    if (found := _herd_with(cows, herds)) is not None:
        return found
    if beside:
        return beside[0] if len(beside) == 1 and "" not in herds else ""
    if len(herds) <= 1:
        return next(iter(herds), "")
    question = Question(
        f"{file} names no herd, and its tags do not single one out. Which herd is it?",
        "herd_name",
        {herd: f"Add it to {herd or 'my herd'}" for herd in likeliest(cows, herds)},
    )
    question.files = [file]
    raise question


def likeliest(cows: Iterable[str], herds: Tags) -> list[str]:
    """The herds to offer, those with most of these tags first."""
    tags = set(map(tag_key, cows))
    return sorted(herds, key=lambda herd: -len(tags & herds[herd]))[:MOST_HERDS_OFFERED]


def _herd_with(cows: Iterable[str], herds: Tags) -> str | None:
    """The one herd that has most of these tags, if no other has half as many or one of its own."""
    tags = set(map(tag_key, cows))
    shared = sorted(((tags & own, herd) for herd, own in herds.items()), key=lambda p: -len(p[0]))
    if not shared or not shared[0][0]:
        return None
    (most, herd), *others = shared
    alone = all(some <= most and 2 * len(some) < len(most) for some, _ in others)
    return herd if alone and 2 * len(most) >= min(len(tags), len(herds[herd])) else None
