"""Why an upload could not be read, and the questions and corrections that settle it."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core.errors import InputError
from core.events.reading.files import UnknownEvents
from core.records.choices import Choices, Question
from core.records.event_fields import EVENT_COLUMNS
from core.records.layout.table import Table

from ..widgets.text import inert
from .column_editor import edit_choices
from .event_names import ask_event_names
from .intake import Batch, Intake

MOST_FILES_LISTED = 12


def show_problem(intake: Intake[Any]) -> None:
    """Say why the latest files could not be read, or ask what would settle it."""
    problem, batch = intake.problem, intake.waiting
    if intake.left_out:
        st.caption(f"Not used, from the upload before: {inert(', '.join(intake.left_out))}.")
    if not problem:
        return
    with st.container(border=True):
        if isinstance(problem, Question) and batch:
            st.warning(inert(problem), icon=":material/help:")
            _ask(intake, batch, problem)
        else:
            st.error(inert(problem), icon=":material/error:")
        if batch and batch.tables and not _needs_columns(problem):
            with st.expander("Correct the columns or units"):
                correct(intake, batch, getattr(problem, "files", [""])[0])
        _ways_out(intake, batch)
        st.caption("Nothing from this upload has been used yet, and nothing else has changed.")


def _needs_columns(problem: InputError) -> bool:
    return isinstance(problem, Question) and problem.setting == "columns" and not problem.options


def _ways_out(intake: Intake[Any], batch: Batch | None) -> None:
    with st.container(horizontal=True):
        st.button("Cancel this upload", on_click=intake.cancel, key=f"{intake.key}_cancel")
        if batch and batch.answers and st.button("Undo my corrections"):
            intake.answer(Batch(batch.files))
        for file in batch.files if batch and 1 < len(batch.files) <= MOST_FILES_LISTED else []:
            if batch and st.button(f"Leave out {inert(file.name)}", type="tertiary"):
                others = [other for other in batch.files if other is not file]
                intake.answer(Batch(others, batch.answers))


def correct(intake: Intake[Any], batch: Batch, first: str) -> Table:
    """The column editor, for the table of that name or any other that the user picks."""
    tables = {table.name: table for table in batch.tables}
    name = first if first in tables else batch.tables[0].name
    if len(tables) > 1:
        name = st.selectbox("File or sheet", list(tables), list(tables).index(name))
    table = tables[name]
    alike = [t.name for t in batch.tables if t.layout == table.layout and t is not table]
    current = batch.answers.get(name, Choices())
    if edited := edit_choices(
        table, current, EVENT_COLUMNS if table.is_events else intake.fields, len(alike)
    ):
        choices, for_all = edited
        shared = {
            other: choices.for_layout().over(batch.answers.get(other, Choices()))
            for other in (alike if for_all else [])
        }
        intake.answer(replace(batch, answers=batch.answers | shared | {name: choices}))
    return table


def _ask(intake: Intake[Any], batch: Batch, question: Question) -> None:
    if _needs_columns(question):
        correct(intake, batch, question.files[0])
    elif isinstance(question, UnknownEvents):
        ask_event_names(intake, batch, question.names)
    elif question.setting == "test_date":
        with st.form(f"{intake.key}_date_{question.files[0]}", border=False):
            date = st.date_input("Test date", None, "1990-01-01", "today", width=220)
            if st.form_submit_button("Use this date", type="primary") and date:
                intake.answer(batch, question.files, Choices(test_date=date))
    else:
        with st.container(horizontal=True):
            for option, meaning in question.options.items():
                if st.button(inert(meaning), type="primary"):
                    intake.answer(
                        batch, question.files, Choices.answering(question.setting, option)
                    )
