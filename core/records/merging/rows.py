"""One file's values as rows that are ready to merge, less those that cannot be records."""

import numpy as np
import pandas as pd

from ...errors import InputError
from ..choices import Repeats, SccUnit
from ..fields import DATES, NUMBERS, OPTIONAL_COLUMNS
from ..timeline.runs import dates_of
from ..values.details import read_details
from ..values.parts import part_labels
from ..values.reading import Reading
from . import earlier_counts
from .merge import Authority

FEW_ROWS = 20
# No herd can be called this, whereas "" is the herd that was never named.
NO_HERD = " "
ROUNDED_UNITS = (SccUnit.LINEAR_SCORE, SccUnit.NATURAL_LOG, SccUnit.TEN_THOUSANDS, SccUnit.MILLIONS)


def rows_of(reading: Reading, file: int) -> tuple[list[pd.DataFrame], pd.DataFrame]:
    """The usable rows, then any earlier counts beside them; and each unusable row's reason."""
    frame = _frame(reading, file)
    reasons = _faults(reading, frame)
    usable = _with_herd(reading, frame.drop(reasons.index) if len(reasons) else frame)
    frames = [usable]
    for name, counts in reading.values.items():
        if name.startswith("previous_scc"):
            tests_ago = int(name.removeprefix("previous_scc").strip("_") or 1)
            told = usable.assign(told_on=usable["test_date"], row=-1)
            frames.append(earlier_counts.as_records(told, counts[usable.index], tests_ago))
    return frames, frame.loc[reasons.index, ["file", "row"]].assign(reason=reasons)


def with_source(table: pd.DataFrame, file: int, authority: Authority) -> pd.DataFrame:
    """Rows of records, with what merging needs to know about where they came from."""
    return table.assign(
        file=file,
        row=np.arange(len(table)),
        authority=np.int8(authority),
        saved=authority == Authority.FARM,
        usual_herd=_all(NO_HERD, len(table)),
        placed=authority == Authority.FARM,
        rounded=False,
        by_quarter=False,
        part=_all("", len(table)),
        repeats=_all("", len(table)),
    )


def _all(text: str, rows: int) -> pd.Categorical:
    return pd.Categorical.from_codes(np.zeros(rows, np.int8), pd.Index([str(text)], dtype=str))


def _frame(reading: Reading, file: int) -> pd.DataFrame:
    table, answer, rows = reading.table, reading.choices.repeats, len(reading.table.lines)
    estimated, usual = table.column("date_estimated"), reading.choices.usual_herd
    columns = {
        **{name: reading.tags(name) for name in ("herd", "cow")},
        **{name: dates_of(reading[name]) for name in DATES},
        **{name: reading[name] for name in NUMBERS},
        **{name: reading[name] for name in OPTIONAL_COLUMNS if name in reading.values},
        **read_details(reading),
        "date_estimated": estimated.map("yes".__eq__, bool) if estimated else np.zeros(rows, bool),
    }
    authority = Authority.HISTORY_FILE if table.is_history else Authority.LAB
    frame = with_source(pd.DataFrame(columns, copy=False), file, authority).assign(
        rounded=reading.scc_unit in ROUNDED_UNITS,
        by_quarter="quarter" in table.fields or answer == Repeats.QUARTERS,
        repeats=_all(answer or "", rows),
        usual_herd=_all(NO_HERD if usual is None else usual, rows),
        placed=reading.choices.herd_name is not None,
    )
    parts = part_labels(reading)
    return frame if parts is None else frame.assign(part=pd.Categorical(pd.array(parts, str)))


def _with_herd(reading: Reading, rows: pd.DataFrame) -> pd.DataFrame:
    """Rows that name no herd take the user's name for it, or the one name that their file has."""
    unnamed = rows["herd"] == ""
    if not unnamed.any():
        return rows
    named = rows.loc[~unnamed, "herd"].unique().tolist()
    if reading.table.is_history and named:
        return rows
    name = named[0] if len(named) == 1 else reading.choices.herd_name
    return (
        rows.assign(herd=rows["herd"].astype(str).mask(unnamed, name).astype("category"))
        if name
        else rows
    )


def _faults(reading: Reading, frame: pd.DataFrame) -> pd.Series:
    """The reason for each row that cannot be a record."""
    day = reading["test_date"]
    structure = reading.table.faults
    checks = {text: structure.codes == code for code, text in enumerate(structure.texts) if text}
    checks |= {
        "no cow number": (frame["cow"] == "").to_numpy(),
        "no readable test date": np.isnan(day),
    }
    which = np.select(list(checks.values()), range(len(checks)), -1)
    rows = np.flatnonzero(which >= 0)
    reasons = pd.Series(np.array(list(checks))[which[rows]], index=rows, dtype=str)
    # What is left of such a file would pass for a whole herd, and mislead.
    if len(reasons) > max(FEW_ROWS, len(day) / 2):
        raise InputError(
            f"{reading.table.name}: {len(reasons):,} of its {len(day):,} rows cannot be used: "
            f"{reasons.mode()[0]}.{first_blanked(reading)}"
        )
    return reasons


def first_blanked(reading: Reading) -> str:
    return "".join(
        f" On line {reading.table.lines[row]}, {why}." for row, why in reading.blanked[:1]
    )
