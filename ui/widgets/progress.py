"""A progress bar for work done within a run."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from core.progress import Progress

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
