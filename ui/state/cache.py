"""Results that are only slow to work out again."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from core.farm.settings import Settings
from core.herd.verdicts import Targets
from core.report.display import Display
from core.scc.bands import Bands

T = TypeVar("T")
PLAIN_VALUES = (str, int, float, tuple, Bands, Targets, Settings, Display)
_locks: dict[str, threading.Lock] = {}
_of_all_browsers: dict[str, tuple[tuple[object, ...], Any]] = {}


def same_inputs(old: tuple[object, ...], new: tuple[object, ...]) -> bool:
    """Plain values are compared, and anything else must be the very same object."""
    return len(old) == len(new) and all(
        a is b or (isinstance(a, PLAIN_VALUES) and type(a) is type(b) and a == b)
        for a, b in zip(old, new, strict=True)
    )


def cached(key: str, inputs: tuple[object, ...], make: Callable[[], T], doing: str = "") -> T:
    """This page's last result, made again when an input is another object or value.

    It goes when the page's session does. Farm data never goes into Streamlit's caches, which
    all visitors share.
    """
    last = st.session_state.get(key)
    if last is None or not same_inputs(last[0], inputs):
        bar = st.progress(0.0, doing) if doing else None
        try:
            last = st.session_state[key] = (inputs, make())
        finally:
            if bar:
                bar.empty()
    found: T = last[1]
    return found


def shared(key: str, inputs: tuple[object, ...], make: Callable[[], T]) -> T:
    """Likewise, but made once for all browsers. Only for the saved farm and the example."""
    with _locks.setdefault(key, threading.Lock()):
        if key not in _of_all_browsers or not same_inputs(_of_all_browsers[key][0], inputs):
            _of_all_browsers[key] = inputs, make()
        found: T = _of_all_browsers[key][1]
        return found
