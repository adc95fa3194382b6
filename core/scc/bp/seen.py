"""Recognises a model's training rows in any later file, without keeping the rows."""

import numpy as np
import pandas as pd

from ...records.timeline.placing import next_sampled
from ...records.timeline.runs import day_numbers, values_at
from ...units import Bools, Ints

# A herd test with this share of its pairs recognised is no coincidence.
TELLING_SHARE = 0.05


def fingerprints(table: pd.DataFrame) -> Ints:
    """A hash of each row's date and count and the next ones. New ear tags do not change it."""
    day, scc, following = (
        day_numbers(table["test_date"]),
        table["scc"].to_numpy().round(),
        next_sampled(table),
    )
    mixed = np.zeros(len(table), dtype=np.uint64)
    # Written out (a multiplicative hash) because saved models need it never to change.
    for part in (day, scc, values_at(day, following), values_at(scc, following)):
        mixed = (mixed + np.nan_to_num(part).astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
    return (mixed >> np.uint64(28)).astype(np.int64)


def seen_rows(table: pd.DataFrame, known: Ints) -> Bools:
    """The training rows, and all of their herd up to them: the model knows that herd's future."""
    matched = pd.Series(np.isin(fingerprints(table), known), table.index)
    by_test = matched.groupby(table["herd_test"])
    telling = (by_test.transform("mean") >= TELLING_SHARE) & (by_test.transform("sum") > 1)
    last = table["herd_test"].where(telling).groupby(table["herd"], observed=True).transform("max")
    return (matched | (table["herd_test"] <= last)).to_numpy()
