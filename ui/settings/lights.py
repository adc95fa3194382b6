"""The choice of traffic-light limits."""

from dataclasses import replace

import streamlit as st

from core.errors import InputError
from core.scc.bands import PRESETS, Bands

from ..charts import SCC_UNIT
from ..farm.changing import change_settings
from ..visit import current_farm, current_visit, saved_setting

OWN = "own"
NAMES = {"standard": "Standard", "early-warning": "Early warning", OWN: "My own limits"}
CAPTIONS = [
    "Amber from 100,000, red from 200,000 cells/mL",
    "Amber over 50,000, red over 100,000 cells/mL. Nearly half of an ordinary herd is red.",
    "",
]
HEIFER_LIMITS = (60, 120)


def choose_bands() -> None:
    bands, choices = current_farm().settings.bands, current_visit().choices
    preset = next((name for name, limits in PRESETS.items() if limits == bands), OWN)
    # Her own limits start as the standard ones, and must not snap back to that name.
    name = OWN if preset == "standard" and choices.get("own_limits") else preset
    setting = saved_setting("bands", name, _choose)
    st.radio("Limits", NAMES, format_func=NAMES.__getitem__, captions=CAPTIONS, **setting)
    if name != OWN:
        return
    _ask_limits("cows", (bands.amber, bands.red))
    st.toggle(
        "Other limits in the first lactation",
        **saved_setting(
            "heifers",
            bool(bands.heifers),
            lambda on: _save("heifers", HEIFER_LIMITS if on else None),
        ),
    )
    if bands.heifers:
        _ask_limits("heifers", bands.heifers)
    if error := st.session_state.pop("bands_error", None):
        st.error(f"{error} Your limits are unchanged.")


def _choose(name: str) -> None:
    current_visit().choices["own_limits"] = name == OWN
    change_settings(bands=PRESETS.get(name, Bands()))


def _ask_limits(animals: str, limits: tuple[float, float]) -> None:
    labels = [f"{colour} from, for {animals} ({SCC_UNIT})" for colour in ("Amber", "Red")]

    def save(_: object) -> None:
        _save(animals, (st.session_state[labels[0]], st.session_state[labels[1]]))

    for label, limit in zip(labels, limits, strict=True):
        st.number_input(label, 1, 5000, step=10, **saved_setting(label, max(1, int(limit)), save))


def _save(animals: str, limits: tuple[float, float] | None) -> None:
    bands = current_farm().settings.bands
    try:
        cows = Bands(*limits, bands.heifers) if limits and animals == "cows" else None
        change_settings(bands=cows or replace(bands, heifers=limits))
    except InputError as error:
        st.session_state["bands_error"] = str(error)
