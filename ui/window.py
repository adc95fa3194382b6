"""The one window that can be open over a page.

It is kept in the visit, so that a dropped connection or another browser's change does not close it.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import streamlit as st

from .visit import current_visit, kept

T = TypeVar("T")
FIELDS = "window_"
"""The start of the key of any input that is forgotten when the window closes."""


class Confirmation(NamedTuple):
    """The subject of a window that asks before something that cannot be undone."""

    question: str
    consequence: str
    yes: str
    act: Callable[[], object]


def _open() -> list[object]:
    return kept("window", list)


def open_window(subject: object) -> None:
    """From a widget's callback."""
    close_window()
    _open().append(subject)
    st.rerun()


def is_open(subject: object) -> bool:
    return any(other is subject for other in _open())


def close_window() -> None:
    choices = current_visit().choices
    for key in [key for key in choices if key.startswith(FIELDS)]:
        del choices[key]
    _open().clear()


def show_window(
    kind: type[T],
    title: Callable[[T], str],
    draw: Callable[[T], None],
    **options: Any,  # noqa: ANN401
) -> None:
    """Draw it if its subject is of this kind."""
    for subject in list(_open()):
        if isinstance(subject, kind):
            st.dialog(title(subject), on_dismiss=close_window, **options)(draw)(subject)


def show_confirmation() -> None:
    def draw(asked: Confirmation) -> None:
        st.markdown(asked.consequence)
        with st.container(horizontal=True):
            yes, no = st.button(asked.yes, type="primary"), st.button("Cancel")
        if (yes or no) and is_open(asked):
            close_window()
            if yes:
                asked.act()
            st.rerun()

    show_window(Confirmation, lambda asked: asked.question, draw)
