"""Every change to a farm. Each is one transaction, on the farm as it stands at that moment."""

import datetime
import hashlib
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import pandas as pd

from ..errors import InputError
from ..model_file import Kind
from ..records.events.log import checked_events, merged, no_events, refuse_future, with_herds_as
from ..records.limits import Limits
from ..records.opening import Answers, Upload, open_files
from ..records.reader import Records, herd_moves, read_records
from ..records.sheets.containers import File
from ..records.timeline.checked import checked_table
from ..records.values.tags import tag_key
from . import access, contents
from .backups import as_tables, backup_of, open_backup
from .database import Database, is_database
from .farm import Farm
from .imports import Import, answers_in, changes_in, renamed, replayed
from .parquet import MOST_ROWS
from .settings import OWN_MODEL, Settings

SAVED_TABLES = ("parts", "imports", "settings")
BYTES_A_ROW = 130


@dataclass(frozen=True)
class Added:
    """What became of an upload."""

    saved: Import | None = None
    records: Records | None = None
    already_in: list[str] = field(default_factory=list)
    """The files that were passed over, because the farm has them already."""
    restored: bool = False


class FarmStore:
    """A farm in an SQLite file, or in memory. Any number of threads and programs may share one."""

    def __init__(
        self,
        database: Database | None = None,
        most_rows: int = MOST_ROWS,
        make_room: Callable[[int], object] = lambda size: None,
    ) -> None:
        """`make_room` is told the bytes that a change would need, and may refuse by raising."""
        self._database, self._make_room = database or Database(), make_room
        self._contents = contents.Contents(most_rows)

    @classmethod
    def at(cls, path: Path) -> Self:
        """The file is made by the first change."""
        return cls(Database(path))

    @property
    def path(self) -> Path | None:
        return self._database.path

    def farm(self) -> Farm:
        """As it stands now. It is the same object for as long as nothing changes."""
        with self._database.reading() as database:
            return self._contents.farm(database)

    def add(
        self,
        files: Sequence[File],
        answers: Answers | None = None,
        limits: Limits | None = None,
        *,
        replacing: int | None = None,
        opened: Callable[[Upload], object] = lambda upload: None,
    ) -> Added:
        """Add files as one import, in place of import number `replacing` if that is given.

        Raises a `Question`, and changes nothing, where a file has two plausible readings.
        """
        if len(files) == 1 and is_database(files[0].data) and self.farm().is_blank:
            self.restore(files[0])
            return Added(restored=True)
        with self._growing() as database:
            if replacing:
                self._undo(database, replacing)
            farm = self._contents.farm(database)
            digests = [hashlib.sha256(file.data).hexdigest() for file in files]
            known = {digest for added in farm.imports for digest in added.digests}
            new = {d: file for d, file in zip(digests, files, strict=True) if d not in known}
            already_in = [f.name for d, f in zip(digests, files, strict=True) if d in known]
            if not new:
                return Added(already_in=already_in)
            remembering = replace(answers or Answers(), per_layout=farm.answers)
            tables = as_tables(new.values(), self._contents.most_rows)
            opened(upload := open_files(tables, remembering, limits))
            records = read_records(upload, farm.tests, farm.events)
            saved = self._save(database, farm, records, new)
        return Added(saved, records, already_in)

    def _save(
        self, database: sqlite3.Connection, farm: Farm, records: Records, files: dict[str, File]
    ) -> Import:
        if len(records.table) > self._contents.most_rows:
            raise contents.too_many_rows(self._contents.most_rows)
        moves = herd_moves(records, farm.events)
        for old, new in moves.items():
            self._rename(database, old, new)
        saved = Import(
            0,
            datetime.datetime.now().astimezone().replace(microsecond=0),
            [Path(file.name).name for file in files.values()],
            # So that the same file can be read again, once its names have been explained.
            [] if records.unknown_events else list(files),
            changes_in(records, farm.tests, with_herds_as(farm.events, moves)),
            answers_in(records),
        )
        if len(records.added):
            self._contents.write_tests(database, records.table)
        opened: dict[str, Any] = (
            {"open_herd": saved.changes[0].herd} if len(saved.changes) == 1 else {}
        )
        self._change_settings(database, lambda old: replace(old.with_units_of(records), **opened))
        number = contents.write_import(database, saved, records.added)
        if len(records.events):
            imported = merged([self._contents.event_parts(database).imported, records.events])
            self._contents.write_events(database, contents.IMPORTED, imported)
            self._contents.write_events(
                database, contents.import_events_part(number), records.events
            )
        return replace(saved, number=number)

    def record(self, events: pd.DataFrame, replacing: pd.DataFrame | None = None) -> None:
        """Add the user's own events, in place of any others. The same one twice counts once."""
        events = checked_events(events)
        refuse_future(events)
        with self._growing() as database:
            parts = self._contents.event_parts(database)
            if replacing is not None:
                parts = parts.without(checked_events(replacing))
                self._contents.write_events(database, contents.DELETED, parts.deleted)
            self._contents.write_events(database, contents.TYPED, merged([parts.typed, events]))

    def undo(self, number: int) -> None:
        """Take out one import, whichever came after it."""
        with self._database.writing() as database:
            self._undo(database, number)

    def _undo(self, database: sqlite3.Connection, number: int) -> None:
        contents.delete_import(database, number)
        imports = self._contents.farm(database).imports
        tests = replayed(self._rows_of(database, added) for added in imports)
        self._contents.write_tests(database, tests)
        events, saved = no_events(), contents.parts_with_events(database)
        for name in (contents.import_events_part(added.number) for added in imports):
            if name in saved:
                events = merged([events, self._contents.rows(database, name)])
        self._contents.write_events(database, contents.IMPORTED, events)
        if tests.empty:  # The next file is the first again, and may correct a misread unit.
            self._change_settings(
                database, lambda old: replace(old, show_milk=None, show_scores=None)
            )

    def _rows_of(self, database: sqlite3.Connection, added: Import) -> pd.DataFrame:
        return self._contents.rows(database, contents.import_part(added.number))

    def rename_herd(self, old: str, new: str) -> None:
        with self._database.writing() as database:
            farm = self._contents.farm(database)
            if tag_key(new) in {tag_key(herd) for herd in farm.all_herds if herd != old}:
                raise InputError(f"There is already a herd called “{new}”.")
            self._rename(database, old, new)
            self._contents.write_tests(database, checked_table(renamed(farm.tests, old, new)))

    def _rename(self, database: sqlite3.Connection, old: str, new: str) -> None:
        for added in self._contents.farm(database).imports:
            if old in (change.herd for change in added.changes):
                rows = renamed(self._rows_of(database, added), old, new)
                contents.write_import(database, added.with_herd_as(old, new), rows)
        self._change_events(database, lambda events: with_herds_as(events, {old: new}))
        self._change_settings(database, lambda settings: settings.with_herd_as(old, new))

    def _change_events(
        self, database: sqlite3.Connection, change: Callable[[pd.DataFrame], pd.DataFrame]
    ) -> None:
        for name in contents.parts_with_events(database):
            self._contents.write_events(database, name, change(self._contents.rows(database, name)))

    def delete_herd(self, herd: str) -> None:
        """For good: it leaves the imports too, so that no undo brings it back."""
        with self._database.writing() as database:
            farm = self._contents.farm(database)
            for added in farm.imports:
                rest = added.with_herd_as(herd, None)
                if not rest.changes:
                    contents.delete_import(database, added.number)
                elif rest != added:
                    rows = self._rows_of(database, added)
                    # Without its digests, so that the file can bring the herd back.
                    rest = replace(rest, digests=[])
                    contents.write_import(database, rest, rows[rows["herd"] != herd])
            self._contents.write_tests(
                database, checked_table(farm.tests[farm.tests["herd"] != herd])
            )
            self._change_events(database, lambda events: events[events["herd"] != herd])
            self._change_settings(database, lambda settings: settings.with_herd_as(herd, None))
        self._database.compact()

    def delete_everything(self) -> None:
        """All but the key, and the copies beside the file too."""
        with self._database.writing() as database:
            _empty(database)
        self._database.delete_copies()
        self._database.compact()

    def change_settings(self, **changes: Any) -> None:  # noqa: ANN401
        with self._database.writing() as database:
            self._change_settings(database, lambda settings: replace(settings, **changes))

    def _change_settings(
        self, database: sqlite3.Connection, change: Callable[[Settings], Settings]
    ) -> None:
        old = contents.read_settings(database)
        contents.write_settings(database, old, change(old))

    def adopt(self, kind: Kind, model: bytes) -> None:
        """Keep a model file, and use it on its page."""
        with self._growing() as database:
            contents.write_part(database, contents.model_part(kind), model)
            choice: dict[str, Any] = {f"{kind}_model": OWN_MODEL}
            self._change_settings(database, lambda settings: replace(settings, **choice))

    def backup(self) -> bytes:
        return backup_of(self._database)

    def restore(self, backup: File) -> None:
        """Replace the farm. A saved one is first copied to a file beside it."""
        source, _ = open_backup(backup, self._contents.most_rows)
        with self._growing() as database, source.reading() as saved:
            if not self._contents.farm(database).is_blank:
                self._database.keep_copy("before-restore", database)
            _empty(database)
            for table in SAVED_TABLES:
                for row in saved.execute(f"SELECT * FROM {table}"):
                    database.execute(
                        f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row
                    )

    def key(self) -> str:
        return access.key_of(self._database)

    def change_key(self) -> str:
        return access.change_key(self._database)

    def size(self) -> int:
        """The bytes that it takes in memory."""
        with self._database.reading() as database:
            return self._size(database)

    def _size(self, database: sqlite3.Connection) -> int:
        ((stored,),) = database.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        farm = self._contents.farm(database)
        # An event is held as it was saved, in the log, and with its animal.
        rows = len(farm.tests) + 3 * len(farm.events)
        return int(stored) + BYTES_A_ROW * rows + sum(map(len, farm.models.values()))

    @contextmanager
    def _growing(self) -> Iterator[sqlite3.Connection]:
        with self._database.writing() as database:
            yield database
            self._make_room(self._size(database))


def _empty(database: sqlite3.Connection) -> None:
    for table in SAVED_TABLES:
        database.execute(f"DELETE FROM {table}")
