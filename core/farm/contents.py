"""Reads and writes the rows of a farm's database, inside somebody else's transaction."""

import datetime
import hashlib
import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any, get_args

import pandas as pd

from ..errors import InputError
from ..model_file import Kind
from ..records.choices import Choices
from ..records.timeline.checked import checked_table, empty_table
from .farm import Farm
from .imports import HerdChange, Import
from .parquet import from_parquet, to_parquet
from .settings import Settings

TESTS = "tests"
_MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError)


class TooLargeError(InputError):
    """A sound farm that is past this server's limits."""


def import_part(number: int) -> str:
    return f"import/{number}"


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

    def farm(self, database: sqlite3.Connection) -> Farm:
        parts = dict(database.execute("SELECT name, sha256 FROM parts"))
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
                self._kept(database, TESTS, parts) if TESTS in parts else empty_table(),
                Settings.from_saved({name: json.loads(value) for name, value in settings}),
                {
                    kind: self._kept(database, model_part(kind), parts)
                    for kind in get_args(Kind)
                    if model_part(kind) in parts
                },
                [_import(*row) for row in imports],
            )
        self._last = (parts, settings, imports), farm
        return farm

    def _kept(self, database: sqlite3.Connection, name: str, parts: Mapping[str, str]) -> Any:  # noqa: ANN401
        kept = self._parts.get(name)
        if kept is None or kept[0] != parts[name]:
            value = (
                checked_table(self.rows(database, name)).reset_index(drop=True)
                if name == TESTS
                else read_part(database, name)
            )
            kept = self._parts[name] = parts[name], value
        return kept[1]

    def rows(self, database: sqlite3.Connection, name: str) -> pd.DataFrame:
        with _as_damage():
            rows = from_parquet(read_part(database, name), self.most_rows)
        if rows is None:
            raise too_many_rows(self.most_rows)
        return rows

    def write_tests(self, database: sqlite3.Connection, tests: pd.DataFrame) -> None:
        if tests.empty:
            delete_part(database, TESTS)
        else:
            self._parts[TESTS] = write_part(database, TESTS, to_parquet(tests)), tests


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


def write_settings(database: sqlite3.Connection, settings: Settings, names: list[str]) -> None:
    """Only these, so that two browsers can each change one."""
    saved = settings.to_saved()
    rows = [(name, json.dumps(saved[name])) for name in names]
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
