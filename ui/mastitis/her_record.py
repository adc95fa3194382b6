"""Ties the form to one of the farm's cows: fills in her record, and saves what was seen to it."""

from typing import Any

import pandas as pd
import streamlit as st

from core.errors import InputError
from core.events.diary import Cow, Presence
from core.events.kinds import EventKind
from core.farm.farm import Farm
from core.mastitis.entries import latest_entries
from core.mastitis.recorded import RECORDED, SIGN_OF_GRADE, implied_grade, recorded_signs
from core.records.event_fields import EVENT_LABELS
from core.records.values.sign_cells import ABSENT, PRESENT
from core.records.values.tags import tag_key
from core.report.event_words import GRADE_WORDS, day_in_words

from ..clock import today
from ..events.event_form import EARLIEST, LONGEST_TEXT, MILK_HELP, ask_quarters
from ..events.keep_out import keep_out_list
from ..events.saving import save
from ..farm.open_herd import open_herd
from ..text import inert
from ..visit import current_farm, lasting
from ..work import remembered
from .form import PREFIX, PROMPTS, fill, filled_in

PICKED = "picked_for_form"


def pick_cow() -> Cow | None:
    """Always one of the user's own, or a new one: what is saved here never goes to the example."""
    farm = current_farm()
    cows = remembered("cows_to_pick", (farm.tests, farm.events), lambda: _cows(farm))
    arguments = lasting(PICKED)
    typed = st.session_state.get(PICKED)
    label = st.selectbox(
        "Cow (optional)",
        [*cows, *([typed] if typed and typed not in cows else [])],
        None,
        placeholder="Cow (optional): pick her, or type a tag",
        label_visibility="collapsed",
        accept_new_options=True,
        on_change=lambda: _fill_in(farm, _cow(st.session_state[PICKED], cows, farm)),
        **arguments,
    )
    if tested := filled_in().get("test_date"):
        st.caption(f"Her figures are from the test of {day_in_words(tested)}.")
    return _cow(label, cows, farm)


def _cows(farm: Farm) -> dict[str, Cow]:
    animals = farm.diary.animals
    here = animals[animals["presence"] != Presence.GONE]
    cows = sorted(zip(here["herd"].tolist(), here["cow"].tolist(), strict=True))
    several = len(farm.all_herds) > 1
    return {f"{cow} ({herd})" if several and herd else cow: Cow(herd, cow) for herd, cow in cows}


def _cow(label: str | None, cows: dict[str, Cow], farm: Farm) -> Cow | None:
    if label is None or not label.strip():
        return None
    if label in cows:
        return cows[label]
    herd = open_herd(farm)
    alike = (
        cow for cow in cows.values() if cow.herd == herd and tag_key(cow.tag) == tag_key(label)
    )
    return next(alike, Cow(herd, label.strip()))


def _fill_in(farm: Farm, cow: Cow | None) -> None:
    known = _record_of(farm, cow) if cow else {}
    # Naming a new cow after typing her figures must not wipe them.
    if known or filled_in():
        fill(known)


def _record_of(farm: Farm, cow: Cow) -> dict[str, Any]:
    hers = farm.diary.animals[farm.diary.animals.index == farm.diary.holder_of(*cow)]
    entries = remembered("latest_entries", (farm.tests,), lambda: latest_entries(farm.tests))
    is_hers = (entries["herd"] == cow.herd) & (entries["cow"] == cow.tag)
    tested = entries[is_hers & (hers["presence"] == Presence.TESTED).any()]
    signs = recorded_signs(farm.diary, keep_out_list(False), today()).reindex(hers.index)
    levels = pd.concat([signs, tested]).reindex(columns=RECORDED).astype(float).max()
    known = tested.reindex(columns=["test_date", *PROMPTS]).head(1).stack().dropna().droplevel(0)
    paddle = {ABSENT: "Negative", PRESENT: "Positive"}.get(levels.pop("cmt"))
    ticks = dict.fromkeys(levels.index[levels == PRESENT], True)
    return {
        **known,
        **ticks,
        **({"cmt": paddle} if paddle else {}),
        **({"cow": cow} if len(hers) else {}),
    }


def show_saving(cow: Cow | None, entry: pd.Series) -> None:
    grade, paddle = implied_grade(entry), st.session_state.get(f"{PREFIX}cmt")
    treated = entry["vet_treated"] == PRESENT
    if grade:
        st.markdown(f"Her signs imply **severity grade {grade}**: {GRADE_WORDS[grade]}.")
    typed: dict[str, Any] = {}
    if cow and (grade or paddle or treated):
        typed["quarter"] = ask_quarters(f"{PREFIX}quarter")
    if cow and treated:
        with st.container(horizontal=True):
            typed |= _ask_treatment()
    with st.container(horizontal=True):
        why_not = None if cow else "Pick a cow, or type her tag, at the top."
        pressed = st.button("Save to her record", type="primary", disabled=not cow, help=why_not)
        st.button("Next cow", on_click=_next_cow)
    if pressed and cow:
        _save(cow, _news(grade, paddle, treated, typed))


def _ask_treatment() -> dict[str, Any]:
    product = st.text_input("Product", None, LONGEST_TEXT, width=150, **lasting(f"{PREFIX}product"))
    label, key = EVENT_LABELS["milk_ok_date"], f"{PREFIX}milk_ok_date"
    milk_ok = st.date_input(label, None, EARLIEST, help=MILK_HELP, width=150, **lasting(key))
    return {"product": product, "milk_ok_date": milk_ok}


def _news(
    grade: int | None, paddle: str | None, treated: bool, typed: dict[str, Any]
) -> list[dict[str, Any]]:
    """What came from her record is not recorded a second time, unless it is given more detail."""
    known, quarter = filled_in(), typed.get("quarter", [])
    events: list[dict[str, Any]] = []
    if grade and (quarter or SIGN_OF_GRADE[grade] not in known):
        events.append({"event": EventKind.CLINICAL, "grade": grade})
    if paddle and (quarter or paddle != known.get("cmt")):
        events.append({"event": EventKind.PADDLE, "result": paddle.lower()})
    if treated and (typed["product"] or typed["milk_ok_date"] or "vet_treated" not in known):
        events.append({"event": EventKind.TREATMENT, **typed})
    return [event | {"quarter": quarter} for event in events]


def _save(cow: Cow, news: list[dict[str, Any]]) -> None:
    if not news:
        st.info("There is no new sign, paddle test or treatment to save. Counts come from files.")
        return
    events = pd.DataFrame(news).explode("quarter").assign(herd=cow.herd, cow=cow.tag, date=today())
    try:
        save(events, in_example=False)
    except InputError as error:
        st.error(inert(error), icon=":material/error:")
        return
    filled_in()["cow"] = cow
    st.rerun()


def _next_cow() -> None:
    fill({})
    st.session_state[PICKED] = None
