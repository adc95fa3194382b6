"""The tests on show: the visitor's farm, or the simulated example."""

from functools import cache
from typing import NamedTuple

import pandas as pd
import streamlit as st

from core.csv_export import to_csv
from core.records.fields import TEST_COLUMNS
from core.records.simulated import simulated_herd

from ..downloads import download
from ..visit import current_farm, current_visit

example_herd = cache(simulated_herd)


class OpenHerd(NamedTuple):
    tests: pd.DataFrame
    is_example: bool


def open_herd() -> OpenHerd:
    tests = current_farm().tests
    if tests.empty or current_visit().choices.get("example"):
        return OpenHerd(example_herd(), True)
    return OpenHerd(tests, False)


def example_switch() -> None:
    """The example is never part of the farm, and can be looked at beside it."""
    if len(current_farm().tests) and not open_herd().is_example:
        st.button("Example herd", type="tertiary", on_click=_show_example, args=(True,))


def show_example_notice() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if current_farm().tests.empty:
            st.info("This is a **simulated example herd**. Add your own files to see your herd.")
            download("Template", _template, "herdlens-template.csv", "Simulated rows to type over.")
        else:
            st.info("This is a **simulated example herd**. It is not part of your farm.")
            st.button("Back to my farm", type="primary", on_click=_show_example, args=(False,))


def _show_example(shown: bool) -> None:
    current_visit().choices["example"] = shown


def _template() -> bytes:
    table = example_herd()
    rows = table[table["animal"] < 3].groupby("animal").tail(3)
    columns = rows[TEST_COLUMNS].drop(columns=["herd", "dim"])
    return to_csv(columns.rename(columns={"milk": "milk (kg)"}))
