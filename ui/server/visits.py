"""What the server holds in memory for each browser, within one budget for them all."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from core.errors import InputError
from core.farm.store import FarmStore
from core.records.limits import MEGABYTE

from .hosting import Hosting, hosting

# A visit is kept this long after its browser was last heard from, and longer while there is room.
SURE_SECONDS, LONGEST_SECONDS = 30 * 60, 12 * 60 * 60
# An empty database and a browser's choices.
LEAST_BYTES = 150_000
MOST_TABS = 20


@dataclass
class Tab:
    values: dict[str, Any] = field(default_factory=dict)
    choices: dict[str, Any] = field(default_factory=dict)
    typed: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By form, what has been entered and not saved."""
    runs_finished: int = 0


@dataclass
class Visit:
    token: str
    store: FarmStore
    """Her farm, unless she holds the key to the saved one."""
    last_seen: float
    holds_key: bool = False
    values: dict[str, Any] = field(default_factory=dict)
    tabs: dict[str, Tab] = field(default_factory=dict)
    """The one that was heard from last comes last."""
    sizes: dict[str, int] = field(default_factory=dict)
    """The bytes that her farm, and each upload that is being worked on, take."""

    @property
    def size(self) -> int:
        return LEAST_BYTES + sum(self.sizes.values())

    @property
    def has_entries(self) -> bool:
        typed = (any(list(tab.typed.values())) for tab in list(self.tabs.values()))
        return self.size > LEAST_BYTES or any(typed)

    def tab(self, token: str) -> Tab:
        tab = self.tabs.get(token) or Tab()
        others = [pair for pair in list(self.tabs.items()) if pair[0] != token]
        self.tabs = dict([*others[1 - MOST_TABS :], (token, tab)])
        return tab


class Visits:
    """A full budget refuses new records. It never drops a visit that was promised its time.

    One that holds the key is never dropped for room, since strangers could then end it.
    """

    def __init__(
        self, budget: int, most_rows: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._budget, self._most_rows, self._clock = budget, most_rows, clock
        self._visits: dict[str, Visit] = {}
        self._lock = threading.Lock()

    def get(self, token: str) -> Visit:
        """This browser's visit, or a new one. Asking counts as hearing from it."""
        with self._lock:
            self._drop_unseen(LONGEST_SECONDS)
            if token not in self._visits:
                self._free(LEAST_BYTES)
                store = FarmStore(
                    most_rows=self._most_rows,
                    make_room=lambda size: self.make_room(token, "farm", size),
                )
                self._visits[token] = Visit(token, store, self._clock())
            visit = self._visits[token]
            visit.last_seen = self._clock()
            return visit

    def make_room(self, token: str, part: str, size: int) -> None:
        """Count `size` bytes for a part of a visit, or refuse them."""
        visit = self.get(token)
        with self._lock:
            growth = size - visit.sizes.get(part, 0)
            if growth > 0 and not self._free(growth, keep=visit):
                raise InputError(
                    "This server has no room for more records just now. Try again in half an "
                    "hour, or run Herdlens on your own computer."
                )
            visit.sizes[part] = size

    def drop_overdue(self) -> None:
        """Those that were only being kept while there was room."""
        with self._lock:
            self._drop_unseen(SURE_SECONDS, even_with_key=False)

    def _drop_unseen(self, seconds: float, even_with_key: bool = True) -> None:
        since = self._clock() - seconds
        self._visits = {
            token: v
            for token, v in self._visits.items()
            if v.last_seen >= since or (v.holds_key and not even_with_key)
        }

    def _free(self, needed: int, keep: Visit | None = None) -> bool:
        """Drop the visits that are past their time or hold nothing, the longest unseen first."""
        over = sum(visit.size for visit in self._visits.values()) + needed - self._budget
        for visit in sorted(self._visits.values(), key=lambda visit: visit.last_seen):
            if over <= 0:
                break
            unseen = self._clock() - visit.last_seen
            is_spare = unseen > SURE_SECONDS or (unseen > 60 and not visit.has_entries)
            if is_spare and visit is not keep and not visit.holds_key:
                over -= self._visits.pop(visit.token).size
        return over <= 0


def visits() -> Visits:
    return _visits_within(hosting())


@cache
def _visits_within(limits: Hosting) -> Visits:
    return Visits(limits.megabytes_for_visits * MEGABYTE, limits.limits.rows)
