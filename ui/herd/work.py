"""The work list, and what became of last month's."""

import pandas as pd
import streamlit as st

from core.events.diary import Diary
from core.report.display import Display
from core.report.event_words import day_in_words, outcomes_in_words
from core.report.herd_words import STEP_NAMES, STEP_REASONS, to_do_in_words
from core.report.lists import last_month_list, step_lists
from core.report.month import Month

from ..events.barn_sheet import show_barn_sheet
from ..events.cow_lists import cow_list
from ..state import tab
from ..state.cache import cached
from .pens import in_chosen_pen

VIEWS = ["This month", "Barn sheet", "Last month"]


def show_work(month: Month) -> None:
    review = month.review
    with st.container(horizontal=True, vertical_alignment="center"):
        view = st.segmented_control(
            "Show",
            VIEWS,
            required=True,
            label_visibility="collapsed",
            **tab.widget("work_view", VIEWS[0]),
        )
        work = review.work if view == "Last month" else in_chosen_pen(review.work)
    match view:
        case "This month":
            show_steps(work, review.diary, month.display)
            st.caption(f"{month.display.counts_note} Never treat or cull on one test.")
        case "Barn sheet":
            show_barn_sheet(review.herd, work)
        case "Last month":
            _last_month(month)


def show_steps(work: pd.DataFrame, diary: Diary, display: Display) -> None:
    if work.empty:
        st.markdown("Nothing to do.")
    for step, (to_do, done) in step_lists(work, diary, display).items():
        st.header(f"{STEP_NAMES[step]}: {to_do_in_words(len(to_do), len(done))}", anchor=False)
        st.markdown(STEP_REASONS[step])
        cow_list(
            pd.concat([to_do, done]), diary, f"Cows whose next step is: {STEP_NAMES[step]}", step
        )


def _last_month(month: Month) -> None:
    review = month.review
    if (
        found := cached("last_month", (review,), lambda: review.last_month, "Looking back")
    ) is None:
        st.info("This needs an earlier test.")
        return
    began, cows = found
    st.markdown(f"**The list of {day_in_words(began)}.** {outcomes_in_words(cows)}")
    if len(cows):
        cow_list(last_month_list(month), review.diary, "Last month's cows and their outcomes")
        note = "If a cow that was not sampled is dry or sold, record it."
        st.caption(f"{month.display.counts_note} {note}")
