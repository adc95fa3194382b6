"""Looking along runs of rows, such as one cow's tests, without a loop."""

import numpy as np
import pandas as pd

from ...units import Bools, Floats, Ints


def day_numbers(dates: pd.Series) -> Floats:
    """Days since 1970, with NaN for a missing date."""
    seconds = dates.to_numpy("datetime64[s]")
    days = (seconds.view(np.int64) // 86_400).astype(float)
    days[np.isnat(seconds)] = np.nan
    return days


def dates_of(days: Floats | Ints) -> np.ndarray:
    """The reverse of `day_numbers`."""
    return (days * 86_400).astype("datetime64[s]")


def run_starts(*keys: np.ndarray) -> Bools:
    """True where any key differs from the row before."""
    starts = np.zeros(len(keys[0]), dtype=bool)
    starts[:1] = True
    for key in keys:
        starts[1:] |= key[1:] != key[:-1]
    return starts


def previous_row(starts: Bools, known: Bools) -> Ints:
    """For each row, the last earlier row of its run where `known` holds, or -1."""
    position = np.arange(len(starts))
    latest = np.maximum.accumulate(np.where(known, position, -1))
    earlier = np.concatenate([[-1], latest])[:-1]
    first = np.maximum.accumulate(np.where(starts, position, 0))
    return np.where(earlier >= first, earlier, -1)


def next_row(starts: Bools, known: Bools) -> Ints:
    """For each row, the first later row of its run where `known` holds, or -1."""
    mirrored = previous_row(np.roll(starts, -1)[::-1], known[::-1])[::-1]
    return np.where(mirrored >= 0, len(starts) - 1 - mirrored, -1)


def values_at(values: np.ndarray, rows: Ints) -> Floats:
    """`values[rows]`, with NaN where the row is -1."""
    return np.where(rows >= 0, values[rows], np.nan)


def previous_known(values: Floats, starts: Bools) -> Floats:
    """For each row, the last earlier value of its run that is not NaN."""
    return values_at(values, previous_row(starts, ~np.isnan(values)))


def last_of_each(runs: Ints, preferred: Bools) -> Bools:
    """True for each run's last preferred row, or its last row if none is preferred."""
    starts = run_starts(runs)
    none_later, none_earlier = next_row(starts, preferred) < 0, previous_row(starts, preferred) < 0
    return none_later & (preferred | (none_earlier & np.roll(starts, -1)))
