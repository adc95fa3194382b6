"""Keeps a demo within its host's memory, by measuring. Elsewhere it only collects garbage.

A demo's pages are drawn one at a time, so that their working memory never adds up. Whatever would
make the server grow by much says so first, and is refused if that does not fit. The amounts are a
little over those that were measured.
"""

import ctypes
import gc
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache

import pandas as pd
import psutil
import pyarrow

from core.errors import InputError
from core.records.limits import MEGABYTE
from core.records.sheets.containers import GZIP, XLS, ZIPS, File

from .hosting import hosting
from .visits import visits

NO_ROOM = (
    "This server has no room for that just now. Try again in a few minutes, or run Herdlens on "
    "your own computer."
)
# For drawing a page, and for files that browsers are sending.
SPARE_MEGABYTES = 60
SECONDS_BETWEEN_COLLECTIONS = 30
M_ARENA_MAX = -8
_drawing, _counting = threading.RLock(), threading.Lock()
_promised: list[float] = []


@cache
def collect_now_and_then() -> None:
    """In place of Streamlit's collection after every run. Python's own can wait for hours."""

    def collect() -> None:
        while True:
            time.sleep(SECONDS_BETWEEN_COLLECTIONS)
            gc.collect()

    threading.Thread(target=collect, daemon=True).start()


@contextmanager
def one_page_at_a_time() -> Iterator[None]:
    if hosting().server_megabytes is None:
        yield
        return
    _c_library()
    with _drawing:
        yield


@contextmanager
def room_for(megabytes: float) -> Iterator[None]:
    """Raises `InputError` unless the server can grow by this much, beside any other such work."""
    ceiling = hosting().server_megabytes
    with _counting:
        most_now = (ceiling or float("inf")) - SPARE_MEGABYTES - sum(_promised) - megabytes
        if ceiling and megabytes and _in_use() > most_now:
            _give_back()
            if _in_use() > most_now:
                raise InputError(NO_ROOM)
        _promised.append(megabytes)
    try:
        yield
    finally:
        with _counting:
            _promised.remove(megabytes)


def room_for_herd(tests: pd.DataFrame) -> AbstractContextManager[None]:
    """For a forecast, a report or a backtest of one herd."""
    cows = (tests["herd_test"] == tests["herd_test"].max()).sum()
    return room_for(30 + len(tests) / 1000 + cows / 180)


def room_for_reading(files: list[File]) -> AbstractContextManager[None]:
    """A packed file or a workbook shows its real size only once it is open."""
    size = sum(len(file.data) for file in files) / MEGABYTE
    packed = any(file.data.startswith((GZIP, *ZIPS, XLS)) for file in files)
    return room_for(min(260, 150 + 40 * size if packed else 30 + 15 * size))


def room_for_photo(data: bytes) -> AbstractContextManager[None]:
    """A JPEG is decoded at a reduced size, so shrinking one only gives room back."""
    return nullcontext() if data.startswith(b"\xff\xd8") else room_for(8 * hosting().megapixels)


def _in_use() -> float:
    return float(psutil.Process().memory_info().rss / MEGABYTE)


def _give_back() -> None:
    visits().drop_overdue()
    gc.collect()
    if trim := getattr(_c_library(), "malloc_trim", None):
        trim(0)


@cache
def _c_library() -> ctypes.CDLL | None:
    """Set up as the `herdlens` command sets it, since a host starts Streamlit itself."""
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    if set_option := getattr(library, "mallopt", None):
        set_option(M_ARENA_MAX, 1)
    return library
