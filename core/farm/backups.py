"""A farm as bytes, and bytes from anywhere as a farm once all of it has been checked."""

import sqlite3
from collections.abc import Iterable, Iterator

from ..csv_export import to_csv
from ..errors import InputError
from ..model_file import read_model
from ..records.history import history_file
from ..records.sheets.containers import File
from .contents import Contents
from .database import Database, is_database
from .farm import Farm
from .parquet import MOST_ROWS
from .parts import import_part, read_tests


def backup_of(farm: Database) -> bytes:
    """A farm file without the key."""
    with farm.reading() as database:
        copy = Database(content=database.serialize())
    with copy.writing() as database:
        database.execute("DELETE FROM access")
    copy.compact()
    with copy.reading() as database:
        return database.serialize()


def open_backup(file: File, most_rows: int) -> tuple[Database, Farm]:
    """A copy in memory, at the current version."""
    if not is_database(file.data):
        raise InputError(f"{file.name} is not a Herdlens farm file.")
    copy = Database(name=file.name, content=file.data, most_rows=most_rows)
    with copy.writing() as database:
        if database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("integrity")
        farm = Contents(most_rows).farm(database)
        for added in farm.imports:
            read_tests(database, import_part(added.number), most_rows)
    for kind, model in farm.models.items():
        read_model(model, kind, dict)
    return copy, farm


def as_tables(files: Iterable[File], most_rows: int = MOST_ROWS) -> Iterator[File]:
    """Each farm file as a history file and a file of events. Other files as they are."""
    for file in files:
        if not is_database(file.data):
            yield file
            continue
        _, farm = open_backup(file, most_rows)
        if len(farm.tests) or farm.events.empty:
            yield File(file.name, history_file(farm.tests))
        if len(farm.events):
            yield File(f"{file.name} [events]", to_csv(farm.events))
