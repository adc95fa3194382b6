"""The one window that can be open over a page.

It lasts for its tab, so that a reload, a dropped connection or another tab does not close it.
"""

import time
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import streamlit as st

from ..state import tab
from .sending import refuse_lost_presses, save_button

T = TypeVar("T")
IDLE_SECONDS = 300
FIELDS = "window_"
"""The start of the name of any form that is forgotten when the window closes."""


class Confirmation(NamedTuple):
    """The subject of a window that asks before something that cannot be undone."""

    question: str
    consequence: str
    yes: str
    act: Callable[[], object]


def _open() -> list[object]:
    return tab.value("window", list)


def open_window(subject: object) -> None:
    """From a widget's callback."""
    close_window()
    _open().append(subject)
    st.rerun()


def has_window(kind: type) -> bool:
    return any(isinstance(subject, kind) for subject in _open())


def is_window_in_use() -> bool:
    return bool(_open()) and time.monotonic() - tab.choices().get("window_drawn", 0) < IDLE_SECONDS


def close_window() -> None:
    tab.forget_typed(FIELDS)
    _open().clear()


def show_window(
    kind: type[T],
    title: Callable[[T], str],
    draw: Callable[[T], None],
    **options: Any,  # noqa: ANN401
) -> None:
    """Draw it if its subject is of this kind."""

    def draw_in_use(subject: T) -> None:
        # The second half of a double tap arrives after the window has closed.
        if not any(other is subject for other in _open()):
            st.rerun()
        tab.choices()["window_drawn"] = time.monotonic()
        draw(subject)
        refuse_lost_presses()

    for subject in list(_open()):
        if isinstance(subject, kind):
            st.dialog(title(subject), on_dismiss=close_window, **options)(draw_in_use)(subject)


def show_confirmation() -> None:
    def draw(asked: Confirmation) -> None:
        def act() -> None:
            asked.act()
            close_window()

        st.markdown(asked.consequence)
        with st.container(horizontal=True):
            save_button(asked.yes, f"confirm/{id(asked)}", act)
            if st.button("Cancel"):
                close_window()
                st.rerun()

    show_window(Confirmation, lambda asked: asked.question, draw)
