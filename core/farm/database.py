"""A farm's SQLite database, in a file or in memory: transactions, upgrades and plain errors."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

from ..atomic import write_atomically
from ..errors import InputError
from . import schema
from .parquet import MOST_ROWS

SQLITE_MAGIC = b"SQLite format 3\0"
SECONDS_TO_WAIT = 60
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened",
    sqlite3.SQLITE_BUSY: "another program is keeping it busy",
    sqlite3.SQLITE_LOCKED: "another program is keeping it busy",
}


def is_database(content: bytes) -> bool:
    return content.startswith(SQLITE_MAGIC)


class Database:
    """Safe to share between threads. A file is opened anew for each transaction."""

    def __init__(
        self,
        path: Path | None = None,
        name: str = "",
        content: bytes = b"",
        most_rows: int = MOST_ROWS,
    ) -> None:
        """The file at `path`; without one, a database in memory that starts as `content`."""
        self.path, self.name = path, name or str(path or "The farm")
        self._most_rows, self._lock = most_rows, threading.RLock()
        self._upgraded: tuple[bytes, Database] | None = None
        self._memory = None if path else _connect(":memory:")
        if self._memory and content:
            self._memory.deserialize(content)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view, whoever else is writing. An older file is upgraded in a copy."""
        content = b""
        if not self.path or self.path.exists():
            with self._transaction("BEGIN") as database:
                version = self._version(database)
                if version == len(schema.MIGRATIONS):
                    yield database
                    return
                content = database.serialize() if version else b""
        upgraded = self._upgraded
        if upgraded is None or upgraded[0] != content:
            upgraded = self._upgraded = content, Database(name=self.name, content=content)
        with upgraded[1].writing() as database:
            yield database

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the changes or none. The file is made or upgraded first, if need be."""
        if self.path and not self.path.exists():
            self._create(self.path)
        with self._transaction("BEGIN IMMEDIATE") as database:
            version = self._version(database)
            if version < len(schema.MIGRATIONS):
                if version:
                    self.keep_copy(f"before-version-{version + 1}", database)
                schema.migrate(database, version, self._most_rows)
                self._upgraded = None
            yield database

    def _version(self, database: sqlite3.Connection) -> int:
        version = schema.version_of(database, self.name)
        if version:
            schema.check_tables(database, version)
        return version

    def keep_copy(self, occasion: str, database: sqlite3.Connection) -> None:
        """Copy a file to one beside it, before a change that no undo takes back."""
        if not self.path:
            return
        copy = self._copy_path(self.path, occasion)
        try:
            copy.touch(0o600)
            write_atomically(copy, database.serialize())
        except OSError as error:
            raise InputError(f"{copy} cannot be written: {error.strerror}.") from error

    def delete_copies(self) -> None:
        if self.path:
            occasions = (f"before-version-{n + 1}" for n in range(1, len(schema.MIGRATIONS)))
            for occasion in ("before-restore", "before-merge", *occasions):
                self._copy_path(self.path, occasion).unlink(missing_ok=True)

    @staticmethod
    def _copy_path(path: Path, occasion: str) -> Path:
        return path.with_name(f"{path.stem}.{occasion}{path.suffix}")

    def compact(self) -> None:
        """Give back the room that deleted records took."""
        with self._errors(), self._connection() as database:
            database.execute("VACUUM")

    def _create(self, path: Path) -> None:
        try:
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            path.touch(0o600)
        except OSError as error:
            raise InputError(f"{path} cannot be made: {error.strerror}.") from error

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._errors(), self._connection() as database:
            database.execute(begin)
            with database:
                yield database

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        # Writable even to read, so that the journal of a killed import can be rolled back.
        address = f"{self.path.resolve().as_uri()}?mode=rw" if self.path else ""
        with (
            self._lock if self._memory else nullcontext(),
            nullcontext(self._memory) if self._memory else closing(_connect(address)) as database,
        ):
            yield database

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        # SQLite's message can quote damaged text, and then Python cannot decode it.
        except (sqlite3.Error, UnicodeDecodeError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_NOTADB:
                raise InputError(f"{self.name} is not a Herdlens farm file.") from error
            if cause := _CAUSES.get(code):
                raise InputError(f"{self.name} was left as it was: {cause}.") from error
            raise InputError(f"{self.name} is damaged. Use a backup of it.") from error


def _connect(address: str) -> sqlite3.Connection:
    database = sqlite3.connect(
        address, timeout=SECONDS_TO_WAIT, isolation_level=None, check_same_thread=False, uri=True
    )
    database.execute("PRAGMA secure_delete = ON")
    database.execute("PRAGMA trusted_schema = OFF")
    return database
