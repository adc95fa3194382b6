"""Tells a table of events from one of tests, and finds its columns."""

import re
from collections.abc import Mapping
from dataclasses import replace

from ..event_fields import EVENT_COLUMNS
from ..text.cells import Column
from ..text.vocabulary import EVENTS_FILE, plain, squeezed
from .table import Table

# DairyComp puts these after the farm's own items, and one of those may be her latest SCC.
DAIRYCOMP_RUN = ["event", "dim", "date"]
IMPLIED = "Event (implied)"
_NAMES = {field: list(map(squeezed, names)) for field, names in EVENTS_FILE["fields"].items()}
_HEADER_WORDS = {name: re.compile(words) for name, words in EVENTS_FILE["header_words"].items()}
_CULTURES = set(map(squeezed, EVENTS_FILE["headers"]["cultures"]))


def header_says(header: str, *meanings: str) -> bool:
    """Whether it has a word for any of these `header_words` of assets/events.toml."""
    return any(_HEADER_WORDS[meaning].search(plain(header)) for meaning in meanings)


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
    return None if has_counts else _with_implied_event(table, fields)


def _with_implied_event(table: Table, fields: dict[str, str]) -> Table | None:
    if not _CULTURES.isdisjoint(map(squeezed, table.columns)):
        kind = "culture"
    elif _is_medicine_book(table, fields):
        kind = "treatment"
        if squeezed(fields.get("note", "")) == "reason" and "diagnosis" not in fields:
            fields["diagnosis"] = fields.pop("note")
    else:
        return None
    implied = {IMPLIED: Column.repeated(len(table.lines), kind)}
    return replace(table, columns=table.columns | implied, fields=fields | {"event": IMPLIED})


def _is_medicine_book(table: Table, fields: Mapping[str, str]) -> bool:
    """A file of tests can name treatments too, beside counts under a header that we do not know."""
    of_medicine = [h for h in table.columns if header_says(h, "medicine", "withdrawal")]
    others = [c for h, c in table.columns.items() if h not in (*fields.values(), *of_medicine)]
    has_figures = any(
        column.map(str.isdecimal, bool).mean() > 0.5 for column in others if column.codes.size
    )
    is_sure = "product" in fields or any(
        header_says(header, "withdrawal") for header in of_medicine
    )
    return "cow" in fields and (
        is_sure or (bool(of_medicine) and "date" in fields and not has_figures)
    )
