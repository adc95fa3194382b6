"""The inputs for one kind of event, as the table of kinds lists them."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st

from core.events.cases import SIGN_OF_GRADE, case_with, signs_of
from core.events.kinds import DOSE_DETAILS, KINDS, MEDICINE, QUARTERS, EventKind, Paddle
from core.records.event_fields import EVENT_LABELS
from core.report.event_words import day_in_words

from ..state.clock import today
from ..widgets.fields import Fields

Event = dict[str, Any]
SIGN_PROMPTS = {
    "abnormal_milk": "Clots, flakes or watery milk",
    "swollen_udder": "Hot, hard or swollen quarter",
    "sick_cow": "Sick: fever, off her feed or down",
}
PADDLE_WORDS = {result.value: result.capitalize() for result in Paddle}
QUARTER_HELP = "Left front, right front, left hind, right hind"
MILK_HELP = "The first day on which her milk may go in the tank, from the label or the vet. "
MILK_HELP += "Or type the withdrawal, such as “4 days”: it is rounded up to the next whole day."
OF_A_DOSE = (*MEDICINE, "diagnosis", *DOSE_DETAILS)
LONG_AGO = pd.Timedelta(days=365)


def ask_signs(fields: Fields, start: Mapping[str, Any]) -> Event:
    """A case's grade and result. One from a file keeps its own until a tick is changed."""
    before = signs_of(start.get("grade", 0), start.get("result", ""))
    signs = [s for s in SIGN_OF_GRADE.values() if fields.tick(SIGN_PROMPTS[s], s, s in before)]
    return (
        {name: start.get(name) for name in ("grade", "result")}
        if signs == before
        else case_with(signs)
    )


def ask_quarters(fields: Fields, start: Mapping[str, Any]) -> list[str]:
    quarters = [start["quarter"]] if start.get("quarter") else []
    return fields.pills("Quarter", "quarter", quarters, {q: q for q in QUARTERS}, help=QUARTER_HELP)


def ask_day(fields: Fields, kind: EventKind, start: pd.Timestamp, is_dose: bool) -> pd.Timestamp:
    """Only a calving can be expected, and only a dose planned."""
    if kind == EventKind.DUE:
        day = fields.date("Due on", "date", None if start == today() else start, expected=True)
        return day or start
    day = fields.date(EVENT_LABELS["date"], "date", start)
    if day is None or day == start:
        return start
    if day > today() and not is_dose:
        fields.refuse(f"{day_in_words(day)} has not come yet.")
    elif day > today():
        fields.confirm(f"{day_in_words(day)} has not come yet.", "It is a planned dose")
    elif day < today() - LONG_AGO:
        fields.confirm(f"{day_in_words(day)} is over a year ago.", "That date is right")
    return day


def ask_dose(fields: Fields, kind: EventKind, day: pd.Timestamp, start: Mapping[str, Any]) -> Event:
    """A file may have given any event a medicine, and a correction must not drop it unseen."""
    asked = [name for name in OF_A_DOSE if name in KINDS[kind].fields or name in start]

    def ask(name: str) -> object:
        if name.endswith("date"):
            help = MILK_HELP if name == "milk_ok_date" else None
            return fields.date(EVENT_LABELS[name], name, start.get(name), after=day, help=help)
        example = "Mastitis, if left empty" if name == "diagnosis" else None
        return fields.text(
            EVENT_LABELS[name], name, start.get(name, ""), placeholder=example, width=200
        )

    if not asked:
        return {}
    with st.container(horizontal=True):
        dose = {name: ask(name) for name in asked if name not in DOSE_DETAILS}
    if details := [name for name in asked if name in DOSE_DETAILS]:
        with (
            st.expander("Meat date, dose and batch", type="compact"),
            st.container(horizontal=True),
        ):
            dose |= {name: ask(name) for name in details}
    return dose


def ask_note(fields: Fields, start: Mapping[str, Any]) -> str:
    return fields.text(EVENT_LABELS["note"], "note", start.get("note", ""), width=200)


def as_rows(events: list[Event], herd: str, tag: str) -> pd.DataFrame:
    """One for each quarter of each."""
    rows = pd.DataFrame(events).assign(herd=herd, cow=tag)
    return rows.explode("quarter") if "quarter" in rows else rows
