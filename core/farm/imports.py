"""What an upload adds to a farm, and how the farm is put together again without it."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from ..records.choices import Choices
from ..records.events.log import among
from ..records.fields import KEY, OBSERVED, saved_columns
from ..records.merging.earlier_counts import superseded
from ..records.reader import Records
from ..records.timeline.checked import checked_table, empty_table

ROWS_AT_ONCE = 300_000


@dataclass(frozen=True)
class HerdChange:
    """What an import did to one herd, in rows of one cow and day, and in events."""

    herd: str
    is_new_herd: bool
    new: int
    changed: int
    repeated: int
    events: int = 0
    new_events: int = 0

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

    def with_herd_as(self, old: str, new: str | None) -> Self:
        """With a herd under a new name, or without it."""
        others = [change for change in self.changes if change.herd != old]
        own = [replace(c, herd=new) for c in self.changes if c.herd == old and new is not None]
        answers = {
            layout: replace(choices, usual_herd=new) if choices.usual_herd == old else choices
            for layout, choices in self.answers.items()
        }
        return replace(self, changes=[*others, *own], answers=answers)


def changes_in(records: Records, tests: pd.DataFrame, events: pd.DataFrame) -> list[HerdChange]:
    """`tests` and `events` are the farm's before these records."""
    changes = {c.herd: c for c in (_changed_tests(records, tests) if len(records.added) else [])}
    herds = {*tests["herd"].cat.categories, *events["herd"].unique()}
    for herd, new in (~among(records.events, events)).groupby(records.events["herd"]):
        change = changes.get(herd, HerdChange(herd, herd not in herds, 0, 0, 0))
        changes[herd] = replace(change, events=len(new), new_events=int(new.sum()))
    return list(changes.values())


def _changed_tests(records: Records, before: pd.DataFrame) -> list[HerdChange]:
    if records.unnamed_became:
        before = renamed(before, "", records.unnamed_became)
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
    herds = set(before["herd"].cat.categories)
    return [HerdChange(h, h not in herds, **n) for h, n in by_herd.to_dict("index").items()]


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


def renamed(rows: pd.DataFrame, old: str, new: str) -> pd.DataFrame:
    herds = rows["herd"].cat.remove_unused_categories().cat.rename_categories({old: new})
    return rows.assign(herd=herds)
