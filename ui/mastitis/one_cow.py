"""One cow: her figures and the form for what is new, beside her code."""

import streamlit as st

from core.events.diary import Cow, Presence
from core.events.kinds import EventKind
from core.farm.farm import Farm
from core.mastitis.model import CodeModel
from core.mastitis.one_cow import CowRecord
from core.mastitis.past_tests import RECENT_DAYS
from core.records.values.tags import tag_order
from core.report.event_words import dated_in_words, day_in_words

from ..events import drafts
from ..events.animal import Animal, animal_of, coded
from ..events.answer import show_code, show_steps
from ..events.form import ask_event, ask_kind, offer_saving
from ..events.recorder import Recording
from ..farm.open_herd import open_herd
from ..state import tab
from ..state.cache import cached
from ..state.clock import today
from ..state.farm import current_farm
from ..widgets.fields import Fields
from ..widgets.sending import SWITCH
from ..widgets.text import inert
from ..widgets.window import has_window
from .answer import show_details
from .figures import ask_figure, number_fields

PICKED = f"{SWITCH}cow"
EXAMPLE = {"scc": 950.0, "previous_scc": 90.0, "milk": 24.0, "usual_milk": 33.0, "dim": 80.0}


def show_one_cow(model: CodeModel) -> None:
    if has_window(Recording):  # It is the same form.
        return
    top = st.container(key="code_line")
    form, answer = st.columns([2, 3], gap="large")
    with form:
        animal = _pick_cow()
        record = animal.record if animal else CowRecord()
        draft = drafts.draft_for(animal.cow if animal else None)
        known = EXAMPLE if draft.is_example else record.figures
        fields = Fields(draft.id, f"{record.tested}/{draft.is_example}")
        count, *others = number_fields(model)
        with st.container():
            _show_record(animal)
        figures = {count: ask_figure(fields, count, known)}
        if draft.is_example and figures[count] != EXAMPLE[count]:
            draft.is_example = False  # Another count is another cow, without the example's yield.
            st.rerun()
        with st.container():
            kind = ask_kind(draft, EventKind.CLINICAL, PICKED) if animal else EventKind.CLINICAL
        entered = ask_event(draft, kind, animal, saved=lambda: None)
        with st.container():
            if animal:
                offer_saving(entered, draft, animal, saved=lambda: None)
            else:
                st.caption("To save this to her record, pick a cow or type her tag at the top.")
        with st.container(horizontal=True):
            figures |= {name: ask_figure(fields, name, known) for name in others}
        st.button("Next cow", f"{SWITCH}next_cow", on_click=_next_cow, args=(animal,))
    draft.figures = {
        name: value for name, value in figures.items() if value != record.figures.get(name)
    }
    entry, code = coded(record, draft.figures, entered.signs)
    with top:
        show_code(code)
    with answer:
        show_steps(code, record)
        show_details(entry, code, model)
        if not (code["code"] or animal):
            st.button("Fill in an example cow", on_click=setattr, args=(draft, "is_example", True))


def _pick_cow() -> Animal | None:
    """Always one of the user's own, or a new one: what is saved here never goes to the example."""
    farm = current_farm()
    cows = cached("cows_to_pick", (farm.tests, farm.events), lambda: _cows(farm))
    arguments, typed = tab.widget(PICKED), st.session_state.get(PICKED)
    label = st.selectbox(
        "Cow (optional)",
        [*cows, *([typed] if typed and typed not in cows else [])],
        None,
        placeholder="Cow (optional): pick her, or type a tag",
        label_visibility="collapsed",
        accept_new_options=True,
        **arguments,
    )
    animal = None
    if label and label.strip():
        # A label outlives the herd's name in it.
        meant = tab.value("labelled cows", dict[str, Cow])
        if label in cows:
            meant[label] = cows[label]
        cow = meant.get(label) or Cow(open_herd(farm), label.strip())
        animal = animal_of(cow, in_example=False)
        drafts.give_unnamed_draft_to(animal.cow)
    return animal


def _cows(farm: Farm) -> dict[str, Cow]:
    animals = farm.diary.animals
    here = animals[animals["presence"] != Presence.GONE]
    cows = zip(here["herd"].tolist(), here["cow"].tolist(), strict=True)
    several = len(farm.all_herds) > 1
    return {
        f"{tag} ({herd})" if several and herd else tag: Cow(herd, tag)
        for herd, tag in sorted(cows, key=lambda cow: (cow[0], tag_order(cow[1])))
    }


def _show_record(animal: Animal | None) -> None:
    others = [
        cow.tag for cow in drafts.cows_with_unsaved_entries() if not animal or cow != animal.cow
    ]
    if others:
        st.markdown(
            f":orange-badge[Not saved yet] What you entered for {inert(', '.join(others))}."
        )
    if animal is None:
        return
    if kept_out := animal.kept_out_in_words:
        st.error(inert(kept_out), icon=":material/no_drinks:")
    said, record, events = [], animal.record, animal.events
    if record.tested:
        tested = f"test of {day_in_words(record.tested)}"
        said.append(
            f"Her figures are from the {tested}."
            if record.figures
            else f"Her {tested} is too old to use."
        )
    recent = events[(today() - events["date"]).dt.days.between(0, RECENT_DAYS)]
    if len(recent):
        said.append(f"On her record: {'; '.join(dated_in_words(recent))}.")
    if said:
        st.caption(inert(" ".join(said)))


def _next_cow(animal: Animal | None) -> None:
    """A named cow's unsaved entries wait for her to be picked again."""
    if animal is None or not drafts.draft_for(animal.cow).unsaved:
        drafts.discard(animal.cow if animal else None)
    st.session_state[PICKED] = None
