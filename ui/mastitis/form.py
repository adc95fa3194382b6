"""The form for one cow. An adopted model brings its own inputs."""

import pandas as pd
import streamlit as st

from core.mastitis.model import CodeModel
from core.mastitis.typed import doubtful_counts, typed_entries
from core.report.mastitis.names import input_label
from core.units import cells

from ..charts import SCC_UNIT
from ..text import inert
from ..visit import kept, lasting

PROMPTS = {
    "scc": f"SCC ({SCC_UNIT})",
    "previous_scc": "Last SCC (thousands)",
    "milk": "Milk today (kg)",
    "usual_milk": "Usual milk (kg a day)",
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
PADDLE = {"Negative": 0, "Trace or positive": 1}
EXAMPLE = {"scc": 950.0, "previous_scc": 90.0, "milk": 24.0, "usual_milk": 33.0, "dim": 80.0}


def number_fields(model: CodeModel) -> list[str]:
    return list(PROMPTS) if model.ordinary_risk else list(dict.fromkeys(["scc", *model.fields]))


def prompt(name: str) -> str:
    return PROMPTS.get(name, input_label(name))


def ask_about_cow(model: CodeModel) -> pd.DataFrame:
    typed = {"scc": _number("scc", "For example 250, which is 250,000")}
    _query(typed, "scc")
    st.markdown("**What do you see?**")
    typed |= {name: st.checkbox(text, **lasting(f"cow_{name}")) for name, text in SIGNS.items()}
    paddle = st.segmented_control("Paddle test (CMT), if done", list(PADDLE), **lasting("cow_cmt"))
    typed["cmt"] = PADDLE.get(paddle or "")
    others = number_fields(model)[1:]
    with st.expander("More of her record (optional)", expanded=not model.ordinary_risk):
        with st.container(horizontal=True):
            typed |= {name: _number(name, "Unknown", width=150) for name in others}
        _query(typed, "previous_scc")
        if unused := [input_label(name).lower() for name in others if name not in model.fields]:
            st.caption(
                f"This model does not use {' or '.join(unused)}: they did not make it better."
            )
    return typed_entries(pd.DataFrame([typed]), confirmed=True).assign(cow="")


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
                args=({f"cow_{name}": count / 1000},),
            )
            st.button(
                f"{count / 1000:g} million cells/mL",
                f"{name}_in_thousands",
                on_click=confirmed.update,
                args=({name: count},),
            )


def fill_example() -> None:
    st.session_state.update({f"cow_{name}": value for name, value in EXAMPLE.items()})


def _number(name: str, placeholder: str, width: int | None = None) -> float | None:
    return st.number_input(
        PROMPTS.get(name) or inert(prompt(name)),
        value=None,
        step=1.0,
        format="%g",
        placeholder=placeholder,
        width=width or "stretch",
        **lasting(f"cow_{name}"),
    )
