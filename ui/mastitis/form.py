"""The form for one cow. It asks only for what the model in use reads."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st

from core.events.kinds import Paddle
from core.mastitis.model import CodeModel
from core.mastitis.typed import doubtful_counts, typed_entries
from core.report.display import Display
from core.report.mastitis.names import input_label
from core.units import cells

from ..charts import SCC_UNIT
from ..farm.open_herd import open_herd
from ..text import inert
from ..visit import current_farm, current_visit, kept, lasting

PROMPTS = {
    "scc": f"SCC ({SCC_UNIT})",
    "previous_scc": "Last SCC (thousands)",
    "milk": "Milk today ({})",
    "usual_milk": "Usual milk ({} a day)",
    "dim": "Days in milk",
    "parity": "Lactation number",
    "fat": "Fat (%)",
    "protein": "Protein (%)",
    "lactose": "Lactose (%)",
}
SIGNS = {
    "abnormal_milk": "Clots, flakes or watery milk",
    "swollen_udder": "Hot, hard or swollen quarter",
    "sick_cow": "Sick: fever, off her feed or down",
    "vet_treated": "Under treatment now",
}
PADDLE = {result.capitalize(): int(result != Paddle.NEGATIVE) for result in Paddle}
EXAMPLE = {"scc": 950.0, "previous_scc": 90.0, "milk": 24.0, "usual_milk": 33.0, "dim": 80.0}
PREFIX, YIELDS = "entry_", ["milk", "usual_milk"]


def number_fields(model: CodeModel) -> list[str]:
    read = dict.fromkeys(["scc", *model.fields])
    return [*(name for name in PROMPTS if name in read), *(n for n in read if n not in PROMPTS)]


def prompt(name: str) -> str:
    return PROMPTS[name].format(_display().milk_symbol) if name in PROMPTS else input_label(name)


def _display() -> Display:
    return Display.of((farm := current_farm()).settings_of(open_herd(farm)))


def in_kg(typed: pd.DataFrame) -> pd.DataFrame:
    """Yields are typed in the user's own unit."""
    return typed.assign(**typed.filter(YIELDS).astype(float) * _display().kg_per_unit)


def ask_about_cow(model: CodeModel) -> pd.DataFrame:
    typed = {"scc": _number("scc", "For example 250, which is 250,000", on_change=_leave_example)}
    _query(typed, "scc")
    typed |= {name: st.checkbox(text, **lasting(PREFIX + name)) for name, text in SIGNS.items()}
    if "clinical_case" in filled_in():
        label = "A clinical case is on her record"
        typed["clinical_case"] = st.checkbox(label, **lasting(f"{PREFIX}clinical_case"))
    paddle = st.segmented_control(
        "Paddle test (CMT), if done", list(PADDLE), **lasting(f"{PREFIX}cmt")
    )
    typed["cmt"] = PADDLE.get(paddle or "")
    with st.container(horizontal=True):
        typed |= {name: _number(name, "Unknown", width=150) for name in number_fields(model)[1:]}
    _query(typed, "previous_scc")
    return typed_entries(in_kg(pd.DataFrame([typed])), confirmed=True).assign(cow="")


def filled_in() -> dict[str, Any]:
    """What `fill` last put into the form."""
    return kept("filled_in", dict)


def fill(values: Mapping[str, Any]) -> None:
    """From a callback: start the form afresh with these values, and nothing of the cow before."""
    choices = current_visit().choices
    for key in {*st.session_state, *choices}:
        if str(key).startswith(PREFIX):
            old = st.session_state.get(key, choices.get(str(key)))
            blank = type(old)() if isinstance(old, bool | list) else None
            st.session_state[key] = choices[str(key)] = blank
    per_unit = _display().kg_per_unit
    values = {n: round(v / per_unit, 1) if n in YIELDS else v for n, v in values.items()}
    st.session_state.update({PREFIX + name: value for name, value in values.items()})
    filled_in().clear()
    filled_in().update(values)


def fill_example() -> None:
    fill(EXAMPLE | {"is_example": True})


def _leave_example() -> None:
    """Another count is another cow, who must not inherit the example's yield."""
    if "is_example" in filled_in():
        for name in EXAMPLE.keys() - {"scc"}:
            if st.session_state.get(PREFIX + name) == filled_in()[name]:
                st.session_state[PREFIX + name] = None
        filled_in().clear()


def _query(typed: dict[str, float | None], name: str) -> None:
    """Ask about a count that was probably typed in cells/mL, and leave it out until answered."""
    confirmed = kept("confirmed_counts", dict[str, float])
    for _, _, count in doubtful_counts(pd.DataFrame({name: [typed.get(name)]})):
        if confirmed.get(name) == count:
            return
        typed[name] = None
        st.warning(
            f"Counts are typed in thousands. What does {count:,.10g} mean?", icon=":material/help:"
        )
        with st.container(horizontal=True):
            st.button(
                cells(count / 1000),
                f"{name}_in_cells",
                on_click=st.session_state.update,
                args=({PREFIX + name: count / 1000},),
            )
            st.button(
                f"{count / 1000:g} million cells/mL",
                f"{name}_in_thousands",
                on_click=confirmed.update,
                args=({name: count},),
            )


def _number(name: str, placeholder: str, **options: Any) -> float | None:  # noqa: ANN401
    return st.number_input(
        prompt(name) if name in PROMPTS else inert(prompt(name)),
        value=None,
        step=1.0,
        format="%g",
        placeholder=placeholder,
        **options,
        **lasting(PREFIX + name),
    )
