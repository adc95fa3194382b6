"""Who entered each row of the ledger and when, and what it changed."""

import datetime
from typing import Any

import pandas as pd

from ..events.ledger import FROM_FILE, OWNER, TYPED, Action, Ledger
from ..events.log import log_of
from .event_words import day_in_words, event_in_words


def row_in_words(row: Any, ledger: Ledger) -> str:  # noqa: ANN401
    """What one row of the ledger says or did."""
    old = log_of(ledger.with_ids(row.supersedes.split())).events
    if row.action == Action.TAKING_BACK:
        return f"Took back the change to: {_event(row)}"
    if row.action == Action.DELETION:
        return f"Deleted: {_event(row)}"
    if old.empty:
        return _event(row)
    was = "; ".join(_event(e, with_tag=e.cow != row.cow) for e in old.itertuples())
    return f"Corrected to: {_event(row, with_tag=(old['cow'] != row.cow).any())} Before: {was}"


def _event(event: Any, with_tag: bool = False) -> str:  # noqa: ANN401
    told = f"{day_in_words(event.date)}, {event_in_words(event)}. {event.note}".strip()
    return f"Cow {event.cow}, {told}" if with_tag else told


def entry_in_words(row: Any, zone: datetime.tzinfo | None = None) -> str:  # noqa: ANN401
    """Its source, author and time of entry, in this time zone or else this computer's."""
    who = "the owner" if row.author == OWNER else row.author
    how = "Typed in" if row.source == TYPED else f"From {row.source.removeprefix(FROM_FILE)}, added"
    if pd.isna(row.entered):
        return f"{how} by {who}, before such times were kept."
    time = row.entered.tz_localize("UTC").to_pydatetime().astimezone(zone)
    return f"{how} by {who} on {day_in_words(time)} at {time:%H:%M}."
