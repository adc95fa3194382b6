"""Tells a table of events from one of tests, and finds its columns."""

from collections.abc import Mapping
from dataclasses import replace

from ..event_fields import EVENT_COLUMNS
from ..text.cells import Column
from ..text.vocabulary import EVENTS_FILE, squeezed
from .table import Table

# DairyComp puts these after the farm's own items, and one of those may be her latest SCC.
DAIRYCOMP_RUN = ["event", "dim", "date"]
IMPLIED = "Event (implied)"
_NAMES = {field: list(map(squeezed, names)) for field, names in EVENTS_FILE["fields"].items()}
_CULTURES = set(map(squeezed, EVENTS_FILE["headers"]["cultures"]))


def cow_items(table: Table) -> list[str]:
    """In a DairyComp export, the headers that are about the cow and not about the event."""
    headers = list(table.columns)
    names = list(map(squeezed, headers))
    starts = (i for i in range(len(names)) if names[i : i + len(DAIRYCOMP_RUN)] == DAIRYCOMP_RUN)
    return headers[: next(starts, 0)]


def is_layout_of_events(layout: str) -> bool:
    return not {*_NAMES["event"], *_CULTURES}.isdisjoint(map(squeezed, layout.split("|")))


def as_events(table: Table, chosen: Mapping[str, str | None]) -> Table | None:
    """The table with the fields of an event, or None if it is not one of events."""
    headers = {squeezed(header): header for header in reversed(table.columns)}
    shared = {"herd": "herd", "cow": "cow", "quarter": "quarter", "date": "test_date"}
    fields = {own: table.fields[name] for own, name in shared.items() if name in table.fields}
    for field, names in _NAMES.items():
        if header := next((headers[name] for name in names if name in headers), None):
            fields[field] = header
    for field in chosen.keys() & EVENT_COLUMNS:
        if chosen[field] is None:
            fields.pop(field, None)
        elif field in table.fields:
            fields[field] = table.fields[field]
    has_counts = not table.fields.keys().isdisjoint({"scc", "score"})
    if has_counts and not (cow_items(table) or chosen.get("event")):
        return None
    if "event" in fields:
        return replace(table, fields=fields)
    if has_counts or _CULTURES.isdisjoint(headers):
        return None
    implied = {IMPLIED: Column.repeated(len(table.lines), "culture")}
    return replace(table, columns=table.columns | implied, fields=fields | {"event": IMPLIED})
