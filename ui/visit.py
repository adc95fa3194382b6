"""The one owner of a visitor's state: her farm, and whatever else must outlast a reload."""

import hmac
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import streamlit as st

from core.farm.farm import Farm
from core.farm.store import FarmStore
from core.records.limits import MEGABYTE

from . import browser, hosting
from .visits import Visit, Visits

T = TypeVar("T")


@cache
def _visits(limits: hosting.Hosting) -> Visits:
    return Visits(limits.megabytes_for_visits * MEGABYTE, limits.limits.rows)


def drop_overdue_visits() -> None:
    _visits(hosting.hosting()).drop_overdue()


def _identity() -> browser.Identity:
    return browser.identity() or st.stop()


def current_visit() -> Visit:
    return _visits(hosting.hosting()).get(_identity().visit)


def make_room(part: str, size: int) -> None:
    """Count what the visit holds against the budget. Raises `InputError` if that is full."""
    if not current_store().path:  # Strangers who fill it must not lock out the farm's owner.
        _visits(hosting.hosting()).make_room(_identity().visit, part, size)


def opens_saved_farm(key: str) -> bool:
    saved = hosting.served_farm
    return saved is not None and hmac.compare_digest(key.encode(), saved.key().encode())


def current_store() -> FarmStore:
    """The saved farm for a browser with its key, and a private one in memory for any other.

    The key is checked on every call, so that changing it shuts out a page that is already open.
    """
    saved = hosting.served_farm
    return saved if saved and opens_saved_farm(_identity().key) else current_visit().store


def current_farm() -> Farm:
    return current_store().farm()


def kept(key: str, make: Callable[[], T]) -> T:
    """This visit's object of that name. What was kept for one farm is never shown with another."""
    name, objects = f"{current_store().path}/{key}", current_visit().kept
    if name not in objects:
        objects[name] = make()
    found: T = objects[name]
    return found


def lasting(key: str, start: object = None) -> dict[str, Any]:
    """Arguments for a widget whose value outlasts a tab switch, a page switch and a reload."""
    choices = current_visit().choices
    if key in st.session_state:
        choices[key] = st.session_state[key]
    elif key in choices:
        st.session_state[key] = choices[key]
    elif start is not None:
        st.session_state[key] = start
    return {"key": key, "persist_state": "session"}


def saved_setting(key: str, value: object, save: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that shows a value of the farm, and saves any change to it."""
    # Only when it differs, or a figure that is half typed would be wiped.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: save(st.session_state[key])}
