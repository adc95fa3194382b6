"""One file's values as rows that are ready to merge, less those that cannot be records."""

from statistics import mode
from typing import NamedTuple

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
_BLANKS = {text: pd.CategoricalDtype([text]) for text in ("", NO_HERD)}
ROUNDED_UNITS = (SccUnit.LINEAR_SCORE, SccUnit.NATURAL_LOG, SccUnit.TEN_THOUSANDS, SccUnit.MILLIONS)


class Fault(NamedTuple):
    file: int
    row: int
    reason: str


def rows_of(reading: Reading, file: int) -> tuple[list[pd.DataFrame], list[Fault]]:
    """The usable rows, then any earlier counts beside them; and the unusable ones."""
    frame = _frame(reading, file)
    reasons = _faults(reading, frame)
    usable = _with_herd(reading, frame.drop(list(reasons)) if reasons else frame)
    frames = [usable]
    for name, counts in reading.values.items():
        if name.startswith("previous_scc"):
            tests_ago = int(name.removeprefix("previous_scc").strip("_") or 1)
            told = usable.assign(told_on=usable["test_date"], row=-1)
            frames.append(earlier_counts.as_records(told, counts[usable.index], tests_ago))
    return frames, [Fault(file, row, reason) for row, reason in reasons.items()]


def with_source(table: pd.DataFrame, file: int, authority: Authority) -> pd.DataFrame:
    """Rows of records, with what merging needs to know about where they came from."""
    return table.assign(**_source(len(table), file, authority))


def _source(rows: int, file: int, authority: Authority) -> dict[str, object]:
    return {
        "file": file,
        "row": np.arange(rows),
        "authority": np.int8(authority),
        "saved": authority == Authority.FARM,
        "usual_herd": _all(NO_HERD, rows),
        "placed": authority == Authority.FARM,
        "rounded": False,
        "by_quarter": False,
        "part": _all("", rows),
        "repeats": _all("", rows),
    }


def _all(text: str, rows: int) -> pd.Categorical:
    only = _BLANKS.get(text) or pd.CategoricalDtype([str(text)])
    return pd.Categorical.from_codes(np.zeros(rows, np.int8), dtype=only)


def _frame(reading: Reading, file: int) -> pd.DataFrame:
    """Built in one step: for a small file, each further one costs as much as reading it."""
    table, answer, rows = reading.table, reading.choices.repeats, len(reading.table.lines)
    estimated, usual = table.column("date_estimated"), reading.choices.usual_herd
    columns = {
        **{name: reading.tags(name) for name in ("herd", "cow")},
        **{name: dates_of(reading[name]) for name in DATES},
        **{name: reading[name] for name in NUMBERS},
        **{name: reading[name] for name in OPTIONAL_COLUMNS if name in reading.values},
        **read_details(reading),
        "date_estimated": estimated.map("yes".__eq__, bool) if estimated else np.zeros(rows, bool),
        **_source(rows, file, Authority.HISTORY_FILE if table.is_history else Authority.LAB),
        "rounded": reading.scc_unit in ROUNDED_UNITS,
        "by_quarter": "quarter" in table.fields or answer == Repeats.QUARTERS,
        "repeats": _all(answer or "", rows),
        "usual_herd": _all(NO_HERD if usual is None else usual, rows),
        "placed": reading.choices.herd_name is not None,
    }
    if (parts := part_labels(reading)) is not None:
        columns["part"] = pd.Categorical(pd.array(parts, str))
    return pd.DataFrame(columns, copy=False)


def _with_herd(reading: Reading, rows: pd.DataFrame) -> pd.DataFrame:
    """Rows that name no herd take the user's name for it, or the one name that their file has."""
    unnamed = rows["herd"].array == ""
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


def _faults(reading: Reading, frame: pd.DataFrame) -> dict[int, str]:
    """The reason for each row that cannot be a record."""
    day = reading["test_date"]
    structure = reading.table.faults
    checks = {text: structure.codes == code for code, text in enumerate(structure.texts) if text}
    checks |= {
        "no cow number": frame["cow"].array == "",
        "no readable test date": np.isnan(day),
    }
    which = np.select(list(checks.values()), range(len(checks)), -1)
    rows = np.flatnonzero(which >= 0)
    reasons = dict(zip(rows.tolist(), np.array(list(checks), object)[which[rows]], strict=True))
    # What is left of such a file would pass for a whole herd, and mislead.
    if len(reasons) > max(FEW_ROWS, len(day) / 2):
        raise InputError(
            f"{reading.table.name}: {len(reasons):,} of its {len(day):,} rows cannot be used: "
            f"{mode(reasons.values())}.{first_blanked(reading)}"
        )
    return reasons


def first_blanked(reading: Reading) -> str:
    return "".join(
        f" On line {reading.table.lines[row]}, {why}." for row, why in reading.blanked[:1]
    )
