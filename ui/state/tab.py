"""What lasts for one tab, through reloads and lost connections: its window, forms and filters."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from ..server.visits import Tab
from . import run
from .farm import current_store
from .identity import current_visit, known_identity

T = TypeVar("T")


def current_tab() -> Tab:
    return run.value("tab", lambda: current_visit().tab(known_identity().tab))


def value(name: str, make: Callable[[], T]) -> T:
    """What was kept for one farm is never shown with another."""
    key, values = f"{current_store().path}/{name}", current_tab().values
    if key not in values:
        values[key] = make()
    found: T = values[key]
    return found


def choices() -> dict[str, Any]:
    return current_tab().choices


def widget(key: str, start: object = None) -> dict[str, Any]:
    """Arguments for a filter or a picker, so that it keeps its value. Forms use `Fields`."""
    if key in st.session_state:
        choices()[key] = st.session_state[key]
    elif key in choices():
        st.session_state[key] = choices()[key]
    elif start is not None:
        st.session_state[key] = start
    return {"key": key, "persist_state": "session"}


def typed(form: str) -> dict[str, Any]:
    """What has been entered in a form and not saved."""
    return current_tab().typed.setdefault(form, {})


def forget_typed(start_of_name: str) -> None:
    forms = current_tab().typed
    for form in [form for form in forms if form.startswith(start_of_name)]:
        del forms[form]
