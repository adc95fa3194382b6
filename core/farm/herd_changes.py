"""Renaming, merging and deleting herds in a farm's database."""

import json
import sqlite3
from dataclasses import replace

import pandas as pd

from ..errors import InputError
from ..records.values.tags import tag_key
from . import event_table, herds, parts
from .contents import Contents
from .farm import Farm, herd_tests
from .imports import delete_import, read_imports, write_import
from .undoing import replay_tests


def rename(database: sqlite3.Connection, farm: Farm, old: str, new: str) -> None:
    """Its files' names go on pointing to it. A blank name goes back to the first of them."""
    herd = farm.herd_called(old)
    wanted = tag_key(new or next(filter(None, herd.names_in_files), ""))
    for other in farm.roster:
        if other is not herd and wanted == tag_key(other.name):
            called = f"called “{other.name}”" if other.name else "without a name"
            raise InputError(f"There is already a herd {called}. If it is this one, merge them.")
        if other is not herd and wanted and wanted in map(tag_key, other.names_in_files):
            raise InputError(f"Files that say “{new}” are added to herd {other.name}.")
    herds.release_name(database, new)
    herds.give_name(database, herd.id, new)


def merge(database: sqlite3.Connection, contents: Contents, source: str, target: str) -> None:
    """The target keeps its name, its settings and its way of spelling each tag."""
    farm = contents.farm(database)
    gone, kept = farm.herd_called(source), farm.herd_called(target)
    if gone is kept:
        raise InputError("Pick two different herds to merge.")
    spelling = _spellings(farm, gone.name, kept.name)
    for added in read_imports(database):
        if gone.id in (change.herd for change in added.changes):
            rows = parts.read_tests(database, parts.import_part(added.number), contents.most_rows)
            moves, cows = rows["herd"] == gone.id, rows["cow"].astype(str)
            rows = rows.assign(
                herd=rows["herd"].astype(str).mask(moves, kept.id).astype("category"),
                cow=cows.mask(moves, cows.map(lambda tag: spelling.get(tag, tag))).astype(
                    "category"
                ),
            )
            changes = [
                replace(c, is_new_herd=c.is_new_herd and c.herd != gone.id) for c in added.changes
            ]
            moved = replace(added, changes=changes).with_herds_as({gone.id: kept.id})
            write_import(database, moved, rows)
    rows = farm.ledger.rows
    event_table.move(database, rows.index[rows["herd"] == gone.name].tolist(), kept.id)
    database.execute("UPDATE herd_names SET herd = ? WHERE herd = ?", [kept.id, gone.id])
    herds.give_name(database, kept.id, kept.name or gone.name)
    saved = farm.settings_of(gone.name).to_saved()
    inherited = {name: saved[name] for name in gone.settings if name not in kept.settings}
    herds.change_own_settings(database, kept.id, inherited)
    herds.drop_nameless(database)
    replay_tests(database, contents)


def _spellings(farm: Farm, source: str, target: str) -> dict[str, str]:
    if not {source, target} <= set(farm.herds):
        return {}
    own, other = (pd.Index(herd_tests(farm.tests, h)["cow"].unique()) for h in (source, target))
    usual = {tag_key(tag): tag for tag in other}
    return {tag: usual.get(tag_key(tag), tag) for tag in own.difference(other)}


def delete(database: sqlite3.Connection, contents: Contents, name: str) -> None:
    """For good: it leaves the uploads too, so that no undo brings it back."""
    id = contents.farm(database).herd_called(name).id
    for added in read_imports(database):
        rest = added.without_herd(id)
        if added.changes and not rest.changes:
            delete_import(database, added.number)
            event_table.drop_upload(database, added.number)
        elif rest != added:
            rows = parts.read_tests(database, parts.import_part(added.number), contents.most_rows)
            # Without its digests, so that the file can bring the herd back.
            write_import(database, replace(rest, digests=[]), rows[rows["herd"] != id])
    event_table.drop_herd(database, id)
    database.execute(
        "DELETE FROM settings WHERE name = 'open_herd' AND value = ?", [json.dumps(id)]
    )
    herds.drop_names(database, id)
    herds.drop_nameless(database)
    replay_tests(database, contents)
