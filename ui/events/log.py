"""A herd's cases in figures, and all of its events."""

import pandas as pd
import streamlit as st

from core.csv_export import to_csv
from core.events.diary import Diary
from core.herd.cases import CaseFigures
from core.records.event_fields import EVENT_COLUMNS, EVENT_DATES, EVENT_LABELS
from core.report.event_words import case_table, day_in_words, organism_table, unknown_cows_in_words
from core.report.lists import event_list

from ..farm.on_show import farm_of, showing_example
from ..state import tab
from ..widgets.downloads import download
from ..widgets.tables import plain_table, show_table
from ..widgets.text import inert
from ..widgets.window import open_window
from .cow_lists import RECORD, button_columns, cow_in, open_card, with_buttons
from .recorder import Recording

MOST_LISTED = 1000


def show_case_figures(found: CaseFigures, verdicts: pd.DataFrame | None = None) -> None:
    figures, organisms = st.columns([3, 2])
    with figures:
        plain_table(case_table(found, verdicts), "Clinical cases")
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
            **tab.widget("log_search"),
        )
        download("Events (CSV)", lambda: to_csv(diary.events[EVENT_COLUMNS]), "herdlens-events.csv")
    events = diary.events
    if sought.strip():
        events = events[events["holder"].isin(diary.find(sought))]
    _list(events, diary)
    more = f"These are the latest {MOST_LISTED:,} of {len(events):,}. " * (
        len(events) > MOST_LISTED
    )
    if note := more + inert(unknown_cows_in_words(diary)):
        st.caption(note)


def _list(events: pd.DataFrame, diary: Diary) -> None:
    listing, in_example = event_list(events).head(MOST_LISTED), showing_example()

    cows = diary.animals.loc[events.loc[listing.index, "holder"]]

    def correct() -> None:
        row = st.session_state["correct_event"].row
        event = farm_of(in_example).ledger.rows_behind([listing.index[row]])
        open_window(Recording(cow_in(cows.iloc[row]), in_example, correcting=event))

    dates = (EVENT_LABELS[name] for name in EVENT_DATES)
    columns = dict.fromkeys(dates, st.column_config.DateColumn(format="D MMM YYYY"))
    buttons = button_columns("log", cows, in_example, open_card if len(diary.tests) else None)
    buttons[RECORD] = st.column_config.ButtonColumn(
        "", width=76, on_click=correct, key="correct_event"
    )
    show_table(
        with_buttons(listing).assign(**{RECORD: "Correct"}),
        10,
        "Events, the latest first",
        column_config=columns | buttons,
    )
