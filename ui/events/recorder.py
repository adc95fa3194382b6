"""The window in which one cow's events are recorded, corrected or deleted."""

import secrets
from dataclasses import dataclass, field
from functools import partial

import pandas as pd
import streamlit as st

from core.errors import InputError
from core.events.diary import Cow
from core.events.holds import Cause
from core.events.kinds import EventKind
from core.herd.steps import Step
from core.report.event_words import day_in_words, event_in_words

from ..widgets.fields import Fields
from ..widgets.sending import save_button
from ..widgets.text import inert
from ..widgets.window import FIELDS, close_window, open_window, show_window
from .animal import Animal, animal_of, coded
from .answer import show_code, show_steps
from .correction import ask_correction
from .drafts import draft_for
from .form import ask_event, ask_kind, offer_saving
from .history import show_history
from .saving import save

KIND_FOR: dict[str | None, EventKind] = {
    Step.CALL_VET: EventKind.TREATMENT,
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
    key: str = field(default_factory=lambda: FIELDS + secrets.token_hex(8))


def show_recorder() -> None:
    """Call once on each page that has a Record button."""
    show_window(Recording, lambda recording: f"Cow {inert(recording.cow.tag)}", _window)


def _window(recording: Recording) -> None:
    animal = animal_of(recording.cow, recording.in_example)
    if recording.correcting is not None:
        ask_correction(recording.correcting, animal, recording.key, close_window)
        return
    with st.container():
        if kept_out := animal.kept_out_in_words:
            st.error(inert(kept_out), icon=":material/no_drinks:")
        _ask_milk_date(animal, Fields(recording.key))
    draft = draft_for(animal.cow, animal.in_example)
    kind = ask_kind(draft, KIND_FOR.get(recording.step, EventKind.PADDLE), recording.key)
    entered = ask_event(draft, kind, animal, close_window)
    with st.container():
        if kind == EventKind.CLINICAL or animal.record.signs.keys() - {"cmt"}:
            _, answer = coded(animal.record, draft.figures, entered.signs)
            show_code(answer)
            show_steps(answer, animal.record)
    offer_saving(entered, draft, animal, close_window)
    _offer_corrections(recording, animal)
    show_history(*animal.cow[:2], animal.events, animal.in_example, recording.key)


def _ask_milk_date(animal: Animal, fields: Fields) -> None:
    herd, tag, _ = animal.cow
    hers = listed.holds if (listed := animal.listed.by_tag.get((herd, tag))) else []
    if not (holds := [hold for hold in hers if not hold.milk_ok and hold.cause != Cause.CHOSEN]):
        return
    with st.container(border=True):
        last = max(hold.date for hold in holds)
        day = fields.date("Her milk is OK from", "milk_ok_date", None, after=last)

        def give() -> None:
            fields.require_no_problems()
            if day is None:
                raise InputError("Type the date first, from the label or the vet.")
            doses = animal.farm.ledger.rows_behind([hold.dose.Index for hold in holds if hold.dose])
            marked = pd.DataFrame({"date": [hold.date for hold in holds if not hold.dose]})
            marked = marked.assign(herd=herd, cow=tag, event=EventKind.TREATMENT)
            dated = pd.concat(filter(len, [doses, marked])).assign(milk_ok_date=day)
            save(dated, animal.in_example, doses["id"].tolist(), fields.form)
            close_window()

        save_button("Save date", fields.form, give)


def _offer_corrections(recording: Recording, animal: Animal) -> None:
    def correct(label: int) -> None:
        rows = animal.farm.ledger.rows_behind([label])
        open_window(Recording(recording.cow, recording.in_example, correcting=rows))

    if len(animal.events):
        st.markdown("**Her events.** Tap one to correct or delete it.")
    for event in animal.events.tail(EVENTS_IN_VIEW).iloc[::-1].itertuples():
        st.button(
            inert(f"{day_in_words(event.date)}: {event_in_words(event)}"),
            key=f"{recording.key}_event_{event.Index}",
            type="tertiary",
            icon=":material/edit:",
            on_click=partial(correct, event.Index),
        )
