"""Buttons that save. The browser can tell whether a press has arrived: see assets/connection.js."""

import hashlib
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

import streamlit as st

from core.errors import InputError

from ..state import tab
from .text import inert

# A press whose run was cut short by another is carried out by the next, but never much later.
SECONDS_A_PRESS_WAITS = 30


def sender_key(name: str) -> str:
    """It changes each time that something `arrived`."""
    return f"send_{hashlib.sha256(name.encode()).hexdigest()[:12]}_{_arrivals()[name]}"


def arrived(name: str) -> None:
    _arrivals()[name] += 1


def _arrivals() -> Counter[str]:
    return tab.value("arrivals", Counter[str])


def save_button(
    label: str,
    name: str,
    save: Callable[[], object],
    **options: Any,  # noqa: ANN401
) -> None:
    """`save` runs where the button is drawn, so it has every value typed before the press.

    Its `InputError` is shown here. Otherwise the whole page is drawn again.
    """
    presses = tab.value("presses", dict[str, float])

    def press() -> None:
        arrived(name)
        presses[name] = time.monotonic()

    st.button(label, sender_key(name), on_click=press, **{"type": "primary", **options})
    if time.monotonic() - presses.get(name, float("-inf")) > SECONDS_A_PRESS_WAITS:
        return
    try:
        save()
    except InputError as error:
        presses.pop(name, None)
        st.error(inert(error), icon=":material/error:")
        return
    presses.pop(name, None)
    st.rerun()
