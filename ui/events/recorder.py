"""The window in which one cow's event is recorded, corrected or deleted."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd
import streamlit as st

from core.errors import InputError
from core.events.diary import Cow
from core.events.holds import Cause
from core.events.kinds import EventKind
from core.events.log import log_of
from core.events.rows import no_events
from core.herd.steps import Step
from core.report.event_words import day_in_words, event_in_words

from ..clock import today
from ..farm.on_show import farm_of
from ..text import inert
from ..window import FIELDS, close_window, is_open, open_window, show_window
from .event_form import ask_event
from .history import show_history
from .saving import save

KIND_FOR: dict[str | None, EventKind] = {
    Step.CULTURE: EventKind.CULTURE,
    Step.VET: EventKind.CULTURE,
}
EVENTS_IN_VIEW = 30


@dataclass(frozen=True)
class Recording:
    cow: Cow
    in_example: bool
    step: str | None = None
    correcting: pd.DataFrame | None = None
    """The rows of the ledger that tell of one event."""
    key: str = field(default_factory=lambda: FIELDS + secrets.token_hex(4))


def show_recorder() -> None:
    """Call once on each page that has a Record button."""
    show_window(Recording, lambda recording: f"Cow {inert(recording.cow.tag)}", _window)


def _window(recording: Recording) -> None:
    farm = farm_of(recording.in_example)
    diary = farm.diary
    if problem := st.session_state.pop(f"{recording.key}_problem", None):
        st.error(inert(problem), icon=":material/error:")
    if (old := recording.correcting) is not None:
        event = log_of(old).events
        st.caption(f"Correcting: {_line(next(event.itertuples()))}")
        ask_event(recording.key, event.iloc[0].to_dict(), lambda new: _finish(recording, new, old))
        delete = (recording, no_events(), old)
        st.button("Delete this event", icon=":material/delete:", on_click=_finish, args=delete)
        return
    events = diary.events[diary.events["holder"] == diary.holder_of(*recording.cow)]
    holds = farm.keep_out(today=today()).holds
    holds = holds[(holds["herd"] == recording.cow.herd) & (holds["cow"] == recording.cow.tag)]
    undated = holds["label"][(holds["cause"] == Cause.DOSE) & holds["milk_ok_date"].isna()]
    _ask_milk_dates(recording, farm.ledger.rows_behind(undated.tolist()))
    kind = KIND_FOR.get(recording.step, EventKind.PADDLE)
    blank = {"herd": recording.cow.herd, "cow": recording.cow.tag, "date": today(), "event": kind}
    ask_event(recording.key, blank, lambda new: _finish(recording, new))
    _offer_corrections(recording, events)
    show_history(*recording.cow[:2], events, recording.in_example, recording.key)


def _ask_milk_dates(recording: Recording, undated: pd.DataFrame) -> None:
    if undated.empty:
        return
    key = f"{recording.key}_missing_date"

    def give() -> None:
        if day := st.session_state.get(key):
            _finish(recording, undated.assign(milk_ok_date=pd.Timestamp(day)), undated)

    with st.container(border=True):
        lines = "  \n".join(map(_line, undated.itertuples()))
        st.markdown(f"**Her milk stays out until you give a date.**  \n{lines}")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.date_input("Her milk is OK from", None, undated["date"].max(), key=key, width=170)
            st.button("Save date", type="primary", on_click=give)


def _offer_corrections(recording: Recording, events: pd.DataFrame) -> None:
    if len(events):
        st.markdown("**Her events.** Tap one to correct or delete it.")
    for event in events.tail(EVENTS_IN_VIEW).iloc[::-1].itertuples():
        st.button(
            _line(event),
            key=f"{recording.key}_event_{event.Index}",
            type="tertiary",
            icon=":material/edit:",
            on_click=open_window,
            args=(
                replace(
                    recording,
                    correcting=farm_of(recording.in_example).ledger.rows_behind([event.Index]),
                    key=f"{recording.key}c",
                ),
            ),
        )


def _line(event: Any) -> str:  # noqa: ANN401
    return inert(f"{day_in_words(event.date)}: {event_in_words(event)}")


def _finish(recording: Recording, events: pd.DataFrame, old: pd.DataFrame | None = None) -> None:
    # The second half of a double tap arrives after the window has closed.
    if is_open(recording):
        try:
            save(
                events, recording.in_example, [] if old is None else list(old["id"]), recording.key
            )
        except InputError as error:
            st.session_state[f"{recording.key}_problem"] = str(error)
            return
        close_window()
    st.rerun()
