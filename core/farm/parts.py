"""The blobs of a farm's database: tests as Parquet, and models."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import pandas as pd

from ..errors import InputError
from ..model_file import Kind
from .parquet import from_parquet

TESTS = "tests"
_MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError)


class TooLargeError(InputError):
    """A sound farm that is past this server's limits."""

    def __init__(self, most_rows: int) -> None:
        super().__init__(f"This would take the farm past the limit of {most_rows:,} rows.")


def import_part(number: int) -> str:
    return f"import/{number}"


def model_part(kind: Kind) -> str:
    return f"model/{kind}"


@contextmanager
def as_damage() -> Iterator[None]:
    """Whatever was saved and cannot be understood, the file is to blame."""
    try:
        yield
    except TooLargeError:
        raise
    except _MISSHAPEN as error:
        raise sqlite3.DatabaseError(str(error)) from error


def digests(database: sqlite3.Connection) -> dict[str, str]:
    return dict(database.execute("SELECT name, sha256 FROM parts"))


def read_part(database: sqlite3.Connection, name: str) -> bytes:
    with as_damage():
        ((digest, content),) = database.execute(
            "SELECT sha256, content FROM parts WHERE name = ?", [name]
        )
        if hashlib.sha256(content).hexdigest() != digest:
            raise ValueError("checksum")
    return bytes(content)


def read_tests(database: sqlite3.Connection, name: str, most_rows: int) -> pd.DataFrame:
    """A part that holds tests. Their `herd` is its id."""
    with as_damage():
        rows = from_parquet(read_part(database, name), most_rows)
    if rows is None:
        raise TooLargeError(most_rows)
    return rows


def write_part(database: sqlite3.Connection, name: str, content: bytes) -> str:
    digest = hashlib.sha256(content).hexdigest()
    database.execute("REPLACE INTO parts VALUES (?, ?, ?)", [name, digest, content])
    return digest


def delete_part(database: sqlite3.Connection, name: str) -> None:
    database.execute("DELETE FROM parts WHERE name = ?", [name])
