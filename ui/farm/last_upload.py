"""The forecast page's uploader, and what the last upload did to the farm."""

from dataclasses import replace

import streamlit as st

from core.csv_export import to_csv
from core.events.reading.values import NO_MEDICINE, UNKNOWN
from core.events.rows import no_events
from core.farm.imports import Import
from core.farm.store import Added
from core.records.fields import DETAILS, REQUIRED, TEST_COLUMNS
from core.records.opening import Answers
from core.records.reader import Records
from core.report.records_words import changes_in_words, corrections_in_words, reading_in_words
from core.units import counted

from ..server.hosting import hosting
from ..state import browser, tab
from ..state.farm import current_farm, current_store
from ..upload.event_names import ask_event_names
from ..upload.intake import Batch, Intake
from ..upload.questions import show_problem
from ..upload.understood import show_readings
from ..widgets.downloads import download
from ..widgets.text import inert
from .undo import undo_button

FIELDS_OFFERED = list(
    dict.fromkeys([*REQUIRED, *TEST_COLUMNS, "milking", "quarter", *DETAILS, "event"])
)
MOST_NOTES = 8


def herd_intake() -> Intake[Added]:
    return browser.value("herd", lambda: Intake("herd", _add, FIELDS_OFFERED))


def _add(batch: Batch) -> Added:
    # Before the change: a click can stop the run wherever it reads the session.
    intake, choices, store = herd_intake(), (tab.choices(), browser.choices()), current_store()
    # A correction reads the same files again, in place of the import that they made.
    again = intake.done and intake.done.files is batch.files and intake.result
    added = store.add(
        batch.files,
        Answers(batch.answers),
        hosting().limits,
        replacing=again.saved.number if again and again.saved else None,
        opened=batch.note_tables,
    )
    choices[0]["example"] = False
    if added.saved and len(added.saved.changes) == 1:
        for own in choices:
            own["open_herd"] = store.farm().herd_called(added.saved.changes[0].herd).id
    # The farm holds the tests. Only the account of how they were read is kept here.
    records = added.records and replace(
        added.records,
        table=added.records.table.iloc[:0].copy(),
        added=added.records.added.iloc[:0].copy(),
        events=no_events(),
    )
    return replace(added, records=records)


def upload_button() -> None:
    label = "Add milk recording (DHI) files, files of events or a backup"
    herd_intake().ask_for_files(label, label_visibility="collapsed", width=106)


def read_upload() -> None:
    herd_intake().read_waiting()


def show_last_upload() -> None:
    intake = herd_intake()
    show_problem(intake)
    added = intake.result
    if not added or intake.problem:
        return
    if added.restored:
        st.success("Your backup was restored.", icon=":material/check_circle:")
    if added.already_in:
        names = inert(", ".join(added.already_in[:MOST_NOTES]))
        st.info(f"Already in your farm, so nothing changed: {names}", icon=":material/info:")
    numbers = [upload.number for upload in current_farm().imports]
    if added.saved and added.records and added.saved.number in numbers:
        _show_import(intake, added.saved, added.records)


def _show_import(intake: Intake[Added], saved: Import, records: Records) -> None:
    label = f"{inert(changes_in_words(saved.changes))} {reading_in_words(records)}"
    details = st.expander(
        label, key="understood", icon=":material/check_circle:", on_change="rerun"
    )
    skipped = [f"Skipped {name}: {why}." for name, why in records.skipped.items()]
    notes = [*corrections_in_words(records), *_slips(records), *skipped, *records.notes]
    if notes:
        more = [f"And {len(notes) - MOST_NOTES:,} more: open the line above."]
        _list(notes if len(notes) <= MOST_NOTES else [*notes[:MOST_NOTES], *more])
    if records.unknown_events and intake.done:
        ask_event_names(intake, intake.done, records.unknown_events)
    if not details.open:
        return
    with details:
        _list(notes[MOST_NOTES:])
        with st.container(horizontal=True):
            undo_button("Undo this upload", saved.number, "undo_last")
            if records.problem_count:
                download(
                    "Rows and reasons", lambda: to_csv(records.problems()), "rows-not-used.csv"
                )
        show_readings(intake, records.readings)


def _slips(records: Records) -> list[str]:
    """Each kind of row or value that was not used."""
    reasons = records.set_aside["reason"]
    # Events that were skipped or not understood have a note of their own.
    aside = reasons[~reasons.str.startswith((NO_MEDICINE, UNKNOWN))].value_counts()
    blanked = [why for reading in records.readings for _, why in reading.blanked]
    notes = [f"{counted(rows, 'row')} set aside: {reason}." for reason, rows in aside.items()]
    if blanked:
        notes.append(f"{counted(len(blanked), 'value')} left blank. The first: {blanked[0]}.")
    return notes


def _list(notes: list[str]) -> None:
    if notes:
        st.caption("\n".join(f"- {inert(note)}" for note in notes))
