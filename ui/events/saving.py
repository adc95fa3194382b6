"""Saves events, and says what was saved."""

from collections.abc import Sequence

import pandas as pd

from core.events.rows import checked_events
from core.report.event_words import event_in_words
from core.units import counted

from ..farm.changing import announce, change_now

EVENTS_NAMED = 4


def save(
    events: pd.DataFrame, in_example: bool, replacing: Sequence[str] = (), form: str | None = None
) -> None:
    """As `FarmStore.record`. Raises `InputError`, and saves nothing, if any cannot be used."""
    events = checked_events(events)
    change_now(lambda store: store.record(events, replacing, form), in_example)
    if len(events) > EVENTS_NAMED:
        said = f"Recorded {counted(len(events), 'event')}."
    else:
        said = " ".join(f"Cow {e.cow}. {event_in_words(e)}." for e in events.itertuples())
    announce(said or "Deleted.")
