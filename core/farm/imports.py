"""What an upload adds to a farm, and how the farm is put together again without it."""

import datetime
import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from ..records.choices import Choices, MilkUnit, SccUnit
from ..records.fields import KEY, OBSERVED, saved_columns
from ..records.merging.earlier_counts import superseded
from ..records.reader import Records
from ..records.timeline.checked import checked_table, empty_table
from . import parts
from .parquet import to_parquet
from .settings import values_from_saved

ROWS_AT_ONCE = 300_000


@dataclass(frozen=True)
class HerdChange:
    """What an import did to one herd, in rows of one cow and day, and in events."""

    herd: str
    is_new_herd: bool = False
    new: int = 0
    changed: int = 0
    repeated: int = 0
    events: int = 0
    new_events: int = 0
    units: Mapping[str, Any] = field(default_factory=dict)
    """The settings that would show its tests as the files did."""

    @property
    def has_tests(self) -> bool:
        return self.new + self.changed + self.repeated > 0


@dataclass(frozen=True)
class Import:
    """One upload that was added to the farm."""

    number: int
    added_at: datetime.datetime
    files: list[str]
    digests: list[str]
    """The files' SHA-256, by which the same file is known again."""
    changes: list[HerdChange]
    answers: Mapping[str, Choices]
    """What it taught the farm about each layout. Undoing it forgets a wrong answer too."""
    last_event: int = 0
    """The number of the ledger's last row before it."""
    read_in_full: bool = True
    """Before version 3, calvings and treatments for other diseases were thrown away."""
    to_add_again: list[str] = field(default_factory=list)
    """The files that may have had such events."""

    def with_herds_as(self, herds: Mapping[str, str]) -> Self:
        changes = [replace(c, herd=herds.get(c.herd, c.herd)) for c in self.changes]
        answers = {
            layout: choices
            if choices.usual_herd is None
            else replace(choices, usual_herd=herds.get(choices.usual_herd, choices.usual_herd))
            for layout, choices in self.answers.items()
        }
        return replace(self, changes=changes, answers=answers)

    def without_herd(self, herd: str) -> Self:
        answers = {
            layout: replace(choices, usual_herd=None) if choices.usual_herd == herd else choices
            for layout, choices in self.answers.items()
        }
        return replace(self, changes=[c for c in self.changes if c.herd != herd], answers=answers)


def read_imports(database: sqlite3.Connection) -> list[Import]:
    """The oldest first, with their herds' ids."""
    with parts.as_damage():
        return [_import(*row) for row in database.execute("SELECT * FROM imports ORDER BY number")]


def _import(number: int, added_at: str, *columns: Any) -> Import:  # noqa: ANN401
    *texts, last_event, read_in_full, to_add_again = columns
    files, digests, changes, answers, again = map(json.loads, [*texts, to_add_again])
    return Import(
        number,
        datetime.datetime.fromisoformat(added_at),
        list(map(str, files)),
        list(map(str, digests)),
        [_change(**change) for change in changes],
        {layout: Choices.from_saved(saved) for layout, saved in answers.items()},
        int(last_event),
        bool(read_in_full),
        list(map(str, again)),
    )


def _change(
    herd: str, is_new_herd: bool, units: Mapping[str, Any] | None = None, **rows: int
) -> HerdChange:
    counts = {name: int(number) for name, number in rows.items()}
    return HerdChange(str(herd), bool(is_new_herd), **counts, units=values_from_saved(units or {}))


def write_import(database: sqlite3.Connection, added: Import, rows: pd.DataFrame) -> int:
    """Both have their herds' ids. Returns its number, which is a new one if `added.number` is 0."""
    answers = {layout: choices.to_saved() for layout, choices in added.answers.items()}
    texts = [added.files, added.digests, list(map(asdict, added.changes)), answers]
    ((number,),) = database.execute(
        "REPLACE INTO imports VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING number",
        [
            added.number or None,
            added.added_at.isoformat(),
            *map(json.dumps, texts),
            added.last_event,
            added.read_in_full,
            json.dumps(added.to_add_again),
        ],
    )
    parts.write_part(database, parts.import_part(number), to_parquet(rows))
    return int(number)


def delete_import(database: sqlite3.Connection, number: int) -> None:
    database.execute("DELETE FROM imports WHERE number = ?", [number])
    parts.delete_part(database, parts.import_part(number))


def units_in(records: Records) -> dict[str, Any]:
    """The first file that has counts, and the first with yields, say how they are shown."""
    tests = [reading for reading in records.readings if not reading.table.is_events]
    milk: MilkUnit | None = next((r.milk_unit for r in tests if r.milk_unit), None)
    scores = next((reading.scc_unit == SccUnit.LINEAR_SCORE for reading in tests), None)
    units = {"show_milk": milk, "show_scores": scores}
    return {name: unit for name, unit in units.items() if unit is not None}


def changed_tests(records: Records, before: pd.DataFrame) -> list[HerdChange]:
    """`before` is the farm's table without these records."""
    if records.added.empty:
        return []
    if records.unnamed_became:
        before = with_herds_as(before, {"": records.unnamed_became})
    dates = records.added["test_date"].unique()
    added, old, new = (
        table[table["test_date"].isin(dates)]
        .reindex(columns=saved_columns(records.table))
        .astype({"herd": str, "cow": str})
        .set_index(KEY)
        for table in (records.added, before, records.table)
    )
    known = added.index.isin(old.index) if len(old) else np.zeros(len(added), dtype=bool)
    old, new = old.reindex(added.index[known]), new.reindex(added.index[known])
    changed = known.copy()
    changed[known] = ((old != new) & new.notna()).any(axis=1)
    rows = pd.DataFrame({"new": ~known, "changed": changed, "repeated": known & ~changed})
    by_herd = rows.groupby(added.index.get_level_values("herd")).sum()
    units = units_in(records)
    return [HerdChange(herd, **n, units=units) for herd, n in by_herd.to_dict("index").items()]


def answers_in(records: Records) -> dict[str, Choices]:
    """What to remember about each layout, so that next month's file is not asked about."""
    answers = {}
    for reading, herd in zip(records.readings, records.herds_joined, strict=True):
        found = Choices(date_order=reading.date_order, usual_herd=herd)
        answers[reading.table.layout] = found.over(reading.choices.for_layout())
    return answers


def replayed(imports: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """The checked table of these imports' rows, oldest first.

    A row that `overrules` replaces what came before it. Any other only fills in its blanks.
    """
    held: list[pd.DataFrame] = []
    for rows in filter(len, imports):
        held.append(rows)
        # A lab that exports the whole history each month would otherwise fill the memory.
        if sum(map(len, held[1:])) > ROWS_AT_ONCE:
            held = [_overlaid(held).assign(overrules=True)]
    return checked_table(_overlaid(held)).reset_index(drop=True) if held else empty_table()


def _overlaid(imports: Sequence[pd.DataFrame]) -> pd.DataFrame:
    numbered = [rows.assign(file=number) for number, rows in enumerate(imports, 1)]
    rows = pd.concat(numbered, ignore_index=True).astype({"herd": "category", "cow": "category"})
    rows = rows[~superseded(rows)]
    rows = rows.iloc[
        np.argsort(rows["file"].where(rows["overrules"], -rows["file"]), kind="stable")
    ]
    tests = rows.groupby(KEY, observed=True)
    signs = tests[rows.columns.intersection(OBSERVED).tolist()].max()
    return tests.last().assign(**signs).reset_index()


def with_herds_as(rows: pd.DataFrame, names: Mapping[str, str]) -> pd.DataFrame:
    """Rows of tests."""
    return rows.assign(
        herd=rows["herd"].cat.remove_unused_categories().cat.rename_categories(names)
    )
