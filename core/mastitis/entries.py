"""Cow records to be coded, from a form, a file or a herd's latest test.

Entries are a frame with `cow`, `problem` and any fields; NaN is unknown and a sign is 1 or 0.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..records.measures import LABELS, POSSIBLE
from ..records.numbers import decimal_marks, read_numbers
from ..records.opening import Upload
from ..records.signs import OBSERVED
from ..records.table import MISALIGNED, Table
from ..records.timeline import on_latest_test, previous_sampled, values_at
from ..records.values import Reading
from ..units import Floats

MEASURED = [
    "scc",
    "previous_scc",
    "milk",
    "usual_milk",
    "dim",
    "parity",
    "fat",
    "protein",
    "lactose",
]
MOST_LABELS = 30


@dataclass(frozen=True)
class EntryFile:
    entries: pd.DataFrame
    """Columns that Herdlens does not know are kept under their own header, if they hold numbers."""
    readings: list[Reading]
    texts: pd.DataFrame
    """The columns that could hold a farm's own codes."""


def read_entries(upload: Upload, required: Collection[str] = ("scc",)) -> EntryFile:
    """One entry per row of the files, in order. Subtotals and repeated headers are left out."""
    readings = upload.read(required)
    frames, texts = zip(*map(_entries, readings), strict=True)
    return EntryFile(
        pd.concat(frames, ignore_index=True), readings, pd.concat(texts, ignore_index=True)
    )


def _entries(reading: Reading) -> tuple[pd.DataFrame, pd.DataFrame]:
    table = reading.table
    problems = table.faults.map(str, object)
    for row, problem in reading.blanked:
        problems[row] = f"{problems[row]}; {problem}".removeprefix("; ")
    known = [name for name in (*MEASURED, "urea", *OBSERVED) if name in reading.values]
    frame = pd.DataFrame(_other_numbers(table) | {name: reading[name] for name in known}).assign(
        problem=problems,
        cow=reading.tags("cow") if "cow" in table.fields else np.arange(len(problems)) + 1,
        herd=reading.tags("herd"),
    )
    few_valued = {
        h: c.map(str, object) for h, c in table.unused().items() if len(c.texts) <= MOST_LABELS
    }
    kept = table.sound | table.faults.map(MISALIGNED.__eq__, bool)
    return frame.astype({"cow": str, "herd": str})[kept], pd.DataFrame(few_valued, frame.index)[
        kept
    ]


def _other_numbers(table: Table) -> dict[str, Floats]:
    """The numeric columns that Herdlens has no name for. In 8.500, the file's own habit decides."""
    samples = (text for column in table.columns.values() for text in column.texts[:50])
    decimal_commas = "," in decimal_marks(t for t in samples if re.fullmatch(r"\d+[.,]\d+", t))
    numbers = {}
    for header, column in table.unused().items():
        values = read_numbers(column, "." if decimal_commas else ",")
        if header not in LABELS and np.isfinite(values).sum() > 0.8 * column.filled().sum():
            numbers[header] = values
    return numbers


def typed_entries(typed: pd.DataFrame) -> pd.DataFrame:
    """Entries from a form or an edited table. An impossible value is blanked and named."""
    entries = typed.astype({name: float for name in typed if name != "cow"}).assign(problem="")
    for name in entries.columns.intersection(list(POSSIBLE)):
        lowest, highest = POSSIBLE[name]
        for row, value in entries.loc[
            (entries[name] < lowest) | (entries[name] > highest), name
        ].items():
            hint = " (counts are in thousands: 250 means 250,000)" * ("scc" in name and value > 0)
            problem = (
                f"{entries.at[row, 'problem']}; {LABELS[name]} {value:,.10g} is not possible{hint}"
            )
            entries.loc[row, [name, "problem"]] = np.nan, problem.removeprefix("; ")
    return entries


def latest_entries(table: pd.DataFrame) -> pd.DataFrame:
    return with_last_test(table)[on_latest_test(table)].reset_index(drop=True)


def with_last_test(table: pd.DataFrame) -> pd.DataFrame:
    """A checked table as entries. Her last test this lactation gives her usual values."""
    last = previous_sampled(table)
    return table.assign(
        previous_scc=values_at(table["scc"].to_numpy(), last),
        usual_milk=values_at(table["milk"].where(table["milk"] > 0).to_numpy(), last),
        cow=table["cow"].astype(str),
        problem="",
    )
