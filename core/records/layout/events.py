"""Tells a table of events from one of tests, and finds its columns."""

from collections.abc import Mapping
from dataclasses import replace

from ..event_fields import EVENT_COLUMNS, EventKind
from ..text.cells import Column
from ..text.vocabulary import EVENTS_FILE, squeezed
from .table import Table

# DairyComp puts these after the farm's own items, and one of those may be her latest SCC.
DAIRYCOMP_RUN = "|event|dim|date|"
IMPLIED = "Event (implied)"
_NAMES = {field: list(map(squeezed, names)) for field, names in EVENTS_FILE["fields"].items()}
_CULTURES = set(map(squeezed, EVENTS_FILE["headers"]["cultures"]))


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
    from_dairycomp = DAIRYCOMP_RUN in f"|{'|'.join(map(squeezed, table.columns))}|"
    if has_counts and not (from_dairycomp or chosen.get("event")):
        return None
    if "event" in fields:
        return replace(table, fields=fields)
    if has_counts or _CULTURES.isdisjoint(headers):
        return None
    implied = {IMPLIED: Column.repeated(len(table.lines), EventKind.CULTURE)}
    return replace(table, columns=table.columns | implied, fields=fields | {"event": IMPLIED})
