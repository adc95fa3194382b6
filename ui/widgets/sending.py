"""Buttons that save. The browser can tell whether a press has arrived: see assets/connection.js."""

import hashlib
from collections import Counter
from collections.abc import Callable
from typing import Any

import streamlit as st

from core.errors import InputError

from ..state import tab
from .text import inert

SWITCH = "switch_"
"""The start of the key of a picker, or of a container of them, that decides which form is shown."""
LOST = "Nothing was saved, because the form had changed. Check it, and save again."


def sender_key(name: str) -> str:
    """It changes each time that something `arrived`."""
    return f"send_{hashlib.sha256(name.encode()).hexdigest()[:12]}_{_arrivals()[name]}"


def arrived(name: str) -> None:
    _arrivals()[name] += 1


def _arrivals() -> Counter[str]:
    return tab.value("arrivals", Counter[str])


def _presses() -> set[str]:
    """A press whose run is cut short by another is carried out by that one."""
    return tab.value("presses", set[str])


def refuse_lost_presses() -> None:
    """Call once all is drawn. A press whose button has gone must not wait for it to come back."""
    if _presses():
        st.toast(LOST, icon=":material/error:", duration="infinite")
        _presses().clear()


def save_button(
    label: str,
    name: str,
    save: Callable[[], object],
    **options: Any,  # noqa: ANN401
) -> None:
    """`save` runs where the button is drawn, so it has every value typed before the press.

    Its `InputError` is shown here. Otherwise the whole page is drawn again.
    """
    presses = _presses()

    def press() -> None:
        arrived(name)
        presses.add(name)

    st.button(label, sender_key(name), on_click=press, **{"type": "primary", **options})
    if name not in presses:
        return
    try:
        save()
    except InputError as error:
        presses.discard(name)
        st.error(inert(error), icon=":material/error:")
        return
    presses.discard(name)
    st.rerun()
