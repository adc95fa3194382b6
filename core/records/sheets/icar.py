"""ICAR's Animal Data Exchange JSON (github.com/adewg/ICAR): test-day results and milking visits."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum
from typing import Any, NamedTuple

from ...errors import InputError
from ...units import KG_PER_POUND, counted
from ..limits import Allowance
from ..text.cells import Column, Sheet
from .decoding import NoTableError
from .typed_cells import number_text

Resource = dict[str, Any]
# For each unit, by its UN/CEFACT code or in words, what turns it into the header's. No unit means
# the standard's default. Its code for that default count, in thousands, is NCL.
KILOGRAMS = {"": 1, "kgm": 1, "kg": 1, "grm": 0.001, "lbr": KG_PER_POUND}
THOUSANDS = {"": 1, "ncl": 1, "x1000cells/ml": 1, "cells/ml": 0.001}
PERCENT = {"": 1, "vp": 1, "p1": 1, "%": 1, "gk": 0.1, "g/kg": 0.1}
MG_PER_LITRE = {"": 1, "m1": 1, "mg/l": 1, "mg/dl": 10, "m33": 60, "mmol/l": 60}
CHARACTERISTICS: dict[str, tuple[str, dict[str, Any]]] = {
    "SCC": ("SCC (x1000)", THOUSANDS),
    "FAT": ("Fat (%)", PERCENT),
    "PROTEIN": ("Protein (%)", PERCENT),
    "LAC": ("Lactose (%)", PERCENT),
    "UREA": ("Urea (mg/L)", MG_PER_LITRE),
}
MILK = "Milk (kg)"
HEADERS = ["Herd", "Cow", "Test date", "Milking", MILK, *(h for h, _ in CHARACTERISTICS.values())]
_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d)[Tt ](\d\d:\d\d(?::\d\d)?).*")
_NOT_SPACE = re.compile(r"\S")


class Kind(Enum):
    TEST_DAY = "test days"
    VISIT = "milkings"
    OTHER = "other"


class Event(NamedTuple):
    """What is kept of a resource."""

    kind: Kind
    cells: tuple[str, ...]
    """Under `HEADERS`."""
    identity: tuple[str, str, str] | None
    modified: str
    deleted: bool
    converted: tuple[str, ...]
    """A sentence for each value that came in another unit."""


def read_icar(name: str, text: str, allowance: Allowance) -> list[Sheet]:
    """A sheet of test-day results, a sheet of milking visits, or both."""
    none = NoTableError(f"{name} is JSON, but holds no ICAR test-day results or milking visits.")
    if not (animals := text.count('"animal"')):
        raise none
    allowance.check_sheet(name, animals, len(HEADERS))
    try:
        members = [member for document in _documents(text) for member in _members(document)]
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is damaged or was cut short. Export it again.") from error
    events = [m for m in members if isinstance(m, Event)]
    current = _current(events)
    standing = [event for event in current if not event.deleted]
    records = [event for event in standing if event.kind is not Kind.OTHER]
    if not records:
        raise none
    left_out = {
        "deleted at the source": len(current) - len(standing),
        "replaced by a later version": len(events) - len(current),
        "neither test-day results nor milking visits": (
            len(members) - len(events) + len(standing) - len(records)
        ),
    }
    notes = [f"Left out {counted(n, 'ICAR record')}: {why}." for why, n in left_out.items() if n]
    sheets = [
        _sheet(f"{name} [{kind.value}]", alike, notes, allowance)
        for kind in Kind
        if (alike := [event for event in records if event.kind is kind])
    ]
    return sheets if sheets[1:] else [replace(sheets[0], name=name)]


def _documents(text: str) -> Iterator[object]:
    """A file may hold several pages of a collection, or one resource on each line."""
    # Numbers stay as written, and each resource shrinks to its cells as soon as it is parsed.
    decoder = json.JSONDecoder(object_hook=_shrunk, parse_int=str, parse_float=str)
    position = 0
    while found := _NOT_SPACE.search(text, position):
        document, position = decoder.raw_decode(text, found.start())
        yield document


def _members(document: object) -> Iterator[object]:
    """The resources in a collection, a list, or any wrapping of them."""
    if isinstance(document, list):
        for member in document:
            yield from _members(member)
    elif isinstance(document, Event):
        yield document
    elif isinstance(document, dict):
        if "resourceType" in document and "member" not in document:
            yield document
        else:
            yield from _members(list(document.values()))


def _shrunk(resource: Resource) -> Resource | Event:
    meta = _part(resource, "meta")
    deleted = _text(meta, "isDeleted").lower() == "true"
    if "animal" not in resource and not deleted:
        return resource
    kind = _kind(resource)
    day, time = _moment(resource, kind)
    values, converted = _values(resource, kind)
    cells = {
        "Herd": _text(_part(resource, "location"), "id"),
        "Cow": _text(_part(resource, "animal"), "id"),
        "Test date": f"{day} {time}".strip(),
        "Milking": time or _text(resource, "milkingShiftNumber"),
        **values,
    }
    identifier = _text(meta, "sourceId") or _text(resource, "id")
    return Event(
        kind,
        tuple(cells.get(header, "") for header in HEADERS),
        (_text(meta, "source"), identifier, cells["Cow"]) if identifier else None,
        _text(meta, "modified"),
        deleted,
        converted,
    )


def _kind(resource: Resource) -> Kind:
    """The type is a short name or a URI. Early versions have none, and their fields tell."""
    named = _text(resource, "resourceType").lower()
    if "milkingvisit" in named or (not named and "milkingMilkWeight" in resource):
        return Kind.VISIT
    results = {"milkWeight24Hours", "milkCharacteristics", "testDayCode"} & set(resource)
    return Kind.TEST_DAY if "testdayresult" in named or (not named and results) else Kind.OTHER


def _moment(resource: Resource, kind: Kind) -> tuple[str, str]:
    """The day, and a visit's time. Both stay in the time zone that they were written in."""
    written = _text(resource, "milkingStartingDateTime") or _text(resource, "eventDateTime")
    day, time = found.groups() if (found := _MOMENT.fullmatch(written)) else (written, "")
    if kind is not Kind.VISIT:
        return day, ""
    return _text(resource, "milkingShiftLocalStartDate")[:10] or day, time


def _values(resource: Resource, kind: Kind) -> tuple[dict[str, str], tuple[str, ...]]:
    weight = _part(resource, "milkingMilkWeight" if kind is Kind.VISIT else "milkWeight24Hours")
    measured = [(MILK, KILOGRAMS, _text(weight, "value"), _text(weight, "unitCode"))]
    listed = resource.get("milkCharacteristics")
    for item in listed if isinstance(listed, list) else []:
        if known := CHARACTERISTICS.get(_text(item, "characteristic").upper()):
            measured.append((*known, _text(item, "value"), _text(item, "unit")))
    values, converted = {}, []
    for header, units, value, unit in measured:
        factor = units.get(unit.lower().replace(" ", ""))
        values[header] = _scaled(value, factor, unit)
        if value and factor not in (None, 1):
            converted.append(f"Values in {unit} were converted for {header}.")
    return values, tuple(converted)


def _scaled(value: str, factor: float | None, unit: str) -> str:
    """What cannot be put in the header's unit stays text, to be reported as unreadable."""
    if factor is not None and re.fullmatch(r"-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?", value):
        return number_text(float(value) * factor)
    return value if factor == 1 or not value else f"{value} ({unit})"


def _part(resource: Resource, name: str) -> Resource:
    return part if isinstance(part := resource.get(name), dict) else {}


def _text(resource: object, name: str) -> str:
    value = resource.get(name) if isinstance(resource, dict) else None
    return str(value).strip() if isinstance(value, str | bool) else ""


def _current(events: list[Event]) -> list[Event]:
    """A file that follows a source's changes can hold a resource twice. The later one counts."""
    latest: dict[object, str] = {}
    for event in events:
        key = event.kind, event.identity
        latest[key] = max(latest.get(key, ""), event.modified)
    return [e for e in events if not e.identity or e.modified == latest[e.kind, e.identity]]


def _sheet(name: str, events: list[Event], notes: list[str], allowance: Allowance) -> Sheet:
    allowance.spend_sheet(name, len(events), len(HEADERS))
    columns = [
        Column.of(cells)
        for cells in zip(HEADERS, *(event.cells for event in events), strict=True)
        if any(cells[1:])
    ]
    converted = dict.fromkeys(sentence for event in events for sentence in event.converted)
    return Sheet(name, columns, notes=(*notes, *converted))
