"""The records on show: the visitor's farm, or the simulated example."""

from dataclasses import replace
from functools import cache

import streamlit as st

from core.csv_export import to_csv
from core.events.example import example_records
from core.farm.database import Database
from core.farm.farm import Farm
from core.farm.settings import Species
from core.farm.store import FarmStore
from core.herd.money import Prices
from core.records.fields import TEST_COLUMNS

from ..browser import is_narrow
from ..downloads import download
from ..visit import current_farm, current_visit, kept, make_room
from ..work import remembered

EXAMPLE_PRICES = Prices((0, 150, 250, 400), (0.44, 0.42, 0.40, 0.36))
STORY = "Its trouble is the dry period, and its top cow has Staph. aureus."


@cache
def _example() -> tuple[Farm, bytes]:
    """It and its events as a farm file, from which a visitor's own copy starts."""
    (tests, events), store = example_records(), FarmStore()
    store.record(events)
    return replace(store.farm(), tests=tests), store.backup()


def shared_example() -> Farm:
    return _example()[0]


def example_store() -> FarmStore:
    """What she records in the example lasts for the visit, apart from her farm."""
    stores = kept("example", list[FarmStore])
    if not stores:
        copy = Database(content=_example()[1])
        stores.append(FarmStore(copy, make_room=lambda size: make_room("example", size)))
    return stores[0]


def farm_of(in_example: bool) -> Farm:
    """Her own, or the example under her defaults, and under its prices until she gives hers."""
    if not in_example:
        return current_farm()
    stores, defaults = kept("example", list[FarmStore]), current_farm().settings
    own = stores[0].farm() if stores else shared_example()
    settings = replace(defaults, prices=defaults.prices or EXAMPLE_PRICES, species=Species.CATTLE)
    return remembered(
        "example",
        (own, settings),
        lambda: replace(own, tests=shared_example().tests, settings=settings),
    )


def showing_example() -> bool:
    choices = current_visit().choices
    is_empty = not (current_farm().has_records or choices.get("paddle_only"))
    return is_empty or bool(choices.get("example"))


def farm_on_show() -> Farm:
    return farm_of(showing_example())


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
