"""The window in which one cow's event is recorded, corrected or deleted."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd
import streamlit as st

from core.errors import InputError
from core.herd.steps import Step
from core.records.event_fields import EventKind
from core.records.events.diary import Cow
from core.records.events.log import no_events
from core.records.events.withheld import withholding
from core.report.event_words import day_in_words, event_in_words

from ..farm.on_show import example_farm
from ..text import inert
from ..visit import current_farm
from ..window import FIELDS, close_window, is_open, open_window, show_window
from .event_form import ask_event
from .saving import confirm_saving, save, today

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
    key: str = field(default_factory=lambda: FIELDS + secrets.token_hex(4))


def show_recorder() -> None:
    """Call once on each page that has a Record button."""
    confirm_saving()
    show_window(Recording, lambda recording: f"Cow {inert(recording.cow.tag)}", _window)


def _window(recording: Recording) -> None:
    diary = (example_farm() if recording.in_example else current_farm()).diary
    if problem := st.session_state.pop(f"{recording.key}_problem", None):
        st.error(inert(problem), icon=":material/error:")
    if (old := recording.correcting) is not None:
        st.caption(f"Correcting: {_line(next(old.itertuples()))}")
        ask_event(recording.key, old.iloc[0].to_dict(), lambda new: _finish(recording, new, old))
        delete = (recording, no_events(), old)
        st.button("Delete this event", icon=":material/delete:", on_click=_finish, args=delete)
        return
    events = diary.events[diary.events["holder"] == diary.holder_of(*recording.cow)]
    _ask_milk_dates(
        recording, events.loc[events.index.intersection(withholding(diary, today()).index)]
    )
    kind = KIND_FOR.get(recording.step, EventKind.PADDLE)
    blank = {"herd": recording.cow.herd, "cow": recording.cow.tag, "date": today(), "event": kind}
    ask_event(recording.key, blank, lambda new: _finish(recording, new))
    _offer_corrections(recording, events)


def _ask_milk_dates(recording: Recording, doses: pd.DataFrame) -> None:
    undated = doses[doses["milk_ok_date"].isna()]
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
                replace(recording, correcting=events.loc[[event.Index]], key=f"{recording.key}c"),
            ),
        )


def _line(event: Any) -> str:  # noqa: ANN401
    return inert(f"{day_in_words(event.date)}: {event_in_words(event)}")


def _finish(recording: Recording, events: pd.DataFrame, old: pd.DataFrame | None = None) -> None:
    # The second half of a double tap arrives after the window has closed.
    if is_open(recording):
        try:
            save(events, recording.in_example, old)
        except InputError as error:
            st.session_state[f"{recording.key}_problem"] = str(error)
            return
        close_window()
    st.rerun()
