"""The records on show: the visitor's farm, or the simulated example."""

from collections.abc import Callable
from functools import cache

import streamlit as st

from core.csv_export import to_csv
from core.farm.farm import Farm
from core.farm.store import FarmStore
from core.records.fields import TEST_COLUMNS
from core.records.simulated import simulated_herd
from core.records.simulated_events import simulated_events

from ..downloads import download
from ..visit import current_farm, current_visit, kept, make_room
from ..work import remembered


@cache
def _example() -> Farm:
    tests = simulated_herd()
    return Farm(tests, events=simulated_events(tests))


def example_farm() -> Farm:
    """With whatever this visitor has recorded in it."""
    stores = kept("example", list[FarmStore])
    if not stores:
        return _example()
    events = stores[0].farm().events
    return remembered("example", (events,), lambda: Farm(_example().tests, events=events))


def change_example(make: Callable[[FarmStore], object]) -> None:
    """Its events last for the visit, apart from her farm."""
    stores = kept("example", list[FarmStore])
    if not stores:
        stores.append(FarmStore(make_room=lambda size: make_room("example", size)))
        stores[0].record(_example().events)
    make(stores[0])


def showing_example() -> bool:
    choices = current_visit().choices
    is_empty = not (current_farm().has_records or choices.get("paddle_only"))
    return is_empty or bool(choices.get("example"))


def farm_on_show() -> Farm:
    """Its settings are not to be read: those are always the visitor's own."""
    return example_farm() if showing_example() else current_farm()


def example_switch() -> None:
    """The example is never part of the farm, and can be looked at beside it."""
    if not showing_example():
        st.button("Example herd", type="tertiary", on_click=_choose, kwargs={"example": True})


def show_example_notice() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if current_farm().has_records:
            st.info("This is a **simulated example herd**. It is not part of your farm.")
            st.button(
                "Back to my farm", type="primary", on_click=_choose, kwargs={"example": False}
            )
            return
        st.info("This is a **simulated example herd**. Add your own files to see your herd.")
        download("Template", _template, "herdlens-template.csv", "Simulated rows to type over.")
        own_round = {"example": False, "paddle_only": True}
        st.button("I have only a paddle", on_click=_choose, kwargs=own_round)


def _choose(**choices: bool) -> None:
    current_visit().choices.update(choices)


def _template() -> bytes:
    table = _example().tests
    rows = table[table["animal"] < 3].groupby("animal").tail(3)
    columns = rows[TEST_COLUMNS].drop(columns=["herd", "dim"])
    return to_csv(columns.rename(columns={"milk": "milk (kg)"}))
