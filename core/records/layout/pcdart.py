"""PCDART's reports: pounds, the calving day as day 1, and a cow's number under "Index"."""

import re
from collections.abc import Mapping
from dataclasses import replace

from ..choices import MilkUnit
from ..limits import Allowance
from ..text.cells import Column
from ..text.vocabulary import WORDS, plain, words_of
from .table import Table
from .wide import stacked

_NUMBERED_TEST = re.compile(r"td0*(\d+)_?(dim|scc|milk|mlk)")
_FIELDS = {
    "dim": ("dim", "Days in milk"),
    "scc": ("score", "Linear score"),
    "milk": ("milk", "Test day milk"),
    "mlk": ("milk", "Test day milk"),
}
LEFT_MARK = "*"


def as_pcdart(table: Table, chosen: Mapping[str, str | None], allowance: Allowance) -> Table:
    """The table as PCDART means it, if its headers are PCDART's. Otherwise unchanged."""
    numbered = {h: found for h in table.columns if (found := _NUMBERED_TEST.fullmatch(plain(h)))}
    if not numbered and not any("".join(words_of(h)) in WORDS["pcdart"] for h in table.columns):
        return table
    table = replace(table, milk_unit=MilkUnit.POUNDS, dim_at_calving=1)
    index = next((header for header in table.columns if plain(header) == "index"), None)
    if index and "cow" not in chosen:
        table = _without_left_marks(replace(table, fields=table.fields | {"cow": index}), index)
    tests: dict[str, dict[tuple[str, str], str]] = {}
    for header, found in numbered.items():
        tests.setdefault(found[1], {})[_FIELDS[found[2]]] = header
    scored = [test for test in tests.values() if {_FIELDS["scc"], _FIELDS["dim"]} <= set(test)]
    return stacked(table, scored, "score", allowance)[0] if scored else table


def _without_left_marks(table: Table, header: str) -> Table:
    column = table.columns[header]
    left = [text.strip(LEFT_MARK) for text in column.texts if LEFT_MARK in text]
    if not left:
        return table
    tags = Column([text.strip(f"{LEFT_MARK} ") for text in column.texts], column.codes)
    note = f"Marked in the report as having left: {', '.join(left)}. Their tests still count."
    return replace(table, columns=table.columns | {header: tags}, notes=(*table.notes, note))
