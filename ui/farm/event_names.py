"""Asks what a file's own names for events mean."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from core.records.choices import Choices
from core.records.event_fields import SKIP
from core.report.event_words import KIND_NAMES
from core.units import counted

from ..intake import Intake
from ..text import inert

MEANINGS = {kind.value: name for kind, name in KIND_NAMES.items()} | {SKIP: "Not about udders"}
MOST_ASKED = 24


def ask_event_names(intake: Intake[Any], unknown: Mapping[str, int]) -> None:
    if not (unknown and (batch := intake.done)):
        return
    with st.form("event_names"):
        st.markdown("**What do these events mean?** They are left out until you say, once.")
        with st.container(horizontal=True):
            picked = {
                name: st.selectbox(
                    inert(f"{name[:40]} ({counted(rows, 'row')})"),
                    MEANINGS,
                    None,
                    MEANINGS.__getitem__,
                    key=f"event_name_{name}",
                    placeholder="Leave out for now",
                    width=190,
                )
                for name, rows in list(unknown.items())[:MOST_ASKED]
            }
        if st.form_submit_button("Use these meanings", type="primary"):
            files = [table.name for table in batch.tables if table.is_events]
            earlier = batch.answers.get(files[0], Choices()).events
            meanings = {name: kind for name, kind in picked.items() if kind}
            intake.answer(batch, files, events={**earlier, **meanings})
