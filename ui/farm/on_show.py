"""The records on show: the visitor's farm, or the simulated example."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import streamlit as st

from core.csv_export import to_csv
from core.farm.farm import Farm
from core.farm.settings import Settings
from core.farm.store import FarmStore
from core.herd.money import Prices
from core.records.example import example_records
from core.records.fields import TEST_COLUMNS

from ..browser import is_narrow
from ..downloads import download
from ..visit import current_farm, current_visit, kept, make_room
from ..work import remembered

EXAMPLE_PRICES = Prices((0, 150, 250, 400), (0.44, 0.42, 0.40, 0.36))
STORY = "Its trouble is the dry period, and its top cow has Staph. aureus."


@cache
def shared_example() -> Farm:
    tests, events = example_records()
    return Farm(tests, events=events)


def example_farm() -> Farm:
    """With whatever this visitor has recorded or ticked in it."""
    stores = kept("example", list[FarmStore])
    if not stores:
        return shared_example()
    own = stores[0].farm()
    return remembered(
        "example", (own,), lambda: Farm(shared_example().tests, own.settings, events=own.events)
    )


def settings_on_show() -> Settings:
    """The visitor's own. The example has its own ticks, and prices until she gives hers."""
    settings = current_farm().settings
    if not showing_example():
        return settings
    ticks, prices = example_farm().settings.ticks, settings.prices or EXAMPLE_PRICES
    return replace(settings, ticks=ticks, prices=prices, species={})


def change_example(make: Callable[[FarmStore], object]) -> None:
    """Its events last for the visit, apart from her farm."""
    stores = kept("example", list[FarmStore])
    if not stores:
        stores.append(FarmStore(make_room=lambda size: make_room("example", size)))
        stores[0].record(shared_example().events)
    make(stores[0])


def showing_example() -> bool:
    choices = current_visit().choices
    is_empty = not (current_farm().has_records or choices.get("paddle_only"))
    return is_empty or bool(choices.get("example"))


def farm_on_show() -> Farm:
    """For its records. `settings_on_show` has the settings."""
    return example_farm() if showing_example() else current_farm()


def example_switch() -> None:
    """The example is never part of the farm, and can be looked at beside it."""
    if not showing_example():
        st.button("Look at the example herd", on_click=_choose, kwargs={"example": True})


def show_example_notice() -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        if current_farm().has_records:
            st.info(f"This is a **simulated example herd**, not part of your farm. {STORY}")
            st.button(
                "Back to my farm", type="primary", on_click=_choose, kwargs={"example": False}
            )
            return
        story = "" if is_narrow() else STORY
        st.info(
            f"This is a **simulated example herd**. Press **Add files** to see your own. {story}"
        )
        with st.popover("No file?"):
            st.markdown("Any CSV or Excel file with a cow, a test date and an SCC will do.")
            download("Template", _template, "herdlens-template.csv", "Simulated rows to type over.")
            own_round = {"example": False, "paddle_only": True}
            st.button("I have only a paddle", on_click=_choose, kwargs=own_round)


def _choose(**choices: bool) -> None:
    current_visit().choices.update(choices)


def _template() -> bytes:
    table = shared_example().tests
    rows = table[table["animal"] < 3].groupby("animal").tail(3)
    columns = rows[TEST_COLUMNS].drop(columns=["herd", "dim"])
    return to_csv(columns.rename(columns={"milk": "milk (kg)"}))
