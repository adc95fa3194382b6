"""Asks what a file's own names for events mean."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from core.events.kinds import SKIP
from core.records.choices import Choices
from core.report.event_words import KIND_NAMES
from core.units import counted

from ..widgets.text import inert
from .intake import Batch, Intake

MEANINGS = {kind.value: name for kind, name in KIND_NAMES.items()} | {
    SKIP: "Neither udders nor medicine"
}
MOST_ASKED = 24


def ask_event_names(intake: Intake[Any], batch: Batch, unknown: Mapping[str, int]) -> None:
    with st.form("event_names"):
        st.markdown("**What do these events mean?** You are asked once.")
        with st.container(horizontal=True):
            picked = {
                name: st.selectbox(
                    inert(f"{name[:40]} ({counted(rows, 'row')})"),
                    MEANINGS,
                    None,
                    MEANINGS.__getitem__,
                    key=f"event_name_{name}",
                    placeholder="Choose",
                    width=190,
                )
                for name, rows in list(unknown.items())[:MOST_ASKED]
            }
        if st.form_submit_button("Use these meanings", type="primary"):
            files = [table.name for table in batch.tables if table.is_events]
            intake.answer(batch, files, Choices(events={n: k for n, k in picked.items() if k}))
