"""Saves events to the farm that is on show, and knows the user's own day."""

import datetime

import pandas as pd
import streamlit as st

from core.records.events.log import checked_events
from core.report.event_words import event_in_words
from core.units import counted

from ..farm.changing import change_now
from ..farm.on_show import change_example
from ..text import inert

EVENTS_NAMED = 4


def today() -> pd.Timestamp:
    """By the browser's clock: a hosted server may be in another day."""
    behind = st.context.timezone_offset
    if behind is None:
        return pd.Timestamp.today().normalize()
    now = datetime.datetime.now(datetime.UTC) - datetime.timedelta(minutes=behind)
    return pd.Timestamp(now.date())


def save(events: pd.DataFrame, in_example: bool, replacing: pd.DataFrame | None = None) -> None:
    """Raises `InputError`, and saves nothing, if any of them cannot be used."""
    events = checked_events(events)
    (change_example if in_example else change_now)(lambda store: store.record(events, replacing))
    if len(events) > EVENTS_NAMED:
        said = f"Recorded {counted(len(events), 'event')}."
    else:
        said = " ".join(f"Cow {e.cow}. {event_in_words(e)}." for e in events.itertuples())
    st.session_state["events_saved"] = said or "Deleted."


def confirm_saving() -> None:
    if said := st.session_state.pop("events_saved", None):
        st.toast(inert(said), icon=":material/check_circle:")
