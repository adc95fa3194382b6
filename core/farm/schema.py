"""The farm file's tables. Its version is the number of migrations that it has been through."""

import sqlite3

from ..errors import InputError

APPLICATION_ID = int.from_bytes(b"HERD")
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
]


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


def migrate(database: sqlite3.Connection, version: int, to: int | None = None) -> None:
    """Within the caller's transaction, so that a failure leaves the old version whole."""
    for number, statements in enumerate(MIGRATIONS[version:to], version + 1):
        for statement in statements:
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {number}")
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def check_tables(database: sqlite3.Connection, version: int) -> None:
    """A file from elsewhere must have our tables and nothing else, such as a view or a trigger."""
    listing = "SELECT type, name, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite_stat%'"
    model = sqlite3.connect(":memory:")
    migrate(model, 0, version)
    expected = set(model.execute(listing))
    model.close()
    if set(database.execute(listing)) != expected:
        raise sqlite3.DatabaseError("unexpected tables")
