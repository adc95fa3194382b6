"""The form in which one event is corrected or deleted."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from core.events.diary import Cow
from core.events.doses import is_dose
from core.events.kinds import KINDS, EventKind
from core.events.log import log_of
from core.events.rows import no_events
from core.report.event_words import KIND_NAMES, day_in_words, event_in_words

from ..widgets.fields import Fields
from ..widgets.sending import save_button
from ..widgets.text import inert
from . import inputs
from .animal import Animal, animal_of
from .form import query_tag
from .saving import save


def ask_correction(
    rows: pd.DataFrame, animal: Animal, form: str, saved: Callable[[], object]
) -> None:
    """`rows` are those of the ledger that tell of the event."""
    events, fields = log_of(rows).events, Fields(form)
    (old,) = events.head(1).itertuples()
    st.caption(inert(f"Correcting: {day_in_words(old.date)}: {event_in_words(old)}"))
    start = {name: v for name, v in events.iloc[0].items() if pd.notna(v) and v != ""}
    kind = fields.pills(
        "What happened",
        "event",
        EventKind(old.event),
        KIND_NAMES,
        required=True,
        label_visibility="collapsed",
    )
    if kind != old.event:
        start = {name: value for name, value in start.items() if name not in ("grade", "result")}
    event = {"event": kind, **_ask_finding(fields, kind, start)}
    with st.container(horizontal=True):
        tag = fields.text("Cow", "cow", old.cow, width=200)
        event["date"] = inputs.ask_day(fields, kind, old.date, is_dose(events).any())
        event["note"] = inputs.ask_note(fields, start)
    event |= inputs.ask_dose(fields, kind, event["date"], start)
    if tag != old.cow:
        query_tag(fields, animal_of(Cow(animal.cow.herd, tag), animal.in_example), kind)

    def replace_with(new: pd.DataFrame) -> None:
        if len(new):
            fields.require_no_problems()
        save(new, animal.in_example, rows["id"].tolist(), form)
        saved()

    with st.container(horizontal=True):
        corrected = inputs.as_rows([event], animal.cow.herd, tag)
        save_button("Save", form, partial(replace_with, corrected))
        delete = partial(replace_with, no_events())
        save_button(
            "Delete this event",
            f"{form}/delete",
            delete,
            type="secondary",
            icon=":material/delete:",
        )


def _ask_finding(fields: Fields, kind: EventKind, start: inputs.Event) -> inputs.Event:
    found = {name: start.get(name) for name in ("quarter", "grade", "result")}
    if "quarter" in KINDS[kind].fields:
        found["quarter"] = inputs.ask_quarters(fields, start)
    if kind == EventKind.CLINICAL:
        found |= inputs.ask_signs(fields, start)
    elif kind == EventKind.PADDLE:
        found["result"] = fields.pills("Result", "paddle", found["result"], inputs.PADDLE_WORDS)
    elif kind == EventKind.CULTURE:
        found["result"] = fields.text(
            "Result", "result", found["result"] or "", placeholder="Awaited"
        )
    return found
