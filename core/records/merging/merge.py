"""Joins several files' rows into one checked table, with one row for each cow and day."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import pandas as pd
from pandas.api.types import union_categoricals

from ..timeline.placing import add_timeline
from . import earlier_counts
from .identity import identify
from .repeats import CORRECTED, settle
from .slips import mistyped_dates

CATEGORIES = ["herd", "cow", "part", "repeats"]


class Authority(IntEnum):
    """Whose count stands where two sources differ."""

    HISTORY_FILE = 0
    FARM = 1
    LAB = 2


class Merged(NamedTuple):
    table: pd.DataFrame
    set_aside: pd.DataFrame
    """Each unused row's `file`, `row` and `reason`."""
    corrections: pd.DataFrame
    """`herd`, `cow`, `test_date`, and the count as it `was` and is `now`."""
    notes: list[str]


def merge(frames: Sequence[pd.DataFrame], names: Sequence[str]) -> Merged:
    """Raises a `Question` where the files do not settle whose rows these are, or which stand."""
    rows, notes = identify(_joined(frames), names)
    slips = mistyped_dates(rows)
    replaced = rows.index[earlier_counts.superseded(rows)]
    reasons = pd.concat([slips, pd.Series("replaced by a dated test", replaced)])
    unused = rows.loc[reasons.index].assign(reason=reasons)
    settled = settle(rows.drop(reasons.index) if len(reasons) else rows, names)

    corrected = settled.dropped[settled.dropped["reason"] == CORRECTED]
    corrections = corrected.rename(columns={"scc": "was", "kept_scc": "now"})
    tags = {name: _sorted(settled.rows[name]) for name in ("herd", "cow")}
    return Merged(
        add_timeline(settled.rows.assign(**tags)).reset_index(drop=True),
        pd.concat([unused, settled.dropped])[["file", "row", "reason"]],
        corrections[["herd", "cow", "test_date", "was", "now"]].reset_index(drop=True),
        [*notes, *settled.notes],
    )


def _joined(frames: Sequence[pd.DataFrame]) -> pd.DataFrame:
    if len(frames) == 1:
        return frames[0].reset_index(drop=True)
    joined = pd.concat([frame.drop(columns=CATEGORIES) for frame in frames], ignore_index=True)
    return joined.assign(**{n: union_categoricals([f[n] for f in frames]) for n in CATEGORIES})


def _sorted(tags: pd.Series) -> pd.Series:
    tags = tags.cat.remove_unused_categories()
    return tags.cat.reorder_categories(tags.cat.categories.sort_values())
