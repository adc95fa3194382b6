"""Reads and writes the rows of a farm's database, inside somebody else's transaction."""

import datetime
import hashlib
import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, fields
from typing import Any, get_args

import pandas as pd

from ..errors import InputError
from ..model_file import Kind
from ..records.choices import Choices
from ..records.events.log import no_events
from ..records.timeline.checked import checked_table, empty_table
from .event_parts import EventParts
from .farm import Farm
from .imports import HerdChange, Import
from .parquet import events_from_parquet, events_to_parquet, from_parquet, to_parquet
from .settings import Settings

TESTS, EVENTS = "tests", "events/"
IMPORTED, TYPED, DELETED = EVENT_PARTS = tuple(EVENTS + part.name for part in fields(EventParts))
_NO_TESTS = empty_table()
_MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError)


class TooLargeError(InputError):
    """A sound farm that is past this server's limits."""


def import_part(number: int) -> str:
    return f"import/{number}"


def import_events_part(number: int) -> str:
    return EVENTS + import_part(number)


def model_part(kind: Kind) -> str:
    return f"model/{kind}"


@contextmanager
def _as_damage() -> Iterator[None]:
    """Whatever was saved and cannot be understood, the file is to blame."""
    try:
        yield
    except TooLargeError:
        raise
    except _MISSHAPEN as error:
        raise sqlite3.DatabaseError(str(error)) from error


class Contents:
    """Keeps what it last read, so that an unchanged farm is the same object as before."""

    def __init__(self, most_rows: int) -> None:
        self.most_rows = most_rows
        self._last: tuple[object, Farm] = (None, Farm())
        self._parts: dict[str, tuple[str, Any]] = {}
        self._events: tuple[object, EventParts, pd.DataFrame] | None = None

    def farm(self, database: sqlite3.Connection) -> Farm:
        parts = _digests(database)
        settings = database.execute("SELECT name, value FROM settings").fetchall()
        imports = database.execute("SELECT * FROM imports ORDER BY number").fetchall()
        state, farm = self._last
        if state == (parts, settings, imports):
            return farm
        self._parts = {
            name: kept for name, kept in self._parts.items() if parts.get(name) == kept[0]
        }
        with _as_damage():
            farm = Farm(
                self._tests(database, parts),
                read_settings(database),
                {
                    kind: self._kept(database, model_part(kind), parts)
                    for kind in get_args(Kind)
                    if model_part(kind) in parts
                },
                [_import(*row) for row in imports],
                events=self._kept_events(database, parts)[1],
            )
        self._last = (parts, settings, imports), farm
        return farm

    def _tests(self, database: sqlite3.Connection, parts: Mapping[str, str]) -> pd.DataFrame:
        return self._kept(database, TESTS, parts) if TESTS in parts else _NO_TESTS

    def event_parts(self, database: sqlite3.Connection) -> EventParts:
        return self._kept_events(database, _digests(database))[0]

    def _kept_events(
        self, database: sqlite3.Connection, parts: Mapping[str, str]
    ) -> tuple[EventParts, pd.DataFrame]:
        """The parts, spelled as the tests are, and their log."""
        state = [parts.get(name) for name in (TESTS, *EVENT_PARTS)]
        if self._events is None or self._events[0] != state:
            saved = (
                self._kept(database, n, parts) if n in parts else no_events() for n in EVENT_PARTS
            )
            spelled = EventParts(*saved).spelled_as(self._tests(database, parts))
            self._events = state, spelled, spelled.log()
        return self._events[1:]

    def _kept(self, database: sqlite3.Connection, name: str, parts: Mapping[str, str]) -> Any:  # noqa: ANN401
        kept = self._parts.get(name)
        if kept is None or kept[0] != parts[name]:
            if name == TESTS:
                value = checked_table(self.rows(database, name)).reset_index(drop=True)
            else:
                value = (
                    self.rows(database, name) if name in EVENT_PARTS else read_part(database, name)
                )
            kept = self._parts[name] = parts[name], value
        return kept[1]

    def rows(self, database: sqlite3.Connection, name: str) -> pd.DataFrame:
        """A part that holds tests or events."""
        read = events_from_parquet if name.startswith(EVENTS) else from_parquet
        with _as_damage():
            rows = read(read_part(database, name), self.most_rows)
        if rows is None:
            raise too_many_rows(self.most_rows)
        return rows

    def write_tests(self, database: sqlite3.Connection, tests: pd.DataFrame) -> None:
        if tests.empty:
            delete_part(database, TESTS)
        else:
            self._parts[TESTS] = write_part(database, TESTS, to_parquet(tests)), tests

    def write_events(self, database: sqlite3.Connection, name: str, events: pd.DataFrame) -> None:
        if len(events) > self.most_rows:
            raise too_many_rows(self.most_rows)
        if events.empty:
            delete_part(database, name)
            return
        digest = write_part(database, name, events_to_parquet(events))
        if name in EVENT_PARTS:
            self._parts[name] = digest, events


def _digests(database: sqlite3.Connection) -> dict[str, str]:
    return dict(database.execute("SELECT name, sha256 FROM parts"))


def parts_with_events(database: sqlite3.Connection) -> list[str]:
    return [name for name in _digests(database) if name.startswith(EVENTS)]


def too_many_rows(most_rows: int) -> InputError:
    return TooLargeError(f"This would take the farm past the limit of {most_rows:,} rows.")


def read_part(database: sqlite3.Connection, name: str) -> bytes:
    with _as_damage():
        ((digest, content),) = database.execute(
            "SELECT sha256, content FROM parts WHERE name = ?", [name]
        )
        if hashlib.sha256(content).hexdigest() != digest:
            raise ValueError("checksum")
    return bytes(content)


def write_part(database: sqlite3.Connection, name: str, content: bytes) -> str:
    digest = hashlib.sha256(content).hexdigest()
    database.execute("REPLACE INTO parts VALUES (?, ?, ?)", [name, digest, content])
    return digest


def delete_part(database: sqlite3.Connection, name: str) -> None:
    database.execute("DELETE FROM parts WHERE name = ?", [name])


def write_import(database: sqlite3.Connection, added: Import, rows: pd.DataFrame) -> int:
    """Returns its number, which is a new one if `added.number` is 0."""
    lists = [added.files, added.digests, list(map(asdict, added.changes))]
    answers = {layout: choices.to_saved() for layout, choices in added.answers.items()}
    ((number,),) = database.execute(
        "REPLACE INTO imports VALUES (?, ?, ?, ?, ?, ?) RETURNING number",
        [added.number or None, added.added_at.isoformat(), *map(json.dumps, [*lists, answers])],
    )
    write_part(database, import_part(number), to_parquet(rows))
    return int(number)


def delete_import(database: sqlite3.Connection, number: int) -> None:
    database.execute("DELETE FROM imports WHERE number = ?", [number])
    delete_part(database, import_part(number))
    delete_part(database, import_events_part(number))


def read_settings(database: sqlite3.Connection) -> Settings:
    with _as_damage():
        saved = database.execute("SELECT name, value FROM settings")
        return Settings.from_saved({name: json.loads(value) for name, value in saved})


def write_settings(database: sqlite3.Connection, old: Settings, new: Settings) -> None:
    """Only those that differ, so that one she never set follows a later release's default."""
    before, saved = old.to_saved(), new.to_saved()
    rows = [(name, json.dumps(value)) for name, value in saved.items() if value != before[name]]
    database.executemany("REPLACE INTO settings VALUES (?, ?)", rows)


def _import(number: int, added_at: str, *texts: str) -> Import:
    files, digests, changes, answers = map(json.loads, texts)
    return Import(
        number,
        datetime.datetime.fromisoformat(added_at),
        list(map(str, files)),
        list(map(str, digests)),
        [
            HerdChange(str(herd), bool(is_new), *map(int, rows))
            for herd, is_new, *rows in (change.values() for change in changes)
        ],
        {layout: Choices.from_saved(saved) for layout, saved in answers.items()},
    )
