"""A herd's cases in figures, and all of its events."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from core.csv_export import to_csv
from core.herd.cases import CaseFigures
from core.records.event_fields import EVENT_COLUMNS, EVENT_LABELS
from core.records.events.diary import Diary
from core.report.event_words import case_table, day_in_words, organism_table, unknown_cows_in_words
from core.report.lists import event_list

from ..downloads import download
from ..farm.on_show import showing_example
from ..tables import show_table
from ..text import inert
from ..visit import lasting
from .cow_lists import recording_for
from .recorder import start

MOST_LISTED = 1000


def show_case_figures(found: CaseFigures) -> None:
    figures, organisms = st.columns([3, 2])
    with figures:
        shown = {"name": "Figure", "rate": "Your herd", "rule": "Counted as"}
        st.table(case_table(found).rename(columns=shown), hide_index=True, alt="Clinical cases")
        if found.cases:
            st.caption(f"Cases are counted from {day_in_words(found.since)}.")
    with organisms:
        if found.organisms.empty:
            st.markdown("Cultures in the last 12 months: not recorded.")
        else:
            show_table(organism_table(found), 6, "What the last 12 months' cultures found")


def show_log(diary: Diary) -> None:
    if diary.log.empty:
        st.markdown("No events yet. Tap **Record** beside a cow, or add a file of events.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        sought = st.text_input(
            "Only this cow's events",
            placeholder="Only this cow",
            type="search",
            label_visibility="collapsed",
            width=170,
            **lasting("log_search"),
        )
        download("Events (CSV)", lambda: to_csv(diary.events[EVENT_COLUMNS]), "herdlens-events.csv")
    events = diary.events
    if sought.strip():
        events = events[events["holder"].isin(diary.find(sought))]
    _list(events.tail(MOST_LISTED), diary)
    more = f"These are the latest {MOST_LISTED:,} of {len(events):,}. " * (
        len(events) > MOST_LISTED
    )
    if note := more + inert(unknown_cows_in_words(diary)):
        st.caption(note)


def _list(events: pd.DataFrame, diary: Diary) -> None:
    listing, in_example = event_list(events), showing_example()

    def correct() -> None:
        event = events.loc[listing.index[[st.session_state["correct_event"].row]]]
        cow = diary.animals.loc[event["holder"].iloc[0]]
        start(replace(recording_for(cow, in_example), correcting=event))

    dates = (EVENT_LABELS[name] for name in ("date", "milk_ok_date"))
    columns = dict.fromkeys(dates, st.column_config.DateColumn(format="D MMM YYYY"))
    button = st.column_config.ButtonColumn("", width=76, on_click=correct, key="correct_event")
    show_table(
        listing.assign(Correct="Correct")[["Cow", "Correct", *listing.columns[1:]]],
        10,
        "Events, the latest first",
        column_config=columns | {"Correct": button},
    )
