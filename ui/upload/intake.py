"""The file uploader of both record pages, and the uploads that it is working on."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import streamlit as st

from core.errors import InputError
from core.records.choices import Choices
from core.records.layout.table import Table
from core.records.opening import Answers, Upload, open_files
from core.records.sheets.containers import File

from ..server.hosting import hosting
from ..server.memory import room_for_reading
from ..state.browser import make_room
from ..widgets.progress import progress_bar
from .drop_box import drop_box

T = TypeVar("T")
# A file is held with its cells and its checked rows, for as long as it can be corrected.
BYTES_A_CELL = 8


@dataclass
class Batch:
    """The files of one upload, and the answers about them."""

    files: list[File]
    answers: dict[str, Choices] = field(default_factory=dict)
    tables: list[Table] = field(default_factory=list)

    def note_tables(self, upload: Upload) -> Upload:
        self.tables = [*upload.tables, *upload.event_tables, *upload.spare]
        return upload

    def open(self) -> Upload:
        return self.note_tables(open_files(self.files, Answers(self.answers), hosting().limits))

    @property
    def size(self) -> int:
        cells = sum(len(table.lines) * len(table.columns) for table in self.tables)
        return sum(len(file.data) for file in self.files) + BYTES_A_CELL * cells


@dataclass
class Intake(Generic[T]):
    """One visit's uploads. The uploader only hands files over, and is emptied at once."""

    key: str
    read: Callable[[Batch], T]
    fields: Sequence[str]
    result: T | None = None
    """Of the last upload that could be read. A bad file afterwards leaves it in place."""
    done: Batch | None = None
    """The upload that gave `result`."""
    waiting: Batch | None = None
    """An upload that has yet to be read, or that has a `problem`."""
    problem: InputError | None = None
    left_out: list[str] = field(default_factory=list)
    """Files that were still waiting when the last upload took their place."""
    _reading: threading.Lock = field(default_factory=threading.Lock)

    def uploader(self, label: str, help: str) -> None:
        self.ask_for_files(label, help=help)
        self.read_waiting()

    def ask_for_files(self, label: str, **options: Any) -> None:  # noqa: ANN401
        # Any type, since the browser's refusal of one would vanish when the box is emptied.
        st.file_uploader(
            label,
            accept_multiple_files=True,
            max_upload_size=hosting().limits.megabytes,
            **options,
            **drop_box(self.key, self.take),
        )

    def read_waiting(self) -> None:
        if self.waiting and not self.problem:
            # By this key, assets/connection.js knows that the files have arrived.
            with st.container(key="reading_files"), progress_bar("Reading your files"):
                self._read()
            st.rerun()

    def take(self, files: list[File]) -> None:
        names = [file.name for file in files]
        # Monthly exports often share one name, and answers are kept by name.
        files = [
            File(f"{name} ({i + 1})", data) if name in names[:i] else File(name, data)
            for i, (name, data) in enumerate(files)
        ]
        given_up = self.waiting.files if self.waiting else []
        self.left_out = [file.name for file in given_up if file.name not in names]
        self.waiting, self.problem = Batch(files), None

    def cancel(self) -> None:
        self.waiting = self.problem = None
        self._count()

    def clear(self) -> None:
        self.result = self.done = None
        self.cancel()

    def _count(self) -> None:
        make_room(self.key, sum(batch.size for batch in (self.done, self.waiting) if batch))

    def _read(self) -> None:
        """Nothing is drawn in here, so a click cannot stop it halfway."""
        with self._reading:
            batch = self.waiting
            if batch is None or self.problem:
                return
            try:
                self._count()
                with room_for_reading(batch.files):
                    self.result, self.done, problem = self.read(batch), batch, None
            except InputError as error:
                problem = error.with_traceback(None)
            except Exception:
                # Otherwise every later click, and every reload, would fail in the same way.
                self.problem = InputError("Herdlens failed to read this upload.")
                raise
            if self.waiting is batch:
                self.waiting, self.problem = batch if problem else None, problem
            try:
                self._count()
            except InputError as no_room:
                self.done, self.waiting, self.problem = None, None, problem and no_room
                self._count()

    def answer(self, batch: Batch, files: Sequence[str] = (), given: Choices | None = None) -> None:
        """Read it again, with these answers about those files over any earlier ones."""
        answers = {n: (given or Choices()).over(batch.answers.get(n, Choices())) for n in files}
        self.waiting, self.problem = Batch(batch.files, batch.answers | answers, batch.tables), None
        st.rerun()
