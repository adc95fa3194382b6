"""A farm's database as a `Farm`, inside somebody else's transaction.

The database knows a herd by its id, and a `Farm`'s tables know it by its name.
"""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, get_args

import pandas as pd

from ..events.ledger import Ledger
from ..events.rows import respelled
from ..model_file import Kind
from ..records.timeline.checked import checked_table, empty_table
from . import event_table, parts
from .farm import Farm
from .herds import read_herds
from .imports import read_imports, with_herds_as
from .parquet import to_parquet
from .settings import Settings

_TABLES = ("imports", "herd_names", "herds", "settings")
_NO_TESTS = empty_table()


class _Tests(NamedTuple):
    digest: str | None
    names: Mapping[str, str]
    table: pd.DataFrame


@dataclass(frozen=True)
class _State:
    """All that a farm is read from."""

    digests: Mapping[str, str]
    tables: Mapping[str, list[tuple[object, ...]]]
    last_event: tuple[int, str]


class Contents:
    """Keeps what it last read, so that whatever has not changed is the same object as before."""

    def __init__(self, most_rows: int) -> None:
        self.most_rows = most_rows
        self._last: tuple[_State | None, Farm] = (None, Farm())
        self._tests = _Tests(None, {}, _NO_TESTS)

    def farm(self, database: sqlite3.Connection) -> Farm:
        state = _State(
            parts.digests(database),
            {name: database.execute(f"SELECT * FROM {name}").fetchall() for name in _TABLES},
            event_table.mark_of(database),
        )
        before, farm = self._last
        if state != before:
            with parts.as_damage():
                farm = self._read(database, state, before, farm)
            self._last = state, farm
        return farm

    def forget(self) -> None:
        """For after rows of the ledger have been moved or removed."""
        self._last = (None, Farm())

    def _read(
        self, database: sqlite3.Connection, state: _State, before: _State | None, old: Farm
    ) -> Farm:
        roster = read_herds(database)
        names = {herd.id: herd.name for herd in roster}
        tests = self._read_tests(database, state.digests.get(parts.TESTS), names)
        known = old.ledger if before and _has_only_grown(database, before, state) else Ledger()
        if any(names.get(herd.id) != herd.name for herd in old.roster):
            known = Ledger()
        ledger = self._ledger(database, known, names, tests, respell=tests is not old.tests)
        models = {
            kind: old.models[kind]
            if before and before.digests.get(name) == state.digests[name]
            else parts.read_part(database, name)
            for kind in get_args(Kind)
            if (name := parts.model_part(kind)) in state.digests
        }
        imports = [added.with_herds_as(names) for added in read_imports(database)]
        settings = read_settings(database)
        return Farm(tests, settings, models, imports, None, ledger.log, ledger, roster)

    def _read_tests(
        self, database: sqlite3.Connection, digest: str | None, names: Mapping[str, str]
    ) -> pd.DataFrame:
        known = self._tests
        if digest is None:
            return _NO_TESTS
        if known.digest != digest or not known.names.items() <= names.items():
            rows = parts.read_tests(database, parts.TESTS, self.most_rows)
            own = {id: names[id] for id in rows["herd"].cat.categories}
            table = checked_table(with_herds_as(rows, own)).reset_index(drop=True)
            known = self._tests = _Tests(digest, own, table)
        return known.table

    def _ledger(
        self,
        database: sqlite3.Connection,
        known: Ledger,
        names: Mapping[str, str],
        tests: pd.DataFrame,
        respell: bool,
    ) -> Ledger:
        if event_table.count(database) > self.most_rows:
            raise parts.TooLargeError(self.most_rows)
        rows = event_table.read_after(database, int(known.rows.index[-1]) if len(known.rows) else 0)
        if rows.empty and not respell:
            return known
        herds = rows["herd"].map({id: names[id] for id in rows["herd"].unique()}).astype(str)
        return Ledger(respelled(pd.concat([known.rows, rows.assign(herd=herds)]), tests))

    def write_tests(
        self, database: sqlite3.Connection, tests: pd.DataFrame, ids: Mapping[str, str]
    ) -> None:
        """A checked table, and the id for each of its herds."""
        if len(tests) > self.most_rows:
            raise parts.TooLargeError(self.most_rows)
        if tests.empty:
            parts.delete_part(database, parts.TESTS)
            return
        digest = parts.write_part(database, parts.TESTS, to_parquet(with_herds_as(tests, ids)))
        names = {ids[name]: name for name in tests["herd"].cat.categories}
        self._tests = _Tests(digest, names, tests.reset_index(drop=True))


def _has_only_grown(database: sqlite3.Connection, before: _State, now: _State) -> bool:
    """Rows leave the ledger, or move, only when an upload or a herd's name leaves too."""
    kept = (now.tables[t][: len(before.tables[t])] == before.tables[t] for t in _TABLES[:2])
    return all(kept) and event_table.mark_of(database, before.last_event[0]) == before.last_event


def read_settings(database: sqlite3.Connection) -> Settings:
    with parts.as_damage():
        saved = database.execute("SELECT name, value FROM settings")
        return Settings.from_saved({name: json.loads(value) for name, value in saved})


def write_settings(database: sqlite3.Connection, saved: Mapping[str, object]) -> None:
    """Only those that she sets are kept, so that any other follows a later release's default."""
    rows = [(name, json.dumps(value)) for name, value in saved.items()]
    database.executemany("REPLACE INTO settings VALUES (?, ?)", rows)
