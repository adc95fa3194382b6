"""Cow records to be coded, from a form, a file or a herd's latest test.

Entries are a frame with `cow` and any fields. NaN is unknown, and a sign is one of the levels in
`sign_cells`. A file's entries also have `problem`, the reader's account of what it left blank, and
`unclear_cells`, the cells about signs that it did not understand. Typed ones have `rejected`.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..events.diary import Diary
from ..events.holds import MilkRules
from ..events.keep_out import KeepOut, keep_out
from ..events.log import log_of
from ..events.reading.files import read_events
from ..records.fields import FIELDS, KEY, MEASURED, OBSERVED
from ..records.layout.table import MISALIGNED, Table
from ..records.opening import Upload
from ..records.text.numbers import decimal_marks, read_numbers
from ..records.timeline.checked import checked_table, empty_table
from ..records.timeline.placing import on_latest_test
from ..records.timeline.runs import dates_of
from ..records.values.reading import Reading
from ..records.values.sign_cells import ABSENT, UNCLEAR
from ..records.values.sign_headers import free_columns, sign_columns
from ..records.values.signs import unclear_cells
from ..units import Bools, Floats, Ints
from .past_tests import is_current, with_last_test, with_past_tests
from .recorded import with_recorded_signs

MOST_LABELS = 30


@dataclass(frozen=True)
class EntryFile:
    entries: pd.DataFrame
    """Columns that Herdlens does not know are kept under their own header, if they hold numbers."""
    readings: list[Reading]
    texts: pd.DataFrame
    """The columns that could hold a farm's own codes."""
    measures: list[str]
    """The files' own columns of numbers. Signs are left out: they already set the code by rule."""


def read_entries(upload: Upload, required: Collection[str] = ("scc",)) -> EntryFile:
    """One entry per row of the files, in order. Subtotals and repeated headers are left out."""
    readings = upload.read(required)
    if not readings:
        return EntryFile(_no_entries(), [], pd.DataFrame(), [])
    frames, texts = zip(*map(_entries, readings), strict=True)
    entries = pd.concat(frames, ignore_index=True)
    signs = [c for reading in readings for c in sign_columns(reading.table, reading.choices)]
    by_rule = {*OBSERVED, *(column.header for column in signs if column.kind != "temperature")}
    measures = [name for name in entries.select_dtypes("number") if name not in by_rule]
    files = np.repeat(np.arange(len(frames)), [len(frame) for frame in frames])
    sources = _sources(entries, entries.pop("is_tagged").to_numpy(), files)
    entries = with_past_tests(entries, sources, [reading.table.name for reading in readings])
    return EntryFile(entries, readings, pd.concat(texts, ignore_index=True), measures)


def read_entries_and_events(
    upload: Upload, required: Collection[str], rules_of: Callable[[str], MilkRules]
) -> EntryFile:
    """The entries `with_recorded_signs` from any files of events, under each herd's rules."""
    file = read_entries(upload, required)
    if not upload.event_tables:
        return file
    tests = file.entries.dropna(subset="test_date").query("cow != ''").drop_duplicates(KEY)
    tests = checked_table(tests.reindex(columns=[*KEY, "parity", "dim", "milk", "scc"]))
    records = read_events(upload, tests)
    log = log_of(records.events).events
    rules = {herd: rules_of(herd) for herd in {*tests["herd"].unique(), *log["herd"].unique()}}
    listed = keep_out(diary := Diary(tests, log), rules, pd.Timestamp.today().normalize())
    entries = with_recorded_signs(file.entries, diary, listed)
    return replace(file, entries=entries, readings=[*file.readings, *records.readings])


def _no_entries() -> pd.DataFrame:
    return empty_table()[[*KEY, "scc"]].astype({"herd": str, "cow": str})


def _sources(entries: pd.DataFrame, tagged: Bools, files: Ints) -> pd.DataFrame:
    """Each row without a tag is another cow."""
    cows = entries["cow"].copy()
    cows[~tagged] = [f"untagged row {row}" for row in np.flatnonzero(~tagged)]
    return pd.DataFrame({"herd": entries["herd"], "cow": cows}, dtype="category").assign(file=files)


def _entries(reading: Reading) -> tuple[pd.DataFrame, pd.DataFrame]:
    table = reading.table
    problems = table.faults.map(str, object)
    for row, problem in reading.blanked:
        problems[row] = f"{problems[row]}; {problem}".removeprefix("; ")
    known = [name for name in (*MEASURED, *OBSERVED) if name in reading.values]
    tags = reading.tags("cow")
    frame = pd.DataFrame(_other_numbers(table) | {name: reading[name] for name in known}).assign(
        problem=problems,
        unclear_cells=_unclear(reading),
        cow=tags if "cow" in table.fields else np.arange(len(problems)) + 1,
        is_tagged=tags != "",
        herd=reading.tags("herd") if "herd" in table.fields else reading.choices.herd_name or "",
        test_date=dates_of(reading["test_date"]),
    )
    # A column that gives a sign, such as "Mastitis" or "Temp", can be a label or an input too.
    few_valued = {
        h: c.map(str, object) for h, c in free_columns(table).items() if len(c.texts) <= MOST_LABELS
    }
    kept = table.sound | table.faults.map(MISALIGNED.__eq__, bool)
    texts = pd.DataFrame(few_valued, frame.index)
    return frame.astype({"cow": str, "herd": str})[kept], texts[kept]


def _unclear(reading: Reading) -> np.ndarray:
    """Each row's cells that leave a sign in doubt."""
    cells = np.empty(len(reading.table.lines), dtype=object)
    cells.fill(())
    if any((reading[sign] == UNCLEAR).any() for sign in OBSERVED):
        for sign, row, cell in unclear_cells(reading.table, reading.choices):
            if reading[sign][row] == UNCLEAR:
                cells[row] += (cell,)
    return cells


def _other_numbers(table: Table) -> dict[str, Floats]:
    """The numeric columns that Herdlens has no name for. In 8.500, the file's own habit decides."""
    samples = (text for column in table.columns.values() for text in column.texts[:50])
    decimal_commas = "," in decimal_marks(t for t in samples if re.fullmatch(r"\d+[.,]\d+", t))
    numbers = {}
    for header, column in free_columns(table).items():
        values = read_numbers(column, "." if decimal_commas else ",")
        if header not in FIELDS and np.isfinite(values).sum() > 0.8 * column.filled().sum():
            numbers[header] = values
    return numbers


def herd_entries(diary: Diary, listed: KeepOut) -> pd.DataFrame:
    """The `latest_entries` of the cows that are still in milk, `with_recorded_signs`."""
    entries = with_recorded_signs(latest_entries(diary.tests), diary, listed)
    entries = entries.assign(kept_out=listed.lists(entries).astype(float))
    return entries[~entries["earlier_record"]] if "earlier_record" in entries else entries


def latest_entries(table: pd.DataFrame) -> pd.DataFrame:
    """One entry for each cow in today's herd, with any sign recorded since her count.

    A cow with a recent sign is listed even if she gave no milk and no sample.
    """
    if table.empty:
        return _no_entries()
    today, signs = on_latest_test(table), list(table.columns.intersection(OBSERVED))
    with_sign = is_current(table, today) & (table[signs] > ABSENT).any(axis=1).to_numpy()
    entries = with_last_test(table)[today | with_sign]
    by_cow = entries.groupby("animal")
    entries = entries.assign(**by_cow[[*signs, "test_date"]].transform("max"))
    # Her row in today's herd has her count, so it is the one to keep.
    preferred = entries.iloc[np.argsort(~today[today | with_sign], kind="stable")]
    chosen = preferred.drop_duplicates("animal").sort_values("animal").reset_index(drop=True)
    return chosen.astype({"cow": str, "herd": str})
