"""The farm file's tables. Its version is the number of migrations that it has been through."""

import sqlite3
from contextlib import closing
from functools import cache

from ..errors import InputError
from .old_formats import move_into_ledger
from .parts import as_damage

APPLICATION_ID = int.from_bytes(b"HERD")
_LISTING = "SELECT type, name, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite_stat%'"
# Add to the end, and never change a migration that has been released.
MIGRATIONS: list[list[str]] = [
    [
        # Tests are kept as Parquet: fetching them row by row is slower than reading a CSV.
        "CREATE TABLE parts (name TEXT PRIMARY KEY, sha256 TEXT NOT NULL, content BLOB NOT NULL)",
        "CREATE TABLE imports (number INTEGER PRIMARY KEY AUTOINCREMENT,"
        " added_at TEXT NOT NULL, files TEXT NOT NULL, digests TEXT NOT NULL,"
        " changes TEXT NOT NULL, answers TEXT NOT NULL)",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE access (key TEXT NOT NULL)",
    ],
    # Events are further parts. The version rises so that an older Herdlens does not pass over them.
    [],
    [
        "CREATE TABLE herds (id TEXT PRIMARY KEY, settings TEXT NOT NULL)",
        "CREATE TABLE herd_names (number INTEGER PRIMARY KEY, herd TEXT NOT NULL,"
        " name TEXT NOT NULL, upload INTEGER)",
        "CREATE TABLE events (number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE,"
        " herd TEXT NOT NULL, entry TEXT NOT NULL, checksum INTEGER NOT NULL)",
        "CREATE TABLE upload_events (upload INTEGER, event INTEGER, PRIMARY KEY (upload, event))"
        " WITHOUT ROWID",
        "ALTER TABLE imports ADD COLUMN last_event INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE imports ADD COLUMN read_in_full INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE imports ADD COLUMN to_add_again TEXT NOT NULL DEFAULT '[]'",
    ],
]
# What moves the records, once the tables of that version are there.
MOVES = {3: move_into_ledger}


def version_of(database: sqlite3.Connection, name: str) -> int:
    """0 for a file with nothing in it yet. Refuses one that this Herdlens must not touch."""
    ((owner, version, tables),) = database.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_application_id, pragma_user_version"
    )
    if (owner, version, tables) == (0, 0, 0):
        return 0
    if owner != APPLICATION_ID or version < 1:
        raise InputError(f"{name} is not a Herdlens farm file.")
    if version > len(MIGRATIONS):
        raise InputError(f"{name} is from a newer Herdlens. Upgrade to open it.")
    return int(version)


def migrate(database: sqlite3.Connection, version: int, most_rows: int) -> None:
    """Within the caller's transaction, so that a failure leaves the old version whole."""
    for number, statements in enumerate(MIGRATIONS[version:], version + 1):
        for statement in statements:
            database.execute(statement)
        if version and number in MOVES:
            with as_damage():
                MOVES[number](database, most_rows)
        database.execute(f"PRAGMA user_version = {number}")
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def check_tables(database: sqlite3.Connection, version: int) -> None:
    """A file from elsewhere must have our tables and nothing else, such as a view or a trigger."""
    if set(database.execute(_LISTING)) != _tables_made_by(
        sum(map(tuple, MIGRATIONS[:version]), ())
    ):
        raise sqlite3.DatabaseError("unexpected tables")


@cache
def _tables_made_by(statements: tuple[str, ...]) -> set[tuple[str, ...]]:
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(";".join(statements))
        return set(model.execute(_LISTING))
