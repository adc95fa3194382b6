"""Places each record in time: its herd test, its animal and its lactation.

Every rule that a forecast reads looks backwards only, so later rows never change an earlier one.
"""

import numpy as np
import pandas as pd

from ...units import Bools, Ints
from .herd_tests import SamplingDay, openings
from .runs import (
    dates_of,
    day_numbers,
    last_of_each,
    next_row,
    previous_known,
    previous_row,
    run_starts,
)

# These two apply only where the file gives no calving date, days in milk or parity.
DRY_PERIOD_GAP_DAYS = 120
NEW_ANIMAL_GAP_DAYS = 365
# Likewise: after a silence this long, a few cows are a new season's first, and not re-tests.
SEASON_GAP_DAYS = 60
# A calving date that moves by less than this was corrected, not repeated.
CALVING_SHIFT_DAYS = 150
TIMELINE = ["dry", "animal", "lactation", "herd_test", "test_began"]


def add_timeline(table: pd.DataFrame) -> pd.DataFrame:
    """Sort by herd, cow and date, and add `TIMELINE`. The index is kept.

    `animal`, `lactation` and `herd_test` are numbers that are unique across herds and rise with
    time. A tag that passes to a new heifer gives a new animal. `test_began` is the first day of
    the herd's latest full test, as that was known on the row's own day.
    """
    herd, cow = (table[name].cat.codes.to_numpy(np.int64) for name in ("herd", "cow"))
    day = day_numbers(table["test_date"]).astype(np.int64)
    elapsed = day - day.min()
    tag = herd * (cow.max() + 1) + cow
    order = np.argsort(tag * (elapsed.max() + 1) + elapsed, kind="stable")
    table = table.take(order)
    herd_day = herd_days(table)
    table = table.assign(dry=_dry(table, herd_day))
    new_animal, new_lactation = _life_events(table, run_starts(tag[order]), day[order])
    table = table.assign(animal=np.cumsum(new_animal) - 1, lactation=np.cumsum(new_lactation) - 1)
    return with_herd_tests(table, herd_day)


def herd_days(table: pd.DataFrame) -> Ints:
    """For each row, the number of its herd's sampling day, in order of herd and date."""
    day = day_numbers(table["test_date"]).astype(np.int64)
    herd = table["herd"].cat.codes.to_numpy(np.int64)
    numbers: Ints = pd.factorize(herd * (np.ptp(day) + 1) + day - day.min(), sort=True)[0]
    return numbers


def _dry(table: pd.DataFrame, herd_day: Ints) -> Bools:
    """No count and no milk. A blank yield says so only on a day when most cows have one."""
    milk = table["milk"].to_numpy(float)
    weighed = (2 * np.bincount(herd_day, milk > 0) > np.bincount(herd_day))[herd_day]
    dry: Bools = table["scc"].isna().to_numpy() & ((milk == 0) | (np.isnan(milk) & weighed))
    return dry


def _life_events(table: pd.DataFrame, new_tag: Bools, day: Ints) -> tuple[Bools, Bools]:
    parity = table["parity"].to_numpy(float)
    calved = day - table["dim"].to_numpy(float)
    last_day = previous_known(np.where(table["dry"], np.nan, day), new_tag)
    gap = np.where(table["dry"], np.nan, day - last_day)
    last_parity = previous_known(parity, new_tag)
    calving_shift = calved - previous_known(calved, new_tag)
    parity_unknown = np.isnan(parity - last_parity)

    calved_since = ((calved > last_day) & ~(calving_shift == 0)) | (
        calving_shift > CALVING_SHIFT_DAYS
    )
    undated = np.isnan(calved)
    new_lactation = (
        calved_since
        | (undated & (parity > last_parity))
        | (undated & parity_unknown & (gap > DRY_PERIOD_GAP_DAYS))
    )
    new_animal = (
        new_tag
        | (calved_since & (parity == 1) & ~parity_unknown)
        | ((calved_since | undated) & (parity < last_parity))
        | ((gap > NEW_ANIMAL_GAP_DAYS) & ~(parity > last_parity) & (calved_since | undated))
    )
    return new_animal, new_lactation | new_animal


def with_herd_tests(table: pd.DataFrame, herd_day: Ints) -> pd.DataFrame:
    """Adds `herd_test` and `test_began` to rows that are sorted by animal and date."""
    herd, date = (np.empty(herd_day.max() + 1, dtype=np.int64) for _ in range(2))
    herd[herd_day], date[herd_day] = table["herd"].cat.codes, day_numbers(table["test_date"])
    first_days = np.flatnonzero(run_starts(herd))
    days = _sampling_days(table, herd_day, date, first_days)
    opened = np.concatenate(
        [
            first + np.array(openings(days[first:end]))
            for first, end in zip(first_days, [*first_days[1:], len(days)], strict=True)
        ]
    )
    herd_test = np.isin(np.arange(len(days)), opened).cumsum() - 1
    began = dates_of(date[opened])
    return table.assign(herd_test=herd_test[herd_day], test_began=began[herd_day])


def _sampling_days(
    table: pd.DataFrame, herd_day: Ints, date: Ints, first_days: Ints
) -> list[SamplingDay]:
    counted = table["scc"].notna().to_numpy()
    calving = date[herd_day] - table["dim"].to_numpy(float)
    last_sampling = np.roll(date, 1)[herd_day]
    long_silence = date[herd_day] - last_sampling > SEASON_GAP_DAYS
    calved = counted & np.where(np.isnan(calving), long_silence, calving > last_sampling)
    pooled = table["counts_pooled"].to_numpy() if "counts_pooled" in table else 0 * herd_day
    totals = (np.bincount(herd_day, rows).astype(int).tolist() for rows in (counted, calved))
    whole = (np.bincount(herd_day, pooled) > 0).tolist()
    days = [SamplingDay(*facts) for facts in zip(date.tolist(), *totals, whole, strict=True)]

    last = previous_sampled(table, "animal")
    again = counted & (last >= 0)
    links = pd.Series(herd_day[again] * len(days) + herd_day[last[again]]).value_counts(sort=False)
    now, earlier = np.divmod(links.index.to_numpy(), len(days))
    earlier -= first_days[np.searchsorted(first_days, earlier, "right") - 1]
    for day, position, cows in zip(now.tolist(), earlier.tolist(), links.tolist(), strict=True):
        days[day].came_from.append((position, cows))
    return days


def herd_test_dates(table: pd.DataFrame) -> pd.Series:
    """For each row, the date of its herd test: the day with the most counts."""
    test, day = (
        table["herd_test"].to_numpy(np.int64),
        day_numbers(table["test_date"]).astype(np.int64),
    )
    span = np.ptp(day) + 1
    which, keys = pd.factorize(test * span + day - day.min(), sort=True)
    order = np.lexsort((-np.bincount(which, table["scc"].notna()), keys // span))
    busiest = keys[order][run_starts(keys[order] // span)]
    days = busiest[np.searchsorted(busiest // span, keys // span)] % span + day.min()
    return pd.Series(dates_of(days[which]), table.index, name="test_date")


def standing(table: pd.DataFrame) -> Bools:
    """The one row that stands for each cow in milk at each herd test: her latest count."""
    test, lactation, animal = (table[n].to_numpy() for n in ("herd_test", "lactation", "animal"))
    best = last_of_each(run_starts(lactation, test).cumsum(), table["scc"].notna().to_numpy())
    # A cow that calved in the middle of a test stands in her new lactation.
    in_milk = best & ~table["dry"].to_numpy()
    return last_of_each(run_starts(animal, test).cumsum(), in_milk) & in_milk


def standing_rows(table: pd.DataFrame) -> Bools:
    """Those that are `standing` at each earlier test, and today's herd."""
    latest = table.groupby("herd", observed=True)["herd_test"].transform("max")
    return np.where(table["herd_test"] < latest, standing(table), on_latest_test(table))


def on_latest_test(table: pd.DataFrame) -> Bools:
    """Each animal's one row in today's herd: the latest full test, updated by anything newer."""
    latest = table.groupby("herd", observed=True)["herd_test"].transform("max")
    animal = table["animal"].to_numpy()
    dried_off = animal[table["dry"].to_numpy() & np.roll(run_starts(animal), -1)]
    rows = np.flatnonzero((table["herd_test"] == latest).to_numpy() & ~np.isin(animal, dried_off))
    today = np.zeros(len(table), dtype=bool)
    today[rows[standing(table.iloc[rows])]] = True
    return today


def next_sampled(table: pd.DataFrame) -> Ints:
    """For each row, the position of the cow's next count in the same lactation, or -1."""
    return next_row(run_starts(table["lactation"].to_numpy()), table["scc"].notna().to_numpy())


def previous_sampled(table: pd.DataFrame, within: str = "lactation") -> Ints:
    """For each row, the position of the last earlier count of its lactation or animal, or -1."""
    return previous_row(run_starts(table[within].to_numpy()), table["scc"].notna().to_numpy())
