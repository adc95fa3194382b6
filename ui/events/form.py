"""The one form for recording what was seen or done, in a window or on the mastitis page.

It holds only what is new. What is on her record is shown beside it, and is never saved again.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import streamlit as st

from core.errors import InputError
from core.events.cases import signs_of
from core.events.kinds import KINDS, EventKind
from core.mastitis.recorded import LEVEL_OF_PADDLE
from core.records.values.sign_cells import PRESENT
from core.report.event_words import GRADE_WORDS, KIND_NAMES

from ..widgets.fields import Fields
from ..widgets.sending import SWITCH, save_button
from . import inputs
from .animal import Animal
from .drafts import Draft
from .inputs import Event
from .saving import save

ORGANISMS = ["No growth", "Staph. aureus", "Strep. uberis", "E. coli", "CNS", "Contaminated"]
# These are saved by the tap on their result.
RESULTS = {
    EventKind.PADDLE: {words: result for result, words in inputs.PADDLE_WORDS.items()},
    EventKind.CULTURE: {"Sample sent": "", **{name: name for name in ORGANISMS}},
}


@dataclass
class Entered:
    """What the form holds, as it stands."""

    kind: EventKind
    fields: Fields
    events: list[Event] = field(default_factory=list)
    signs: dict[str, float] = field(default_factory=dict)
    """What they say about her udder, for her code."""


def ask_kind(draft: Draft, start: EventKind, place: str) -> EventKind:
    """It opens on whatever was begun and not saved."""
    start = draft.kinds.get(place) or next(iter(draft.unsaved), start)
    kind = draft.kinds[place] = st.pills(
        "What happened",
        list(KIND_NAMES),
        default=start,
        required=True,
        format_func=KIND_NAMES.__getitem__,
        label_visibility="collapsed",
        key=f"{SWITCH}{place}/kind/{hash(tuple(draft.forms.values()))}",
    )
    return kind


def ask_event(
    draft: Draft, kind: EventKind, animal: Animal | None, saved: Callable[[], object]
) -> Entered:
    """Without an animal it asks only what her code needs. `saved` is called once all is saved."""
    entered = Entered(kind, draft.fields(kind))
    if kind == EventKind.CLINICAL:
        _ask_about_case(entered, draft, animal is not None)
    elif animal:
        _ask_about_other(entered, draft, animal, saved)
    return entered


def _ask_about_case(entered: Entered, draft: Draft, can_save: bool) -> None:
    fields = entered.fields
    case = inputs.ask_signs(fields, {})
    treated = fields.tick("Treated today, or under treatment", "treated")
    paddle = fields.pills("Paddle test (CMT), if done", "paddle", None, inputs.PADDLE_WORDS)
    entered.signs = dict.fromkeys(signs_of(case["grade"], case["result"] or ""), PRESENT)
    entered.signs |= {"vet_treated": PRESENT} if treated else {}
    entered.signs |= {"cmt": LEVEL_OF_PADDLE[paddle]} if paddle else {}
    if not can_save:
        return
    quarters = inputs.ask_quarters(fields, {})
    with st.container(horizontal=True):
        day = inputs.ask_day(fields, EventKind.CLINICAL, draft.day, is_dose=False)
        note = inputs.ask_note(fields, {})
    dose = inputs.ask_dose(fields, EventKind.TREATMENT, day, {}) if treated else {}
    if case["grade"]:
        st.caption(f"Her signs imply severity grade {case['grade']}: {GRADE_WORDS[case['grade']]}.")
    found = {
        EventKind.CLINICAL: case if case["grade"] else None,
        EventKind.PADDLE: {"result": paddle} if paddle else None,
        EventKind.TREATMENT: dose if treated else None,
    }
    for kind, facts in found.items():
        if facts is not None:
            own_note = "" if entered.events else note
            entered.events.append(
                {"event": kind, "date": day, "quarter": quarters, "note": own_note, **facts}
            )


def _ask_about_other(
    entered: Entered, draft: Draft, animal: Animal, saved: Callable[[], object]
) -> None:
    kind, fields = entered.kind, entered.fields
    event: Event = {"event": kind}
    if "quarter" in KINDS[kind].fields:
        event["quarter"] = inputs.ask_quarters(fields, {})
    results = st.container(horizontal=True)
    medicine = st.container()
    with st.container(horizontal=True):
        if kind == EventKind.CULTURE:
            event["result"] = fields.text("Or another result", "result", width=200)
        event["date"] = inputs.ask_day(fields, kind, draft.day, kind == EventKind.TREATMENT)
        event["note"] = inputs.ask_note(fields, {})
    with medicine:
        event |= inputs.ask_dose(fields, kind, event["date"], {})
    entered.events = [event]
    query_tag(fields, animal, kind)
    with results:
        for label, result in RESULTS.get(kind, {}).items():
            tapped = replace(entered, events=[event | {"result": result}])
            save_button(label, fields.form + label, partial(_save, tapped, draft, animal, saved))


def query_tag(fields: Fields, animal: Animal, kind: EventKind) -> None:
    if kind != EventKind.BOUGHT and animal.doubt:
        fields.confirm(animal.doubt, "The tag is right")


def offer_saving(
    entered: Entered, draft: Draft, animal: Animal, saved: Callable[[], object]
) -> None:
    if entered.kind == EventKind.CLINICAL:
        query_tag(entered.fields, animal, entered.kind)
    if others := [KIND_NAMES[kind] for kind in draft.unsaved if kind != entered.kind]:
        st.markdown(f":orange-badge[Not saved yet] {', '.join(others)}")
    if entered.kind != EventKind.PADDLE:
        save_button("Save", entered.fields.form, partial(_save, entered, draft, animal, saved))


def _save(entered: Entered, draft: Draft, animal: Animal, saved: Callable[[], object]) -> None:
    entered.fields.require_no_problems()
    if not entered.events:
        raise InputError("Tick a sign, a treatment or a paddle test first. Counts come from files.")
    rows = inputs.as_rows(entered.events, animal.cow.herd, animal.cow.tag)
    save(rows, animal.in_example, form=entered.fields.form)
    draft.clear(entered.kind)
    if not draft.unsaved:
        saved()
