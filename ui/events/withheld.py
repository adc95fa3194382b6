"""The notice of milk to keep out of the tank today."""

import pandas as pd
import streamlit as st

from core.records.events.diary import Diary
from core.records.events.withheld import withheld_cows
from core.report.event_words import withheld_in_words
from core.report.lists import withheld_list

from ..tables import show_table
from ..text import inert
from .cow_lists import button_columns, with_buttons
from .saving import today


def show_withheld(diary: Diary, in_example: bool) -> None:
    if diary.log.empty or (cows := withheld_cows(diary, today())).empty:
        return
    whose = " (example herd)" if in_example else ""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"):
        st.error(
            f"**Keep out of the tank today{whose}:** {inert(withheld_in_words(cows))}",
            icon=":material/no_drinks:",
        )
        with st.popover("Dates", key="withheld_dates", on_change="rerun") as dates:
            if dates.open:
                _list(cows, in_example)


def _list(cows: pd.DataFrame, in_example: bool) -> None:
    show_table(
        with_buttons(withheld_list(cows)),
        8,
        "Cows whose milk is kept out",
        width="content",
        column_config=button_columns("withheld", cows, in_example),
    )
