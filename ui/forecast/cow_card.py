"""One animal, in milk or not: her forecast and why, her history, and her events."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from core.events.diary import Cow
from core.herd.steps import Step
from core.report.display import Display
from core.report.event_words import PRESENCE_WORDS, day_in_words, event_in_words
from core.report.explain import why
from core.report.herd_words import STEP_NAMES, STEP_REASONS
from core.report.keep_out_words import kept_out_in_words
from core.report.month import Month
from core.units import percent

from ..events.cow_lists import cow_in
from ..events.history import show_history
from ..events.recorder import Recording
from ..widgets.text import inert
from ..widgets.window import open_window, show_window
from .cow_chart import show_cow_chart

EVENTS_IN_VIEW = 6
TREATED_LATELY = pd.Timedelta(days=45)


def show_card_window(month: Month) -> None:
    def draw(cow: Cow) -> None:
        if (holder := month.review.diary.holder_of(*cow)) is None:
            st.markdown("She is not in this herd's records.")
        else:
            show_cow_card(month, holder, "window")

    show_window(Cow, lambda _: "Her card", draw, width="medium")


def show_cow_card(month: Month, holder: int, key: str) -> None:
    review, diary, display = month.review, month.review.diary, month.display
    animal, events = diary.animals.loc[holder], diary.events[diary.events["holder"] == holder]
    history, today = (
        review.tests[diary.holders == holder],
        review.cows[review.cows["holder"] == holder],
    )
    step = review.steps["step"].get(holder)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        facts = _facts(today.iloc[0], display) if len(today) else _whereabouts(animal, history)
        st.markdown(" · ".join([f"**Cow {inert(animal['cow'])}**", *facts]), width="stretch")
        recording = Recording(cow_in(animal), month.is_simulated, step)
        st.button(
            "Record", f"{key}_record", on_click=open_window, args=(recording,), type="primary"
        )
    if kept_out := kept_out_in_words(month.keep_out, animal["herd"], animal["cow"]):
        st.error(inert(kept_out), icon=":material/no_drinks:")
    if step == Step.CALL_VET:
        st.error(f"**{STEP_NAMES[step]}.** {STEP_REASONS[step]}", icon=":material/call:")
    elif pd.notna(step):
        st.markdown(f"Next step: **{STEP_NAMES[step]}**.")
    for cow in today.itertuples():
        st.markdown(
            f"Next test: about **{display.count(cow.forecast)}** (likely "
            f"{display.span(cow.low, cow.high)}). Chance of red: **{percent(cow.p_high)}**."
        )
        doses = events[events["treats_udder"]]
        if (doses["date"] >= cow.test_date - TREATED_LATELY).any():
            st.caption("She was treated. The forecast does not know that: it reads only her tests.")
    if len(history):
        show_cow_chart(history, review.outlook.fan(today.index), events, review.bands, display)
    for cow in today.itertuples():
        st.markdown(why(history, cow.forecast, review.bands, display))
    _timeline(events)
    show_history(animal["herd"], animal["cow"], events, month.is_simulated, key)


def _facts(cow: pd.Series, display: Display) -> list[str]:
    facts: dict[str, Callable[[Any], str]] = {
        "name": inert,
        "pen": lambda pen: f"Pen {inert(pen)}",
        "parity": "Lactation {:.0f}".format,
        "dim": "{:.0f} days in milk".format,
        "milk": lambda kg: f"{display.milk(kg)} a day",
        "repro": inert,
    }
    return [write(cow[name]) for name, write in facts.items() if pd.notna(cow.get(name))]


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
