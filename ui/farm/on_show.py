"""The records on show: the visitor's farm, or the simulated example."""

from dataclasses import replace
from functools import cache

import streamlit as st

from core.csv_export import to_csv
from core.events.example import example_records
from core.events.keep_out import KeepOut
from core.farm.database import Database
from core.farm.farm import Farm
from core.farm.settings import Species
from core.farm.store import FarmStore
from core.herd.money import Prices
from core.records.fields import TEST_COLUMNS

from ..state import browser, tab
from ..state.browser import make_room
from ..state.cache import cached
from ..state.clock import today
from ..state.farm import current_farm
from ..state.identity import is_narrow
from ..widgets.downloads import download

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
    stores = browser.value("example", list[FarmStore])
    if not stores:
        copy = Database(content=_example()[1])
        stores.append(FarmStore(copy, make_room=lambda size: make_room("example", size)))
    return stores[0]


def farm_of(in_example: bool) -> Farm:
    """Her own, or the example under her defaults, and under its prices until she gives hers."""
    if not in_example:
        return current_farm()
    stores, defaults = browser.value("example", list[FarmStore]), current_farm().settings
    own = stores[0].farm() if stores else shared_example()
    settings = replace(defaults, prices=defaults.prices or EXAMPLE_PRICES, species=Species.CATTLE)
    return cached(
        "example",
        (own, settings),
        lambda: replace(own, tests=shared_example().tests, settings=settings),
    )


def keep_out_list(in_example: bool) -> KeepOut:
    return farm_of(in_example).keep_out(today=today())


def showing_example() -> bool:
    is_empty = not (current_farm().has_records or browser.choices().get("paddle_only"))
    return is_empty or bool(tab.choices().get("example"))


def farm_on_show() -> Farm:
    return farm_of(showing_example())


def example_switch() -> None:
    """The example is never part of the farm, and can be looked at beside it."""
    if not showing_example():
        st.button("Look at the example herd", on_click=show_example, args=(True,))


def show_example_notice() -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        if current_farm().has_records:
            st.info(f"This is a **simulated example herd**, not part of your farm. {STORY}")
            st.button("Back to my farm", type="primary", on_click=show_example, args=(False,))
            return
        story = "" if is_narrow() else STORY
        st.info(
            f"This is a **simulated example herd**. Press **Add files** to see your own. {story}"
        )
        with st.popover("No file?"):
            st.markdown("Any CSV or Excel file with a cow, a test date and an SCC will do.")
            download("Template", _template, "herdlens-template.csv", "Simulated rows to type over.")
            st.button("I have only a paddle", on_click=_start_with_paddle)


def show_example(example: bool) -> None:
    tab.choices()["example"] = example


def _start_with_paddle() -> None:
    browser.choices()["paddle_only"] = True
    show_example(False)


def _template() -> bytes:
    table = shared_example().tests
    rows = table[table["animal"] < 3].groupby("animal").tail(3)
    columns = rows[TEST_COLUMNS].drop(columns=["herd", "dim"])
    return to_csv(columns.rename(columns={"milk": "milk (kg)"}))
