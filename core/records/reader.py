"""Reads milk recording files into one checked table."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd

from ..errors import InputError
from ..units import counted
from .choices import Choices
from .fields import KEY, REQUIRED, saved_columns
from .limits import Limits
from .merging.herd_names import HerdNames
from .merging.merge import Authority, merge
from .merging.rows import Fault, first_blanked, rows_of, with_source
from .merging.slips import ask_about_future
from .opening import Answers, Upload, open_files
from .sheets.containers import File
from .timeline.checked import empty_table
from .timeline.placing import TIMELINE
from .values.reading import Reading

# In place of a file's number, for rows that were known before.
KNOWN, UNNAMED_KNOWN = -1, -2
PROBLEM_COLUMNS = ["File", "Line", "Outcome", "Reason"]


@dataclass(frozen=True)
class Records:
    """A checked table, and an account of every row that was read."""

    table: pd.DataFrame
    """The checked table: see `checked_table`."""
    readings: list[Reading]
    """How each file was understood. Their values have moved into `table`."""
    set_aside: pd.DataFrame
    """Each unused row's `file` (an index into `readings`), `row` and `reason`."""
    skipped: dict[str, str]
    """The sheets that were not read, and why."""
    corrections: pd.DataFrame
    """Counts that a newer file replaced: `herd`, `cow`, `test_date`, `was` and `now`."""
    notes: list[str]
    """Each rescaling, and whatever else was worked out rather than read."""
    added: pd.DataFrame
    """The files' own rows, as opposed to those of the table that they were merged into."""
    herds_joined: list[str | None]
    """For each of `readings`, its herd if it has one."""
    unnamed_became: str | None
    """The name that the files gave to a known herd without one."""
    events: pd.DataFrame = field(default_factory=pd.DataFrame)
    """The files' own rows of events, which `core.events.reading` adds."""
    unknown_events: dict[str, int] = field(default_factory=dict)
    """Event names that were not understood, with their number of rows. See `Choices.events`."""

    @property
    def rows_read(self) -> int:
        return sum(len(reading.table.lines) for reading in self.readings)

    @property
    def rows_used(self) -> int:
        return self.rows_read - len(self.set_aside)

    @property
    def problem_count(self) -> int:
        return len(self.set_aside) + sum(len(reading.blanked) for reading in self.readings)

    def problems(self) -> pd.DataFrame:
        """Rows set aside and values left blank, with their reasons and the cells as written."""
        parts = []
        for number, reading in enumerate(self.readings):
            aside = self.set_aside[self.set_aside["file"] == number]
            blanked = pd.DataFrame(reading.blanked, columns=["row", "reason"])
            blanked = blanked[~blanked["row"].isin(aside["row"])]
            for outcome, found in (("row set aside", aside), ("value left blank", blanked)):
                rows = found["row"].to_numpy(int)
                facts = [
                    reading.table.name,
                    reading.table.lines[rows],
                    outcome,
                    found["reason"].to_numpy(),
                ]
                about = dict(zip(PROBLEM_COLUMNS, facts, strict=True))
                written = reading.table.cells(rows).drop(columns=list(about), errors="ignore")
                parts.append(pd.concat([pd.DataFrame(about), written], axis=1))
        return pd.concat(parts, ignore_index=True)


def open_paths(
    paths: list[str] | list[Path], choices: Choices | None = None, limits: Limits | None = None
) -> Upload:
    most = (limits or Limits()).bytes_to_read
    return open_files(
        (File.at(path, most) for path in paths), Answers(for_all=choices or Choices()), limits
    )


def read_records(
    upload: Upload, known: pd.DataFrame | None = None, names: HerdNames | None = None
) -> Records:
    """Merge an upload's tests, into a `known` checked table if there is one.

    `names` are those of the known herds. Raises a `Question` where a file has two plausible
    readings.
    """
    known = empty_table() if known is None else known
    if not upload.tables:
        return _no_new_tests(upload, known)
    return _read_tests(upload, known, names or HerdNames())


def _no_new_tests(upload: Upload, known: pd.DataFrame) -> Records:
    none = empty_table()
    return Records(
        known,
        readings=[],
        set_aside=pd.DataFrame(columns=["file", "row", "reason"]),
        skipped=upload.skipped,
        corrections=pd.DataFrame(columns=[*KEY, "was", "now"]),
        notes=[],
        added=none[saved_columns(none)].assign(overrules=False),
        herds_joined=[],
        unnamed_became=None,
    )


def _read_tests(upload: Upload, known: pd.DataFrame, names: HerdNames) -> Records:
    readings = upload.read(REQUIRED)
    found = [rows_of(reading, number) for number, reading in enumerate(readings)]
    frames = [
        names.applied(frame, reading.choices)
        for reading, (frames, _) in zip(readings, found, strict=True)
        for frame in frames
        if len(frame)
    ]
    faults = pd.DataFrame([fault for _, faults in found for fault in faults], columns=Fault._fields)
    faults = faults.astype({"file": int, "row": int, "reason": str})
    adds_to_known = len(known) > 0
    # Milk weights or a list of dry cows can add to known tests. Counts that were misread cannot.
    harmless = adds_to_known and frames and not any(reading.blanked for reading in readings)
    if not (harmless or any(frame["scc"].notna().any() for frame in frames)):
        raise InputError(_nothing_usable(readings, faults))
    if adds_to_known:
        saved = with_source(known[saved_columns(known)], KNOWN, Authority.FARM)
        frames.insert(0, saved.assign(file=np.where(saved["herd"] == "", UNNAMED_KNOWN, KNOWN)))
    merged = merge(frames, [reading.table.name for reading in readings])
    ask_about_future(merged.added, readings)
    set_aside = pd.concat([faults, merged.set_aside]).query("row >= 0 and file >= 0")
    return Records(
        merged.table[[*saved_columns(merged.table), *TIMELINE]],
        [replace(reading, values={}) for reading in readings],
        set_aside.sort_values(["file", "row"]),
        upload.skipped,
        merged.corrections,
        [*file_notes(readings), *merged.notes],
        merged.added,
        [merged.herds.get(number) for number in range(len(readings))],
        merged.herds.get(UNNAMED_KNOWN) or None,
    )


def file_notes(readings: list[Reading]) -> list[str]:
    """Each note once, under the files that it is about."""
    files: dict[str, list[str]] = {}
    for reading in readings:
        for note in reading.notes:
            files.setdefault(note, []).append(reading.table.name)
    if len(readings) == 1:
        return list(files)
    return [
        f"{first} and {counted(len(others), 'other file')}: {note}"
        if others
        else f"{first}: {note}"
        for note, (first, *others) in files.items()
    ]


def _nothing_usable(readings: list[Reading], faults: pd.DataFrame) -> str:
    first, example = readings[0], first_blanked(readings[0])
    if len(faults) == sum(len(reading.table.lines) for reading in readings):
        return f"{first.table.name} has no usable rows: {faults['reason'].mode()[0]}.{example}"
    return f"{first.table.name} has no SCC results: every count is blank, 0 or unreadable.{example}"
