"""Results that are only slow to work out again. They go when their page's session does."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from core.farm.settings import Settings
from core.herd.verdicts import Targets
from core.report.display import Display
from core.scc.bands import Bands

T = TypeVar("T")
PLAIN_VALUES = (str, int, float, tuple, Bands, Targets, Settings, Display)


def same_inputs(old: tuple[object, ...], new: tuple[object, ...]) -> bool:
    """Plain values are compared, and anything else must be the very same object."""
    return len(old) == len(new) and all(
        a is b or (isinstance(a, PLAIN_VALUES) and type(a) is type(b) and a == b)
        for a, b in zip(old, new, strict=True)
    )


def cached(key: str, inputs: tuple[object, ...], make: Callable[[], T], doing: str = "") -> T:
    """This page's last result, made again when an input is another object or value.

    Farm data never goes into Streamlit's caches, which all visitors share.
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
