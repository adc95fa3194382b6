"""Takes an upload out of a farm's database, with the herds and names that came with it."""

import sqlite3
from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

from ..errors import InputError
from ..events.ledger import TYPED, superseded_by
from ..events.reading.herds import tags_by_herd
from ..records.values.tags import tag_key
from . import event_table, herds, parts
from .contents import Contents
from .farm import Farm
from .imports import delete_import, read_imports, replayed, with_herds_as


class Orphans(NamedTuple):
    """Events that were typed under a herd, or for cows, that only the upload had brought."""

    events: pd.DataFrame
    options: list[str]
    """The herds that they could belong to. The first leaves them as they are."""


class WhoseEventsError(InputError):
    """An undo needs to be told whose some events are."""

    def __init__(self, orphans: Mapping[str, Orphans]) -> None:
        super().__init__("Events were recorded since that upload. Say which herd they belong to.")
        self.orphans = orphans
        """By the herd that they are in."""


def undo_upload(
    database: sqlite3.Connection, contents: Contents, number: int, owners: Mapping[str, str] | None
) -> None:
    """`owners` answers a `WhoseEventsError`. With None, all that was typed stays where it is."""
    before = contents.farm(database)
    upload = next((added for added in before.imports if added.number == number), None)
    if upload is None:
        return
    touched = [before.herd_called(change.herd) for change in upload.changes]
    delete_import(database, number)
    event_table.drop_upload(database, number)
    database.execute("DELETE FROM herd_names WHERE upload = ?", [number])
    supplied = {change.herd for added in read_imports(database) for change in added.changes}
    rows = before.ledger.rows[before.ledger.rows["source"] == TYPED]
    earlier = set(rows.loc[rows.index <= upload.last_event, "herd"])
    emptied = [h for h in touched if h.id not in supplied and h.name not in earlier]
    # For now they keep their names, so that the farm can be read.
    named = {herd.id for herd in herds.read_herds(database)}
    for herd in touched:
        if herd in emptied or herd.id not in named:
            herds.give_name(database, herd.id, herd.name)
    if any(change.has_tests for change in upload.changes):
        replay_tests(database, contents)

    after, since = contents.farm(database), rows[rows.index > upload.last_event]
    gone = [herd.id for herd in emptied]
    found = {h.name: _orphans(h, since, before, after, gone) for h in touched if len(since)}
    found = {name: orphans for name, orphans in found.items() if len(orphans.events)}
    answers = {name: (owners or {}).get(name, own.options[0]) for name, own in found.items()}
    asked = {name: own for name, own in found.items() if own.options[1:]}
    if owners is not None and any(owners.get(n) not in own.options for n, own in asked.items()):
        standing = before.ledger.standing.index
        raise WhoseEventsError(
            {
                n: o._replace(events=o.events[o.events.index.isin(standing)])
                for n, o in asked.items()
            }
        )
    for name, owner in answers.items():
        if owner not in after.all_herds:
            herds.give_name(database, id := herds.start_herd(database), owner)
        else:
            id = after.herd_called(owner).id
        event_table.move(database, found[name].events.index.tolist(), id)
    for herd in emptied:
        stays = herd.name in answers.values() or (owners is None and herd.name in set(rows["herd"]))
        if not stays:
            event_table.drop_herd(database, herd.id)
            herds.drop_names(database, herd.id)
    contents.forget()


def _orphans(
    herd: herds.Herd, typed: pd.DataFrame, before: Farm, after: Farm, gone: list[str]
) -> Orphans:
    """`typed` are the rows since the upload, and `gone` the ids of the herds that it started."""
    own, name = typed[typed["herd"] == herd.name], after.name_of(herd.id) or ""
    others = [other.name for other in after.roster if other.id not in (*gone, herd.id)]
    if herd.id not in gone:
        if name == herd.name:
            lost = _tags(before, herd.name, own) - _tags(after, name, own)
            own = own[own["cow"].map(tag_key).isin(lost)]
        own = _without_corrections(own, after.ledger.rows)
    if not own.index.isin(before.ledger.standing.index).any():
        own = own.iloc[:0]
    return Orphans(own, list(dict.fromkeys([name, *others, herd.name])))


def _tags(farm: Farm, herd: str, but_for: pd.DataFrame) -> set[str]:
    return tags_by_herd(farm.tests, farm.ledger.rows.drop(but_for.index)).get(herd, set())


def _without_corrections(rows: pd.DataFrame, ledger: pd.DataFrame) -> pd.DataFrame:
    """A change to an event that stays in its herd stays there too."""
    while True:
        staying = superseded_by(rows) & set(ledger.loc[~ledger.index.isin(rows.index), "id"])
        if not staying:
            return rows
        rows = rows[[staying.isdisjoint(ids.split()) for ids in rows["supersedes"]]]


def replay_tests(database: sqlite3.Connection, contents: Contents) -> None:
    """Put the tests together again from the uploads."""
    names = {herd.id: herd.name for herd in herds.read_herds(database)}
    uploads = (
        parts.read_tests(database, parts.import_part(added.number), contents.most_rows)
        for added in read_imports(database)
    )
    with parts.as_damage():
        tests = replayed(with_herds_as(rows, names) for rows in uploads)
    contents.write_tests(database, tests, {name: id for id, name in names.items()})
