"""The events of an upload, with an account of the rows that were not used."""

from collections import Counter
from dataclasses import dataclass, replace

import pandas as pd

from ...errors import InputError
from ...units import counted
from ..opening import Upload
from ..values.events import NOT_ABOUT_UDDERS, UNKNOWN
from ..values.reading import Reading
from .herds import in_their_herds, tags_by_herd
from .log import checked_events, merged, no_events, respelled

NAMES_LISTED = 12


@dataclass(frozen=True)
class EventFiles:
    events: pd.DataFrame
    """Their log."""
    readings: list[Reading]
    faults: list[pd.Series]
    """For each reading, the reason for each row that was not used."""
    herds: list[str | None]
    """For each reading, its herd if it has one."""
    unknown: dict[str, int]
    """How many rows have each event name that means nothing to us."""


def read_event_files(upload: Upload, tests: pd.DataFrame, known: pd.DataFrame) -> EventFiles:
    """`tests` and the `known` events say which herds there are, and how their tags are spelled."""
    readings = upload.read_events()
    tags = tags_by_herd(tests, known) if readings else {}
    parts, faults, unknown = [], [], Counter[str]()
    for reading in readings:
        rows = reading.events
        strange = rows.loc[rows["fault"].str.startswith(UNKNOWN), "name"]
        skipped = rows.loc[rows["fault"] == NOT_ABOUT_UDDERS, "name"]
        usable = rows[rows["fault"] == ""]
        if usable.empty and strange.empty and skipped.empty:
            raise InputError(f"{reading.table.name} has no usable rows: {rows['fault'].mode()[0]}.")
        if len(skipped):
            reading.notes.append(f"Skipped, as not about udders: {_tally(skipped)}.")
        if len(strange):
            reading.notes.append(f"Not used until you say what they mean: {_tally(strange)}.")
        unknown.update(strange)
        faults.append(rows.loc[rows["fault"] != "", "fault"])
        parts.append(in_their_herds(checked_events(usable.explode("quarter")), reading, tags))
    return EventFiles(
        merged([respelled(pd.concat(parts, ignore_index=True), tests)]) if parts else no_events(),
        [replace(reading, events=pd.DataFrame()) for reading in readings],
        faults,
        [part["herd"].iloc[0] if part["herd"].nunique() == 1 else None for part in parts],
        dict(unknown.most_common()),
    )


def _tally(names: pd.Series) -> str:
    counts = [f"{name[:30]} {rows:,}" for name, rows in names.value_counts().items()]
    others = [counted(len(counts) - NAMES_LISTED, "other name")] if counts[NAMES_LISTED:] else []
    return f"{counted(len(names), 'event')} ({', '.join([*counts[:NAMES_LISTED], *others])})"
