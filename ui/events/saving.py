"""Saves events, and says what the farm now holds because of them."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from core.events.cases import SICK
from core.events.kinds import EventKind
from core.report.event_words import day_in_words, event_in_words
from core.report.keep_out_words import keep_out_in_words
from core.units import counted

from ..farm.changing import announce, change_now
from ..farm.on_show import farm_of, keep_out_list

EVENTS_NAMED = 4


def save(
    events: pd.DataFrame, in_example: bool, replacing: Sequence[str] = (), form: str | None = None
) -> None:
    """As `FarmStore.record`. Raises `InputError`, and saves nothing, if any cannot be used."""
    ids = change_now(lambda store: store.record(events, replacing, form), in_example)
    ledger = farm_of(in_example).ledger
    stored = ledger.events_of(ids)
    if stored.empty:
        said = [f"Deleted: {_line(e)}" for e in ledger.with_ids(ids).itertuples()]
    elif len(stored) > EVENTS_NAMED:
        cows = counted(stored["cow"].nunique(), "cow")
        said = [f"Saved {counted(len(stored), 'event')} of {cows}."]
    else:
        said = [f"Saved: {_line(event)}" for event in stored.itertuples()]
    urgent = []  # These come first, since a long message is folded.
    sick = stored["cow"][(stored["event"] == EventKind.CLINICAL) & (stored["grade"] == SICK)]
    if len(sick):
        urgent.append(f"Call the vet now for {', '.join(sick.unique())}.")
    listed, tags = keep_out_list(in_example), set(zip(stored["herd"], stored["cow"], strict=True))
    theirs = replace(listed, cows=[cow for tag, cow in listed.by_tag.items() if tag in tags])
    if kept_out := keep_out_in_words(theirs):
        urgent.append(f"Keep out of the tank: {kept_out}")
    announce(" ".join([*urgent, *said]))


def _line(event: pd.Series) -> str:
    return f"cow {event.cow}, {day_in_words(event.date)}, {event_in_words(event)}."
