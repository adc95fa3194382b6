"""Turns a few well-recorded herds into the many kinds of file that farms really have."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ..records.timeline.placing import add_timeline
from ..units import Floats, Ints

Targets = Callable[[pd.DataFrame, float], Floats]
"""(output, row) scores, from a table and the longest gap to a next test."""
TARGET = "target_"
LONGEST_TARGET_GAP_DAYS = 75


def varied_herds(table: pd.DataFrame, rng: np.random.Generator, targets: Targets) -> pd.DataFrame:
    """The same records dealt into new herds, with a `TARGET` column for each output.

    Herds are thinned to every other test, cut into short files or handfuls of cows, made
    cleaner or noisier, and stripped of columns. No record is lost, only some of its context.
    """
    table = _with_targets(_shift_levels(_thin_tests(table, rng), rng), targets)
    table = _drop_columns(_cut_history(_shrink_herds(table, rng), rng), rng)
    unsampled = rng.random(len(table)) < 0.01
    return add_timeline(table.assign(scc=table["scc"].mask(unsampled)))


def _per_herd(table: pd.DataFrame, rng: np.random.Generator) -> Floats:
    """One uniform draw for each herd, repeated on its rows."""
    herd = table["herd"].cat.codes.to_numpy(np.int64)
    return rng.random(herd.max() + 1)[herd]


def _split_herds(table: pd.DataFrame, part: Ints) -> pd.DataFrame:
    herd = table["herd"].cat.codes.to_numpy(np.int64)
    return table.assign(herd=pd.Categorical(herd * (part.max() + 1) + part))


def _thin_tests(table: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    thinned = _per_herd(table, rng) < 0.1
    return add_timeline(_split_herds(table, table["herd_test"].to_numpy() % 2 * thinned))


def _shift_levels(table: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    doublings = (_per_herd(table, rng) < 0.25) * (2 * _per_herd(table, rng) - 1.6)
    # Other labs and sampling routines scatter more, and the range must learn to follow that.
    scatter = (_per_herd(table, rng) < 0.15) * 0.8 * _per_herd(table, rng)
    return table.assign(scc=table["scc"] * np.exp2(rng.normal(doublings, scatter)))


def _shrink_herds(table: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    parts = np.where(_per_herd(table, rng) < 0.1, 2 + 14 * _per_herd(table, rng), 1).astype(int)
    return _split_herds(table, table["animal"].to_numpy() % parts)


def _cut_history(table: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    tests_per_file = np.exp(3 * _per_herd(table, rng)).astype(int)
    offset = (20 * _per_herd(table, rng)).astype(int)
    part = (table["herd_test"].to_numpy() + offset) // tests_per_file
    return _split_herds(table, part * (_per_herd(table, rng) < 0.3))


def _drop_columns(table: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    scc_only = _per_herd(table, rng) < 0.1
    kept: dict[str, pd.Series] = {}
    for names in (["milk"], ["fat", "protein"], ["parity"], ["dim"]):
        dropped = scc_only | (_per_herd(table, rng) < 0.12)
        kept |= {name: table[name].mask(dropped) for name in names}
    return table.assign(**kept)


def _with_targets(table: pd.DataFrame, targets: Targets) -> pd.DataFrame:
    ahead = targets(table, LONGEST_TARGET_GAP_DAYS)
    return table.assign(**{f"{TARGET}{output}": scores for output, scores in enumerate(ahead)})
