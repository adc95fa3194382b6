"""One animal, in milk or not: her forecast and why, her history, and her events."""

import pandas as pd
import streamlit as st

from core.herd.review import Review
from core.records.event_fields import EventKind
from core.report.event_words import PRESENCE_WORDS, day_in_words, event_in_words
from core.report.explain import why
from core.report.herd_words import STEP_NAMES
from core.units import cells, percent

from ..events.cow_lists import recording_for
from ..events.recorder import start
from ..farm.on_show import showing_example
from ..text import inert
from .cow_chart import show_cow_chart

EVENTS_IN_VIEW = 6
TREATED_LATELY = pd.Timedelta(days=45)


def show_cow_card(review: Review, holder: int, key: str = "card") -> None:
    diary = review.diary
    animal, events = diary.animals.loc[holder], diary.events[diary.events["holder"] == holder]
    history, today = (
        review.tests[diary.holders == holder],
        review.cows[review.cows["holder"] == holder],
    )
    step = review.steps["step"].get(holder)
    with st.container(horizontal=True, vertical_alignment="center"):
        facts = _facts(today.iloc[0]) if len(today) else _whereabouts(animal, history)
        st.markdown(" · ".join([f"**Cow {inert(animal['cow'])}**", *facts]), width="stretch")
        recording = recording_for(pd.Series({**animal, "step": step}), showing_example())
        st.button("Record", f"{key}_record", on_click=start, args=(recording,), type="primary")
    if pd.notna(step):
        st.markdown(f"Next step: **{STEP_NAMES[step]}**.")
    for cow in today.itertuples():
        st.markdown(
            f"Next test: about **{cells(cow.forecast)}** (likely {1000 * cow.low:,.0f} to "
            f"{1000 * cow.high:,.0f}). Chance of red: **{percent(cow.p_high)}**."
        )
        doses = events[events["treats"] & (events["event"] != EventKind.DRY_OFF)]
        if (doses["date"] >= cow.test_date - TREATED_LATELY).any():
            st.caption("She was treated. The forecast does not know that: it reads only her tests.")
    if len(history):
        show_cow_chart(history, review.outlook.fan(today.index), events, review.bands)
    for cow in today.itertuples():
        st.markdown(why(history, cow.forecast, review.bands))
    _timeline(events)


def _facts(cow: pd.Series) -> list[str]:
    facts = {"Lactation {:.0f}": "parity", "{:.0f} days in milk": "dim", "{:.1f} kg a day": "milk"}
    return [text.format(cow[name]) for text, name in facts.items() if pd.notna(cow[name])]


def _whereabouts(animal: pd.Series, history: pd.DataFrame) -> list[str]:
    tested = [f"last tested {day_in_words(animal['last_seen'])}"] if len(history) else []
    return [PRESENCE_WORDS[animal["presence"]], *tested]


def _timeline(events: pd.DataFrame) -> None:
    lines = [
        f"- **{day_in_words(event.date)}** {inert(event_in_words(event))}. {inert(event.note)}"
        for event in events.iloc[::-1].itertuples()
    ]
    if lines:
        st.markdown("\n".join(lines[:EVENTS_IN_VIEW]))
    if earlier := lines[EVENTS_IN_VIEW:]:
        st.expander(f"{len(earlier):,} earlier").markdown("\n".join(earlier))
