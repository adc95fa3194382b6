"""The file uploader of both record pages, and the questions that a file can raise."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

import streamlit as st

from core.errors import InputError
from core.records.choices import Choices, Question
from core.records.layout.table import Table
from core.records.opening import Answers, Upload, open_files
from core.records.sheets.containers import TABLE_SUFFIXES, File

from .column_editor import edit_choices
from .hosting import hosting
from .text import inert
from .work import progress_bar

T = TypeVar("T")


@dataclass
class Intake(Generic[T]):
    """One visitor's files and answers. It outlives the uploader, which a page switch empties."""

    key: str
    read: Callable[[Upload], T]
    fields: Sequence[str]
    files: list[File] = field(default_factory=list)
    answers: dict[str, Choices] = field(default_factory=dict)
    tables: list[Table] = field(default_factory=list)
    result: T | None = None
    """The last upload that could be read. A bad file afterwards leaves it in place."""
    problem: InputError | None = None
    unread: bool = False
    times_cleared: int = 0

    def uploader(self, label: str, help: str) -> None:
        st.file_uploader(
            label,
            type=TABLE_SUFFIXES,
            accept_multiple_files=True,
            key=self._widget,
            on_change=lambda: self.take(
                [File(f.name, f.getvalue()) for f in st.session_state[self._widget]]
            ),
            max_upload_size=hosting().limits.megabytes,
            help=help,
        )
        if self.unread:
            self._read()

    def take(self, files: list[File]) -> None:
        names = [file.name for file in files]
        # Monthly exports often share one name, and answers are kept by name.
        files = [
            File(f"{name} ({i + 1})", data) if name in names[:i] else File(name, data)
            for i, (name, data) in enumerate(files)
        ]
        # A table is named after its file: alone, with a [sheet], or with a /member of a zip.
        unchanged = [file.name for file in files if file in self.files]
        inside = tuple(name + mark for name in unchanged for mark in (" [", "/"))
        self.answers = {
            n: a for n, a in self.answers.items() if n in unchanged or n.startswith(inside)
        }
        self.files, self.unread, self.problem = files, bool(files), None
        if not files:
            self.result, self.tables = None, []

    def clear(self) -> None:
        self.take([])
        self.times_cleared += 1

    def answer(self, files: Sequence[str], **changes: Any) -> None:  # noqa: ANN401
        for name in files:
            self.answers[name] = replace(self.answers.get(name, Choices()), **changes)
        self.unread = True
        st.rerun()

    def show_problem(self) -> None:
        """Say why the latest files could not be read, or ask what would settle it."""
        if isinstance(self.problem, Question):
            with st.container(border=True):
                st.warning(inert(self.problem), icon=":material/help:")
                self._ask(self.problem)
        elif self.problem:
            st.error(inert(self.problem), icon=":material/error:")
            if self.answers and st.button("Undo my corrections"):
                self.answers, self.unread = {}, True
                st.rerun()
        if self.problem and self.result is not None:
            st.caption("The results below are still those of your earlier upload.")

    def correct(self, first: str) -> Table:
        """The column editor, for the table of that name or any other that the user picks."""
        tables = {table.name: table for table in self.tables}
        name = first
        if len(tables) > 1:
            name = st.selectbox("File or sheet", list(tables), list(tables).index(first))
        table = tables[name]
        alike = [t.name for t in self.tables if t.layout == table.layout and t is not table]
        current = self.answers.get(name, Choices())
        if edited := edit_choices(table, current, self.fields, len(alike)):
            choices, for_all = edited
            for other in alike if for_all else []:
                self.answers[other] = choices.for_layout().over(self.answers.get(other, Choices()))
            self.answer([name], **vars(choices))
        return table

    @property
    def _widget(self) -> str:
        return f"{self.key}_files_{self.times_cleared}"

    def _read(self) -> None:
        with progress_bar("Opening your files") as progress:
            try:
                upload = open_files(self.files, Answers(self.answers), hosting().limits)
                self.tables = [*upload.tables, *upload.spare]
                progress(0.5, "Checking the records")
                self.result, self.problem = self.read(upload), None
            except InputError as error:
                self.problem = error.with_traceback(None)
            self.unread = False

    def _ask(self, question: Question) -> None:
        if question.setting == "columns":
            self.correct(question.files[0])
        elif question.setting == "test_date":
            with st.form(f"{self.key}_date_{question.files[0]}", border=False):
                date = st.date_input("Test date", None, "1990-01-01", "today", width=220)
                if st.form_submit_button("Use this date", type="primary") and date:
                    self.answer(question.files, test_date=date)
        else:
            with st.container(horizontal=True):
                for option, meaning in question.options.items():
                    if st.button(inert(meaning)):
                        self.answer(question.files, **{question.setting: option})
            with st.expander("Or correct the columns"):
                self.correct(question.files[0])
