"""The dry-off review."""

import streamlit as st

from core.herd.dry_off import Finding, dry_off_review
from core.herd.review import Review
from core.report.herd_words import (
    NEEDS_CALVING,
    rule_in_words,
)
from core.report.lists import dry_off_list
from core.units import counted

from ..charts import SCC_UNIT
from ..events.cow_lists import cow_list
from .settings import ask_dry_off_rule, current_settings


def show_dry_off(review: Review) -> None:
    if not review.has_calvings:
        st.info(NEEDS_CALVING)
        return
    rule = current_settings().dry_off
    late = dry_off_list(review, rule)
    flagged = (dry_off_review(review.tests, review.today, rule)["finding"] == Finding.FLAGGED).sum()
    st.markdown(
        f"**{flagged:,} of {counted(len(late), 'late-lactation cow')} flagged** for the vet to go "
        f"through. " + rule_in_words(rule, review.bands)
    )
    ask_dry_off_rule()
    if len(late):
        cow_list(late, review.diary, "Late-lactation cows, the flagged ones first")
    st.caption(
        f"Counts are in {SCC_UNIT}. These records hold no clinical cases or cultures, so the vet "
        f"must add those."
    )
