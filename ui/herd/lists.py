"""The work list and the dry-off review."""

from typing import Any

import pandas as pd
import streamlit as st

from core.herd.dry_off import Finding, dry_off_review
from core.herd.review import Review
from core.report.herd_words import (
    NEEDS_CALVING,
    STEP_NAMES,
    STEP_REASONS,
    rule_in_words,
)
from core.report.lists import HEADINGS, SHARES, dry_off_list, work_list
from core.units import counted

from ..charts import SCC_UNIT
from ..tables import show_table
from .settings import ask_dry_off_rule, current_settings

MOST_ROWS_IN_VIEW = 10


def cow_list(cows: pd.DataFrame, alt: str, **options: Any) -> Any:  # noqa: ANN401
    """A list from `core.herd.lists`, with its figures formatted."""
    formats = dict.fromkeys(cows.select_dtypes("number"), "%,.0f") | dict.fromkeys(SHARES, "%.0f%%")
    formats |= {HEADINGS["tank_share"]: "%.1f%%", HEADINGS["milk"]: "%.1f"}
    return show_table(
        cows.assign(**{name: 100 * cows[name] for name in SHARES if name in cows}),
        MOST_ROWS_IN_VIEW,
        width="content",
        column_config={
            name: st.column_config.NumberColumn(format=f) for name, f in formats.items()
        },
        alt=alt,
        **options,
    )


def show_work_list(review: Review) -> None:
    st.caption(
        f"Counts are in {SCC_UNIT}. “Low in 3 tests” is her chance of at least one low count in "
        "her next three. Never treat or cull on one test."
    )
    for step, cows in work_list(review).items():
        st.header(f"{STEP_NAMES[step]}: {counted(len(cows), 'cow')}", anchor=False)
        if len(cows):
            st.markdown(STEP_REASONS[step])
            cow_list(cows, f"Cows whose next step is: {STEP_NAMES[step]}")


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
        cow_list(late, "Late-lactation cows, the flagged ones first")
    st.caption(
        f"Counts are in {SCC_UNIT}. These records hold no clinical cases or cultures, so the vet "
        f"must add those."
    )
