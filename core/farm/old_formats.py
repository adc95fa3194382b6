"""Moves the herds and events of a version 2 farm into the tables of version 3.

Version 2 knew a herd by its name alone. That name becomes its id, so its tests stay as they are.
"""

import json
import sqlite3

import pandas as pd
import pyarrow as pa

from ..events.doses import product_keys
from ..events.kinds import EventKind
from ..events.ledger import Action, new_rows, source_of
from ..events.log import OCCASION
from ..events.rows import checked_events, no_events, respelled
from ..records.layout.events import is_layout_of_events
from ..records.timeline.checked import empty_table
from ..records.values.tags import tag_key
from . import event_table, herds, parts
from .imports import Import, read_imports
from .parquet import read_parquet

EVENTS = "events/"


def move_into_ledger(database: sqlite3.Connection, most_rows: int) -> None:
    saved, imports = parts.digests(database), read_imports(database)
    has_tests = parts.TESTS in saved
    tests = parts.read_tests(database, parts.TESTS, most_rows) if has_tests else empty_table()

    def events(part: str) -> pd.DataFrame:
        if EVENTS + part not in saved:
            return no_events()
        rows = read_parquet(parts.read_part(database, EVENTS + part), most_rows, _type_of)
        if rows is None or event_table.count(database) + len(rows) > 2 * most_rows:
            raise parts.TooLargeError(most_rows)
        return respelled(checked_events(rows), tests)

    for added in imports:
        _move_upload(database, added, events(parts.import_part(added.number)))
    typed, deleted = events("typed"), events("deleted")
    imported = event_table.read_after(database, 0) if len(deleted) else deleted
    event_table.append(database, _own_rows(typed, deleted, imported).assign(entered=pd.NaT))

    named = {herd for (herd,) in database.execute("SELECT id FROM herds")}
    others = [herd for (herd,) in database.execute("SELECT DISTINCT herd FROM events")]
    for herd in sorted({*tests["herd"].cat.categories, *others} - named):
        herds.give_name(database, herds.start_herd(database, herd), herd)
    _move_settings(database)
    database.execute("DELETE FROM parts WHERE name LIKE 'events/%'")


def _type_of(column: str) -> pa.DataType:
    dated = pa.timestamp("ms") if "date" in column else pa.string()
    return pa.float64() if column == "grade" else dated


def _move_upload(database: sqlite3.Connection, added: Import, events: pd.DataFrame) -> None:
    rows = new_rows(events, events["herd"], source_of(added.files))
    entered = pd.Timestamp(added.added_at).tz_convert(None)
    event_table.append(database, rows.assign(entered=entered))
    event_table.note_upload(database, added.number, rows["id"])
    for herd in dict.fromkeys([*(change.herd for change in added.changes), *events["herd"]]):
        herds.give_name(database, herds.start_herd(database, herd), herd, added.number)
    if len(events) or not added.changes or any(map(is_layout_of_events, added.answers)):
        database.execute("UPDATE imports SET to_add_again = files WHERE number = ?", [added.number])


def _own_rows(typed: pd.DataFrame, deleted: pd.DataFrame, imported: pd.DataFrame) -> pd.DataFrame:
    """A correction was kept as a deletion, and a typed event of the same cow, day and kind."""
    rows, deletions = new_rows(typed, "typed " + typed["herd"]), []
    for label in deleted.index:
        old = deleted.loc[[label]]
        ids = dict.fromkeys([*_hidden_by(old, imported), *new_rows(old, old["herd"])["id"]])
        same = _same(rows, old, [name for name in OCCASION if name != "quarter"])
        if same.any():
            rows.loc[same, "supersedes"] = (rows["supersedes"] + " " + " ".join(ids)).str.strip()
        else:
            deletions.append(new_rows(old, old["herd"], action=Action.DELETION, supersedes=ids))
    return pd.concat([rows, *deletions])


def _hidden_by(old: pd.DataFrame, imported: pd.DataFrame) -> list[str]:
    """Version 2 also hid a later, longer milk date. That stands again."""
    rows, (event,) = imported[_same(imported, old, OCCASION)], old.itertuples()
    product = product_keys(rows).isin(["", *product_keys(old)])
    organism = (rows["event"] != EventKind.CULTURE) | rows["result"].isin(["", event.result])
    no_longer = rows["milk_ok_date"].isna() | (rows["milk_ok_date"] <= event.milk_ok_date)
    return list(rows.loc[product & organism & no_longer, "id"])


def _same(rows: pd.DataFrame, one: pd.DataFrame, columns: list[str]) -> pd.Series:
    others = (rows[name] == one[name].item() for name in columns if name != "cow")
    spellings = [tag for tag in rows["cow"].unique() if tag_key(tag) == tag_key(one["cow"].item())]
    return pd.concat([rows["cow"].isin(spellings), *others], axis=1).all(axis=1)


def _move_settings(database: sqlite3.Connection) -> None:
    """These two were kept by herd already. The others become the farm's defaults."""
    known = {herd for (herd,) in database.execute("SELECT id FROM herds")}
    moved = database.execute(
        "DELETE FROM settings WHERE name IN ('species', 'ticks') RETURNING name, value"
    ).fetchall()
    for name, by_herd in moved:
        for herd, value in json.loads(by_herd).items():
            if herd in known:
                herds.change_own_settings(database, herd, {name: value})
