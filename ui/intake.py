"""The file uploader of both record pages, and the questions that a file can raise."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.errors import InputError
from core.records.choices import Choices, Question
from core.records.layout.table import Table
from core.records.opening import Answers, Upload, open_files
from core.records.sheets.containers import TABLE_SUFFIXES, File

from .column_editor import edit_choices
from .hosting import hosting
from .text import inert
from .visit import make_room
from .work import progress_bar

T = TypeVar("T")
MOST_FILES_LISTED = 12
# A file is held with its cells and its checked rows, for as long as it can be corrected.
BYTES_A_CELL = 8


@dataclass
class Batch:
    """The files of one upload, and the answers about them."""

    files: list[File]
    answers: dict[str, Choices] = field(default_factory=dict)
    tables: list[Table] = field(default_factory=list)

    def note_tables(self, upload: Upload) -> Upload:
        self.tables = [*upload.tables, *upload.spare]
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
    types: Sequence[str] = TABLE_SUFFIXES
    result: T | None = None
    """Of the last upload that could be read. A bad file afterwards leaves it in place."""
    done: Batch | None = None
    """The upload that gave `result`."""
    waiting: Batch | None = None
    """An upload that has yet to be read, or that has a `problem`."""
    problem: InputError | None = None
    left_out: list[str] = field(default_factory=list)
    """Files that were still waiting when the last upload took their place."""
    uploads: int = 0
    _reading: threading.Lock = field(default_factory=threading.Lock)

    def uploader(self, label: str, help: str) -> None:
        key = f"{self.key}_files_{self.uploads}"
        st.file_uploader(
            label,
            type=self.types,
            accept_multiple_files=True,
            key=key,
            on_change=lambda: self._hand_over(st.session_state.get(key) or []),
            max_upload_size=hosting().limits.megabytes,
            help=help,
        )
        if self.waiting and not self.problem:
            with progress_bar("Reading your files"):
                self._read()
            st.rerun()

    def _hand_over(self, listed: list[object]) -> None:
        # After a lost connection it also lists files that the server no longer has.
        if files := [File(f.name, f.getvalue()) for f in listed if isinstance(f, UploadedFile)]:
            self.take(files)
        self.uploads += 1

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

    def answer(self, batch: Batch, files: Sequence[str], **changes: Any) -> None:  # noqa: ANN401
        answers = {name: replace(batch.answers.get(name, Choices()), **changes) for name in files}
        self.waiting, self.problem = Batch(batch.files, batch.answers | answers, batch.tables), None
        st.rerun()

    def show_problem(self) -> None:
        """Say why the latest files could not be read, or ask what would settle it."""
        problem, batch = self.problem, self.waiting
        if self.left_out:
            st.caption(f"Not used, from the upload before: {inert(', '.join(self.left_out))}.")
        if not problem:
            return
        with st.container(border=True):
            if isinstance(problem, Question) and batch:
                st.warning(inert(problem), icon=":material/help:")
                self._ask(batch, problem)
            else:
                st.error(inert(problem), icon=":material/error:")
            if batch and batch.tables and getattr(problem, "setting", "") != "columns":
                with st.expander("Correct the columns or units"):
                    self.correct(batch, getattr(problem, "files", [""])[0])
            self._ways_out(batch)
            st.caption("Nothing from this upload has been used yet, and nothing else has changed.")

    def _ways_out(self, batch: Batch | None) -> None:
        with st.container(horizontal=True):
            st.button("Cancel this upload", on_click=self.cancel, key=f"{self.key}_cancel")
            if batch and batch.answers and st.button("Undo my corrections"):
                self.answer(Batch(batch.files), [])
            for file in batch.files if batch and 1 < len(batch.files) <= MOST_FILES_LISTED else []:
                if batch and st.button(f"Leave out {inert(file.name)}", type="tertiary"):
                    others = [other for other in batch.files if other is not file]
                    self.answer(Batch(others, batch.answers), [])

    def correct(self, batch: Batch, first: str) -> Table:
        """The column editor, for the table of that name or any other that the user picks."""
        tables = {table.name: table for table in batch.tables}
        name = first if first in tables else batch.tables[0].name
        if len(tables) > 1:
            name = st.selectbox("File or sheet", list(tables), list(tables).index(name))
        table = tables[name]
        alike = [t.name for t in batch.tables if t.layout == table.layout and t is not table]
        current = batch.answers.get(name, Choices())
        if edited := edit_choices(table, current, self.fields, len(alike)):
            choices, for_all = edited
            shared = {
                other: choices.for_layout().over(batch.answers.get(other, Choices()))
                for other in (alike if for_all else [])
            }
            self.answer(replace(batch, answers=batch.answers | shared), [name], **vars(choices))
        return table

    def _ask(self, batch: Batch, question: Question) -> None:
        if question.setting == "columns":
            self.correct(batch, question.files[0])
        elif question.setting == "test_date":
            with st.form(f"{self.key}_date_{question.files[0]}", border=False):
                date = st.date_input("Test date", None, "1990-01-01", "today", width=220)
                if st.form_submit_button("Use this date", type="primary") and date:
                    self.answer(batch, question.files, test_date=date)
        else:
            with st.container(horizontal=True):
                for option, meaning in question.options.items():
                    if st.button(inert(meaning), type="primary"):
                        self.answer(batch, question.files, **{question.setting: option})
