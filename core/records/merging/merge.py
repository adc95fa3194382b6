"""Joins several files' rows into one checked table, with one row for each cow and day."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import pandas as pd

from ..fields import KEY, saved_columns
from ..timeline.placing import add_timeline
from . import earlier_counts
from .identity import identify
from .repeats import CORRECTED, settle
from .slips import mistyped_dates

CATEGORIES = ["herd", "cow", "part", "repeats", "usual_herd"]


class Authority(IntEnum):
    """Whose count stands where two sources differ."""

    HISTORY_FILE = 0
    FARM = 1
    LAB = 2


class Merged(NamedTuple):
    table: pd.DataFrame
    added: pd.DataFrame
    """The files' own rows. `overrules` is False where the farm's row stood."""
    set_aside: pd.DataFrame
    """Each unused row's `file`, `row` and `reason`."""
    corrections: pd.DataFrame
    """`KEY`, and the count as it `was` and is `now`."""
    herds: pd.Series
    """For each file that holds one herd, its name."""
    notes: list[str]


def merge(frames: Sequence[pd.DataFrame], names: Sequence[str]) -> Merged:
    """Raises a `Question` where the files do not settle whose rows these are, or which stand."""
    rows, notes = identify(_joined(frames), names)
    herds = rows[["file", "herd"]].drop_duplicates().set_index("file")["herd"].astype(str)
    slips = mistyped_dates(rows)
    replaced = rows.index[earlier_counts.superseded(rows)]
    reasons = pd.concat([slips, pd.Series("replaced by a dated test", replaced)])
    unused = rows.loc[reasons.index].assign(reason=reasons)
    rows = rows.drop(reasons.index) if len(reasons) else rows

    saved = rows[rows["saved"]]
    own = whole = settle(rows[~rows["saved"]] if len(saved) else rows, names)
    dropped = own.dropped
    if len(saved):
        whole = settle(pd.concat([saved, own.rows]), names)
        dropped = pd.concat([dropped, whole.dropped])
    corrections = dropped[dropped["reason"] == CORRECTED].rename(
        columns={"scc": "was", "kept_scc": "now"}
    )
    tags = {name: _sorted(whole.rows[name]) for name in ("herd", "cow")}
    return Merged(
        add_timeline(whole.rows.assign(**tags)).reset_index(drop=True),
        own.rows[saved_columns(rows)].assign(overrules=own.rows.index.isin(whole.rows.index)),
        pd.concat([unused, dropped])[["file", "row", "reason"]],
        corrections[[*KEY, "was", "now"]].reset_index(drop=True),
        herds[~herds.index.duplicated(keep=False)],
        [*notes, *own.notes],
    )


def _joined(frames: Sequence[pd.DataFrame]) -> pd.DataFrame:
    if len(frames) == 1:
        return frames[0].reset_index(drop=True)
    return pd.concat(frames, ignore_index=True).astype(dict.fromkeys(CATEGORIES, "category"))


def _sorted(tags: pd.Series) -> pd.Series:
    tags = tags.cat.remove_unused_categories()
    return tags.cat.reorder_categories(tags.cat.categories.sort_values())
