"""Which herd some events belong to, where they or the tests leave it unnamed."""

from collections.abc import Iterable

import pandas as pd

from ..choices import Question
from ..merging.identity import MOST_HERDS_OFFERED
from ..values.reading import Reading
from ..values.tags import tag_key

Tags = dict[str, set[str]]
"""For each herd, the `tag_key` of each of its cows."""


def tags_by_herd(*tables: pd.DataFrame) -> Tags:
    found: Tags = {}
    for table in tables:
        for herd, cows in table.groupby("herd", observed=True)["cow"]:
            found.setdefault(str(herd), set()).update(map(tag_key, cows.unique().tolist()))
    return found


def herd_with(cows: Iterable[str], herds: Tags) -> str | None:
    """The one herd that has most of these tags, if no other has half as many of them."""
    tags = set(map(tag_key, cows))
    shared = sorted(((len(tags & own), herd) for herd, own in herds.items()), reverse=True)
    (most, herd), (second, _), *_ = [*shared, (0, ""), (0, "")]
    clear = most > 2 * second and 2 * most >= min(len(tags), len(herds[herd]))
    return herd if clear else None


def in_their_herds(events: pd.DataFrame, reading: Reading, herds: Tags) -> pd.DataFrame:
    """One file's events. Raises a `Question` if it names no herd, and several could be meant."""
    known = {tag_key(herd): herd for herd in herds}
    named = [herd for herd in events["herd"].unique() if herd]
    moves = {herd: known.get(tag_key(herd), herd) for herd in named}
    if len(named) == 1 and moves[named[0]] not in herds and herd_with(events["cow"], herds) == "":
        moves[named[0]] = ""
        reading.notes.append(f"The cows of herd {named[0]} are those of your unnamed herd.")
    if len(unnamed := events.loc[events["herd"] == "", "cow"]):
        moves[""] = _unnamed_herd(unnamed, reading, herds, list(moves.values()))
    return events.assign(herd=events["herd"].map(moves).astype(str))


def _unnamed_herd(cows: pd.Series, reading: Reading, herds: Tags, beside: list[str]) -> str:
    choices, name = reading.choices, reading.table.name
    if choices.herd_name is not None:
        return next(
            (h for h in herds if tag_key(h) == tag_key(choices.herd_name)), choices.herd_name
        )
    if (found := herd_with(cows, herds)) is not None:
        return found
    if beside:
        return beside[0] if len(beside) == 1 and "" not in herds else ""
    if len(herds) <= 1:
        return next(iter(herds), "")
    question = Question(
        f"{name} names no herd, and its tags do not single one out. Which herd is it?",
        "herd_name",
        {herd: f"Add it to {herd or 'my herd'}" for herd in list(herds)[:MOST_HERDS_OFFERED]},
    )
    question.files = [name]
    raise question


def herds_now_tested(events: pd.DataFrame, tests: pd.DataFrame) -> dict[str, str]:
    """For each herd that had only events, the herd of tests that has turned out to be it."""
    tested = {tag_key(herd): herd for herd in tests["herd"].cat.categories}
    untested = events[~events["herd"].isin(tested.values())]
    tags, moves = tags_by_herd(tests) if len(untested) else {}, {}
    for herd, cows in untested.groupby("herd")["cow"]:
        by_tags = herd_with(cows.unique(), tags)
        if tag_key(herd) in tested:
            moves[herd] = tested[tag_key(herd)]
        elif by_tags is not None and "" in (herd, by_tags):
            moves[herd] = by_tags
    return moves
