"""The inputs for one event. Its result is the button that saves it."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
import streamlit as st

from core.events.kinds import DOSE_DETAILS, KINDS, QUARTERS, EventKind, Paddle
from core.records.event_fields import EVENT_LABELS
from core.report.event_words import GRADE_WORDS, KIND_NAMES

from ..visit import lasting

ORGANISMS = ["No growth", "Staph. aureus", "Strep. uberis", "E. coli", "CNS", "Contaminated"]
LONGEST_TEXT, EARLIEST, LATEST = 200, "1970-01-01", "2069-12-31"
QUARTER_HELP = "Left front, right front, left hind, right hind"
MILK_HELP = "The first day on which her milk may go in the tank, from the label or the vet."
RESULTS: dict[EventKind, dict[str, dict[str, Any]]] = {
    EventKind.PADDLE: {result.capitalize(): {"result": result.value} for result in Paddle},
    EventKind.CULTURE: {"Sample sent": {"result": ""}} | {o: {"result": o} for o in ORGANISMS},
    EventKind.CLINICAL: {f"{g}: {words}": {"grade": g} for g, words in GRADE_WORDS.items()},
}


def ask_event(key: str, start: Mapping[str, Any], save: Callable[[pd.DataFrame], None]) -> None:
    """`start` is an event to correct, or the cow, date and kind of a new one."""
    given = {
        name: v for name, v in start.items() if name in EVENT_LABELS and pd.notna(v) and v != ""
    }
    correcting = "note" in start
    kind = st.pills(
        "What happened",
        list(KIND_NAMES),
        required=True,
        format_func=KIND_NAMES.__getitem__,
        label_visibility="collapsed",
        **lasting(f"{key}_event", EventKind(given["event"])),
    )
    # A file may have given an event a product too, and a correction must not drop it unseen.
    asked = [
        *(
            n
            for n in KINDS[kind].fields
            if n != "grade" and (n, kind) != ("result", EventKind.PADDLE)
        ),
        *(n for n in ("product", "milk_ok_date", "diagnosis", *DOSE_DETAILS) if n in given),
    ]
    same = given if kind == given["event"] else {}
    unasked: dict[str, Any] = {
        name: same[name] for name in ("quarter", "grade", "result") if name in same
    }

    def submit(result: Mapping[str, Any]) -> None:
        typed = {
            name: st.session_state.get(f"{key}_{kind}_{name}") for name in [*asked, "date", "note"]
        }
        event: dict[str, Any] = {
            "herd": start["herd"],
            "cow": start["cow"],
            "event": kind,
            **unasked,
            **typed,
            **result,
        }
        event["cow"] = st.session_state.get(f"{key}_cow", event["cow"])
        save(
            pd.DataFrame([event]).explode("quarter")
            if "quarter" in event
            else pd.DataFrame([event])
        )

    def ask(name: str) -> None:
        _input(name, f"{key}_{kind}_{name}", (same if name == "result" else given).get(name))

    if "quarter" in asked:
        ask("quarter")
    with st.container(horizontal=True):
        for label, result in RESULTS.get(kind, {}).items():
            st.button(
                label, f"{key}_{kind}_{label}", on_click=submit, args=(result,), type="primary"
            )
    with st.container(horizontal=True):
        for name in dict.fromkeys([*asked, "date", "note"]):
            if name != "quarter":
                ask(name)
        if correcting:
            st.text_input("Cow", width=150, **lasting(f"{key}_cow", start["cow"]))
    if correcting or kind not in (EventKind.PADDLE, EventKind.CLINICAL):
        kind_of_button: Any = "secondary" if kind in RESULTS else "primary"
        st.button("Save", f"{key}_save", on_click=submit, args=({},), type=kind_of_button)


def _input(name: str, key: str, value: Any) -> None:  # noqa: ANN401
    label = "Or another result" if name == "result" else EVENT_LABELS[name]
    if name == "quarter":
        ask_quarters(key, [value] if value else [])
    elif name.endswith("date"):
        help = MILK_HELP if name == "milk_ok_date" else None
        day = value and value.date()
        st.date_input(label, None, EARLIEST, LATEST, help=help, width=140, **lasting(key, day))
    else:
        longest = max(LONGEST_TEXT, len(value or ""))
        st.text_input(label, max_chars=longest, width=150, **lasting(key, value))


def ask_quarters(key: str, start: list[str] | None = None) -> list[str]:
    return st.pills(
        "Quarter", QUARTERS, selection_mode="multi", help=QUARTER_HELP, **lasting(key, start)
    )
