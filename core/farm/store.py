"""Every change to a farm. Each is one transaction, on the farm as it stands at that moment."""

import hashlib
import secrets
import sqlite3
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import pandas as pd

from ..events.ledger import new_rows
from ..events.rows import checked_events, refuse_future
from ..model_file import Kind
from ..records.limits import Limits
from ..records.opening import Answers, Upload, open_files
from ..records.reader import Records
from ..records.sheets.containers import File
from . import access, contents, event_table, herd_changes, herds, parts
from .adding import read_beside
from .backups import as_tables, backup_of, open_backup
from .database import Database, is_database
from .farm import Farm
from .imports import Import
from .parquet import MOST_ROWS
from .saving import save_upload
from .settings import OF_WHOLE_FARM, OWN_MODEL
from .undoing import undo_upload

SAVED_TABLES = ("parts", "imports", "settings", "herds", "herd_names", "events", "upload_events")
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

    def opened_by(self, key: str) -> Farm | None:
        """The farm, if this is its key."""
        with self._database.reading() as database:
            return self._contents.farm(database) if access.is_key(database, key) else None

    def is_opened_by(self, key: str) -> bool:
        return self.opened_by(key) is not None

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
            ids = {herd.name: herd.id for herd in self._contents.farm(database).roster}
            if replacing:
                undo_upload(database, self._contents, replacing, owners=None)
            farm = self._contents.farm(database)
            digests = [hashlib.sha256(file.data).hexdigest() for file in files]
            known = {d: added.read_in_full for added in farm.imports for d in added.digests}
            new = {d: file for d, file in zip(digests, files, strict=True) if not known.get(d)}
            already_in = [f.name for d, f in zip(digests, files, strict=True) if known.get(d)]
            if not new:
                return Added(already_in=already_in)
            remembering = replace(answers or Answers(), per_layout=farm.answers)
            tables = as_tables(new.values(), self._contents.most_rows)
            opened(upload := open_files(tables, remembering, limits))
            # An old file's counts are in already, and must not overrule later corrections.
            old = tuple(file.name for digest, file in new.items() if digest in known)
            upload = replace(upload, tables=[t for t in upload.tables if not t.is_from(old)])
            addition = read_beside(farm, upload, saving=True, milk_matters=True)
            names = {digest: file.name for digest, file in new.items()}
            saved = save_upload(database, self._contents, farm, addition, names, ids)
            herds.drop_nameless(database)
        return Added(saved, addition.records, already_in)

    def record(
        self, events: pd.DataFrame, replacing: Sequence[str] = (), form: str | None = None
    ) -> list[str]:
        """Add the user's own events, in place of the rows of the ledger with these ids.

        With no events, those rows are deleted. `form` is an id that was made when the form
        opened, so that saving it twice adds nothing. Returns the ids of its rows.
        """
        events, form = checked_events(events), form or secrets.token_hex(8)
        refuse_future(events)
        with self._growing() as database:
            farm = self._contents.farm(database)
            if farm.roster:
                ids = {name: farm.herd_called(name).id for name in events["herd"].unique()}
            else:
                ids = {name: herds.start_herd(database) for name in events["herd"].unique()}
                for name, id in ids.items():
                    herds.give_name(database, id, name)
            if replacing:
                rows = farm.ledger.corrected(replacing, events, form)
            else:
                rows = new_rows(events, form + events["herd"].map(ids))
            _append(database, rows, {herd.name: herd.id for herd in farm.roster} | ids)
        return list(rows["id"])

    def take_back(self, change: str) -> None:
        """Let what the correction or deletion with this id replaced stand again."""
        with self._growing() as database:
            farm = self._contents.farm(database)
            _append(database, farm.ledger.taken_back(change), {h.name: h.id for h in farm.roster})

    def undo(self, number: int, owners: Mapping[str, str] | None = None) -> None:
        """Take out one import, whichever came after it.

        Raises a `WhoseEventsError`, and changes nothing, unless `owners` gives a herd for the
        events that it would leave without one.
        """
        with self._database.writing() as database:
            undo_upload(database, self._contents, number, owners or {})
            herds.drop_nameless(database)

    def forget_old_files(self) -> None:
        """Stop asking for `Farm.files_to_add_again`."""
        with self._database.writing() as database:
            database.execute("UPDATE imports SET to_add_again = '[]'")

    def rename_herd(self, old: str, new: str) -> None:
        with self._database.writing() as database:
            herd_changes.rename(database, self._contents.farm(database), old, new)

    def merge_herds(self, source: str, target: str) -> None:
        """Make the first a part of the second. A saved farm is first copied to a file beside it."""
        with self._database.writing() as database:
            self._database.keep_copy("before-merge", database)
            herd_changes.merge(database, self._contents, source, target)

    def delete_herd(self, herd: str) -> None:
        with self._database.writing() as database:
            herd_changes.delete(database, self._contents, herd)
        self._database.compact()

    def delete_everything(self) -> None:
        """All but the key, and the copies beside the file too."""
        with self._database.writing() as database:
            _empty(database)
        self._database.delete_copies()
        self._database.compact()

    def change_settings(self, herd: str | None = None, **changes: Any) -> None:  # noqa: ANN401
        """One herd's own, or with no herd the farm's defaults."""
        with self._database.writing() as database:
            farm = self._contents.farm(database)
            saved = replace(farm.settings, **changes).to_saved()
            own = [] if herd is None else [name for name in changes if name not in OF_WHOLE_FARM]
            contents.write_settings(database, {n: saved[n] for n in changes if n not in own})
            if herd is not None:
                id = farm.herd_called(herd).id
                herds.change_own_settings(database, id, {name: saved[name] for name in own})

    def reset_settings(self, herd: str | None, names: Collection[str]) -> None:
        """A herd goes back to the farm's defaults, and the farm to those of Herdlens."""
        with self._database.writing() as database:
            own = [] if herd is None else [name for name in names if name not in OF_WHOLE_FARM]
            others = [[name] for name in names if name not in own]
            database.executemany("DELETE FROM settings WHERE name = ?", others)
            if herd is not None:
                id = self._contents.farm(database).herd_called(herd).id
                herds.change_own_settings(database, id, {}, without=own)

    def adopt(self, kind: Kind, model: bytes) -> None:
        """Keep a model file, and use it on its page."""
        with self._growing() as database:
            parts.write_part(database, parts.model_part(kind), model)
            contents.write_settings(database, {f"{kind}_model": OWN_MODEL})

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
            self._contents.forget()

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
        # An event is held in the ledger, among the rows that stand, in the log and with its animal.
        rows = len(farm.tests) + 5 * len(farm.ledger.rows)
        return int(stored) + BYTES_A_ROW * rows + sum(map(len, farm.models.values()))

    @contextmanager
    def _growing(self) -> Iterator[sqlite3.Connection]:
        with self._database.writing() as database:
            yield database
            self._make_room(self._size(database))


def _append(database: sqlite3.Connection, rows: pd.DataFrame, ids: Mapping[str, str]) -> None:
    event_table.append(database, rows.assign(herd=rows["herd"].map(ids)))


def _empty(database: sqlite3.Connection) -> None:
    for table in SAVED_TABLES:
        database.execute(f"DELETE FROM {table}")
