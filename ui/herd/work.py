"""The work list, and what became of last month's."""

import pandas as pd
import streamlit as st

from core.herd.review import Review
from core.records.events.diary import Diary
from core.report.event_words import day_in_words, outcomes_in_words
from core.report.herd_words import STEP_NAMES, STEP_REASONS, to_do_in_words
from core.report.lists import last_month_list, step_lists

from ..charts import SCC_UNIT
from ..events.barn_sheet import show_barn_sheet
from ..events.cow_lists import cow_list
from ..visit import lasting

VIEWS = ["This month", "Barn sheet", "Last month"]


def show_work(review: Review) -> None:
    view = st.segmented_control(
        "Show",
        VIEWS,
        required=True,
        label_visibility="collapsed",
        **lasting("work_view", VIEWS[0]),
    )
    match view:
        case "This month":
            show_steps(review.work, review.diary)
            st.caption(f"Counts are in {SCC_UNIT}. Never treat or cull on one test.")
        case "Barn sheet":
            show_barn_sheet(review.herd, review.work)
        case "Last month":
            _last_month(review)


def show_steps(work: pd.DataFrame, diary: Diary) -> None:
    if work.empty:
        st.markdown("Nothing to do.")
    for step, (cows, to_do) in step_lists(work, diary).items():
        st.header(f"{STEP_NAMES[step]}: {to_do_in_words(to_do, len(cows))}", anchor=False)
        st.markdown(STEP_REASONS[step])
        cow_list(cows, diary, f"Cows whose next step is: {STEP_NAMES[step]}", step)


def _last_month(review: Review) -> None:
    if review.last_month is None:
        st.info("This needs an earlier test.")
        return
    began, cows = review.last_month
    st.markdown(f"**The list of {day_in_words(began)}.** {outcomes_in_words(cows)}")
    if len(cows):
        cow_list(last_month_list(review), review.diary, "Last month's cows and their outcomes")
        st.caption(
            f"Counts are in {SCC_UNIT}. If a cow that was not sampled is dry or sold, record it."
        )
