"""Finds the table in a sheet: its header row, its columns' fields and its data rows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from operator import methodcaller

import numpy as np
import pandas as pd

from ...units import Bools, Ints
from ..choices import MilkUnit
from ..text.cells import Column, Sheet
from ..text.dated_headers import dated_header
from ..text.headers import is_bare_date, meaning_of
from ..text.vocabulary import WORDS, plain, words_of
from .header_row import find_headers

HEADER_SEARCH_ROWS = 40
MISALIGNED = "cells do not line up with the headers"
_WORDLIKE = re.compile(r"[a-zA-Z]{3}|[^\x00-\x7f]")


@dataclass(frozen=True)
class Table:
    """A sheet's rows under their headers."""

    name: str
    columns: dict[str, Column]
    lines: Ints
    """Each row's number in the file, from 1."""
    fields: dict[str, str]
    """The header that each field is read from."""
    faults: Column
    """Why a row is not a record, or an empty text."""
    layout: str = ""
    """The same for every export of one kind, whatever its month."""
    encoding: str | None = None
    notes: tuple[str, ...] = ()
    milk_unit: MilkUnit | None = None
    """The unit that the exporting program always uses."""
    dim_at_calving: int = 0

    @property
    def is_history(self) -> bool:
        return "history_version" in self.fields

    @property
    def is_events(self) -> bool:
        return "event" in self.fields

    def is_from(self, files: tuple[str, ...]) -> bool:
        """A sheet, or a member of an archive, has its file's name at the start of its own."""
        return self.name in files or self.name.startswith(
            tuple(f + s for f in files for s in (" [", "/"))
        )

    @cached_property
    def sound(self) -> Bools:
        return self.faults.map(len, int) == 0

    def column(self, field: str) -> Column | None:
        return self.columns[self.fields[field]] if field in self.fields else None

    def unused(self) -> dict[str, Column]:
        """The columns that no field is read from."""
        return {h: column for h, column in self.columns.items() if h not in self.fields.values()}

    def cells(self, rows: Ints) -> pd.DataFrame:
        """These rows as the file has them."""
        texts = {header: c.take(rows).map(str, object) for header, c in self.columns.items()}
        return pd.DataFrame(texts, dtype=str)

    def columns_in_words(self) -> str:
        shown = [header[:30] for header in self.columns]
        return f"The columns are: {', '.join(shown if len(shown) <= 15 else [*shown[:15], '…'])}."

    def preview(self) -> pd.DataFrame:
        return self.cells(np.arange(min(5, len(self.lines))))


def find_table(sheet: Sheet, chosen: Mapping[str, str | None]) -> Table | None:
    """The sheet's table, or None if it is empty. `chosen` headers overrule recognised ones."""
    # A row of dashes is a ruled line, not a record.
    filled = np.array([column.map(methodcaller("strip", "-=_"), bool) for column in sheet.columns])
    if not filled.any():
        return None
    rows = np.flatnonzero(filled.any(axis=0))
    top = sheet.rows(rows[:HEADER_SEARCH_ROWS])
    last_header_row, headers = find_headers(top, chosen)
    header_line, rows = rows[max(last_header_row, 0)], rows[last_header_row + 1 :]
    header_cells = top[last_header_row] if any(headers) else headers
    kept = [i for i, header in enumerate(headers) if header or filled[i, rows].any()]
    names = _unique([headers[i] or f"Column {i + 1}" for i in kept])
    columns = {name: sheet.columns[i].take(rows) for name, i in zip(names, kept, strict=True)}
    table = Table(sheet.name, columns, rows + 1, _assign_fields(columns, chosen), Column.of([]))

    faults = {"subtotal or footer": _summary_rows(table, filled[:, rows].sum(axis=0))}
    leading = [(columns[name], header_cells[i]) for name, i in zip(names[:3], kept, strict=False)]
    if any(headers) and all(text in column.texts for column, text in leading):
        repeats = [column.map(text.__eq__, bool) for column, text in leading]
        faults["repeated header"] = np.logical_and.reduce(repeats)
    if sheet.widths is not None:
        # An unquoted decimal comma pushes cells past the last header.
        overflows = filled[sheet.widths[header_line] :].any(axis=0)
        short = sheet.drops_blanks & (filled.sum(axis=0) < len(columns))
        faults[MISALIGNED] = (overflows | short)[rows]
    codes = np.select(list(faults.values()), range(1, len(faults) + 1), 0)
    return replace(
        table,
        faults=Column(["", *faults], codes),
        layout=_layout(names),
        encoding=sheet.encoding,
        notes=sheet.notes,
    )


def _layout(headers: list[str]) -> str:
    """The headers, with any number of dated ones counting as one."""
    names = (found.name if (found := dated_header(h)) else plain(h) for h in headers)
    return "|".join(dict.fromkeys(names))


def _unique(headers: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, header in enumerate(headers, 1):
        name = " ".join(header.split())
        names[f"{name} (column {number})" if name in names else name] = None
    return list(names)


def _assign_fields(columns: dict[str, Column], chosen: Mapping[str, str | None]) -> dict[str, str]:
    by_text = {plain(header): header for header in columns}
    picked = {f: by_text[plain(h)] for f, h in chosen.items() if h and plain(h) in by_text}
    left_out = {field for field, header in chosen.items() if header is None}
    claims: dict[str, list[tuple[bool, int, str]]] = {}
    for header, column in columns.items():
        meaning = meaning_of(re.sub(r" \(column \d+\)$", "", header))
        if meaning and header not in picked.values() and not _is_cows_own_date(header, column):
            field = meaning.field + (f"_{meaning.tests_ago}" if meaning.tests_ago > 1 else "")
            claims.setdefault(field, []).append((not any(column.texts), meaning.rank, header))
    fields = {}
    for field, rivals in claims.items():
        best, *others = sorted(rivals, key=lambda claim: claim[:2])
        # Two columns with an equal claim to be the count or its date: the user must say which.
        tied = others and others[0][:2] == best[:2] and field in ("scc", "test_date")
        if field not in left_out and not tied:
            fields[field] = best[2]
    return fields | picked


def _is_cows_own_date(header: str, column: Column) -> bool:
    """A bare "Date" that differs from cow to cow is her calving or birth, not a herd test."""
    return is_bare_date(header) and len(column.texts) > max(20, 0.6 * len(column.codes))


def _summary_rows(table: Table, cells_filled: Ints) -> Bools:
    summary = np.zeros(len(table.lines), dtype=bool)
    first = next(iter(table.columns))
    for header in {first, table.fields.get("cow", first)} - {table.fields.get("herd")}:
        summary |= table.columns[header].map(_says_total, bool)
    # A sentence alone on its line is a remark; a tag alone is a cow that was not sampled.
    alone = np.flatnonzero(cells_filled == 1)
    for column in table.columns.values() if len(alone) else ():
        summary[alone] |= column.take(alone).map(lambda text: text.count(" ") > 1, bool)
    return summary


def _says_total(text: str) -> bool:
    return bool(_WORDLIKE.search(text)) and not WORDS["totals"].isdisjoint(words_of(text))
