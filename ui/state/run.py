"""What lasts for one run of a page. Streamlit starts a thread for each burst of runs."""

import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
_values = threading.local()


def value(name: str, make: Callable[[], T]) -> T:
    if name not in vars(_values):
        vars(_values)[name] = make()
    found: T = vars(_values)[name]
    return found


def begin() -> None:
    """Forget it all: at the top of a page, and around a change to the farm."""
    vars(_values).clear()
