"""A progress bar for work done within a run, and each visitor's own results."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TypeVar

import streamlit as st

from core.farm.settings import Settings
from core.herd.verdicts import Targets
from core.progress import Progress
from core.report.display import Display
from core.scc.bands import Bands

T = TypeVar("T")
PLAIN_VALUES = (str, int, float, tuple, Bands, Targets, Settings, Display)
SECONDS_BETWEEN_UPDATES = 0.2


@contextmanager
def progress_bar(doing: str) -> Iterator[Progress]:
    bar, shown_at = st.progress(0.0, doing), 0.0

    def report(done: float, now_doing: str) -> None:
        nonlocal shown_at
        if time.monotonic() - shown_at > SECONDS_BETWEEN_UPDATES:
            bar.progress(min(done, 1.0), now_doing or doing)
            shown_at = time.monotonic()

    try:
        yield report
    finally:
        bar.empty()


def same_inputs(old: tuple[object, ...], new: tuple[object, ...]) -> bool:
    """Plain values are compared, and anything else must be the very same object."""
    return len(old) == len(new) and all(
        a is b or (isinstance(a, PLAIN_VALUES) and type(a) is type(b) and a == b)
        for a, b in zip(old, new, strict=True)
    )


def remembered(key: str, inputs: tuple[object, ...], make: Callable[[], T], doing: str = "") -> T:
    """This visitor's last result, made again when an input is another object or value.

    Farm data never goes into Streamlit's caches, which all visitors share.
    """
    last = st.session_state.get(key)
    if last is None or not same_inputs(last[0], inputs):
        with progress_bar(doing) if doing else nullcontext():
            last = st.session_state[key] = (inputs, make())
    found: T = last[1]
    return found
