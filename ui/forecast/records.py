"""The herd on show: the visitor's upload, or the simulated example."""

from functools import cache

import pandas as pd
import streamlit as st

from core.csv_export import to_csv
from core.records.fields import REQUIRED, TEST_COLUMNS
from core.records.history import history_file
from core.records.reader import Records, read_records
from core.records.simulated import simulated_herd
from core.units import counted

from ..downloads import download
from ..intake import Intake
from ..text import inert
from ..understood import show_readings
from ..work import own

example_herd = cache(simulated_herd)


def herd_intake() -> Intake[Records]:
    return own(
        "herd_intake",
        lambda: Intake("herd", read_records, list(dict.fromkeys([*REQUIRED, *TEST_COLUMNS]))),
    )


def upload_box() -> None:
    herd_intake().uploader(
        "Your milk recording (DHI) files",
        "The lab's export as it came, or several at once. Each row needs a cow, a test date and "
        "an SCC. Files are kept only for this visit.",
    )


def loaded_table() -> pd.DataFrame:
    """The records to show, under a line that says what they are. Stops at an open question."""
    intake = herd_intake()
    intake.show_problem()
    if intake.result:
        _understood(intake, intake.result)
        return intake.result.table
    if intake.problem:
        st.stop()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.info("This is a **simulated example herd**. Upload your own files to replace it.")
        download("Template", _template, "herdlens-template.csv", "Simulated rows to type over.")
    return example_herd()


def _template() -> bytes:
    table = example_herd()
    rows = table[table["animal"] < 3].groupby("animal").tail(3)
    return to_csv(rows[TEST_COLUMNS].drop(columns=["herd", "dim"]))


def _understood(intake: Intake[Records], records: Records) -> None:
    details = st.expander(
        records.summary(), key="understood", icon=":material/check_circle:", on_change="rerun"
    )
    if records.problem_count:
        blanked = records.problem_count - len(records.set_aside)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(
                f"{counted(len(records.set_aside), 'row')} set aside, "
                f"{counted(blanked, 'value')} left blank.",
                width="content",
            )
            download("Rows and reasons", lambda: to_csv(records.problems()), "rows-not-used.csv")
    skipped = [f"Skipped {name}: {why}." for name, why in records.skipped.items()]
    for note in (*skipped, *records.notes, *records.corrections_in_words()):
        st.caption(inert(note))
    if not details.open:
        return
    with details:
        for reason, rows in records.set_aside["reason"].value_counts().items():
            st.markdown(f"{counted(rows, 'row')} set aside: {reason}.")
        if records.table["date_estimated"].any():
            st.markdown("“Previous SCC” columns have no dates, so they are placed 30 days apart.")
        show_readings(intake, records.readings)
        st.button("Remove my files", on_click=intake.clear, icon=":material/delete:")


def history_download() -> None:
    if records := herd_intake().result:
        download(
            "History file for next month",
            lambda: history_file(records.table),
            f"herdlens-history-{records.table['test_date'].max():%Y-%m-%d}.csv",
            "Everything read so far. Next month, upload it together with the new test.",
        )
