"""The first page for a herd that has events and no tests."""

import streamlit as st

from core.events.diary import Cow, Diary
from core.farm.farm import Farm
from core.herd.cases import case_figures
from core.herd.steps import work_list
from core.report.display import Display
from core.report.lists import animal_list

from ..events.barn_sheet import show_barn_sheet
from ..events.cow_lists import cow_list
from ..events.log import show_case_figures, show_log
from ..events.recorder import Recording
from ..farm.manage import show_farm
from ..frame import navigation
from ..state.cache import cached
from ..widgets.window import open_window
from .work import show_steps


def show_paddle_round(farm: Farm, herd: str) -> None:
    diary = cached(
        "untested_herd",
        (farm.events, herd),
        lambda: Diary(farm.tests.iloc[:0], farm.events[farm.events["herd"] == herd]),
    )
    st.caption("This herd has no cell counts, so there is no forecast. Add the lab's file for one.")
    work = work_list(diary)
    with navigation.open_tab("round_view", ["Your round", "Events", "Your farm"]) as view:
        match view:
            case "Your round":
                _ask_for_any_cow(herd)
                show_steps(work, diary, Display())
                if len(diary.animals):
                    st.header("All cows", anchor=False)
                    cow_list(
                        animal_list(diary),
                        diary,
                        "Every cow that has an event",
                        most=len(diary.animals),
                    )
                st.header("Barn sheet", anchor=False)
                show_barn_sheet(herd, work)
            case "Events":
                if len(diary.happened):
                    show_case_figures(case_figures(diary, None))
                show_log(diary)
            case "Your farm":
                show_farm()


def _ask_for_any_cow(herd: str) -> None:
    def open_her() -> None:
        if tag := st.session_state["any_cow"].strip():
            open_window(Recording(Cow(herd, tag), in_example=False))

    with (
        st.form("any_cow_form", clear_on_submit=True, border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        st.text_input("Her tag or name", max_chars=80, key="any_cow", width=190)
        st.form_submit_button("Record", type="primary", on_click=open_her)
