"""The dry-off list and the cull review."""

import streamlit as st

from core.report import decision_words as words
from core.report.lists import cull_list, dry_off_list
from core.report.month import Month

from ..events.cow_lists import cow_list
from ..settings.drawer import Section, settings_button


def show_dry_off(month: Month) -> None:
    st.header("Drying off", anchor=False)
    st.markdown(f"**{words.dry_off_in_words(month)}**")
    if len(month.dry_off):
        for warning in words.dry_off_warnings(month):
            st.warning(warning)
        cow_list(dry_off_list(month), month.review.diary, "Cows near drying off, the soonest first")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"{words.rule_in_words(month)} {words.AFTER_CALVING_NOTE}", width="stretch")
        settings_button("Change the rule", Section.DRY_OFF)


def show_cull_review(month: Month) -> None:
    st.header("Cull review", anchor=False)
    st.markdown(f"**{words.cull_in_words(month)}**")
    if len(month.review.to_cull):
        cow_list(cull_list(month), month.review.diary, "Cows that meet a trigger for culling")
        st.caption(f"{words.CULL_NOTE} {month.display.counts_note}")
