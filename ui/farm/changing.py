"""Changes to the farm that a click makes, and what the page says if one fails."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core.errors import InputError
from core.farm.store import FarmStore

from .. import browser
from ..visit import current_store, make_room
from .on_show import example_store


def change_now(make: Callable[[FarmStore], object], in_example: bool = False) -> None:
    """Raises `InputError` if the change cannot be made."""
    if in_example:
        make(example_store())
        return
    store = current_store()
    make(store)
    if not store.path:
        blank = store.farm().is_blank
        make_room("farm", 0 if blank else store.size())
        browser.save_in_browser(had_records=not blank)


def change(make: Callable[[FarmStore], object], in_example: bool = False) -> Callable[[], None]:
    """A widget's callback. The status line reports an error, such as a full disk."""

    def run() -> None:
        try:
            change_now(make, in_example)
        except InputError as error:
            st.session_state["farm_error"] = str(error)

    return run


def announce(said: str) -> None:
    """Say what was saved, once the page has been drawn again."""
    st.session_state["farm_news"] = said


def change_settings(**changes: Any) -> None:  # noqa: ANN401
    change(lambda store: store.change_settings(**changes))()
