"""Records as the forecasts and herd figures read them: about one test a month.

Robots and in-line meters count cells every day. Their counts are pooled, so that "her last test"
and "twice running" keep their meaning.
"""

import numpy as np
import pandas as pd

from ...errors import InputError
from ...units import Bools, Ints
from ..fields import COMPONENTS
from .checked import as_checked
from .placing import herd_days, previous_sampled, with_herd_tests
from .runs import dates_of, day_numbers, previous_row, run_starts, values_at

PERIOD_DAYS, POOLED_DAYS = 30, 14
# A cow's third count within this many days is one of a daily series, not a herd test.
DAILY_WITHIN_DAYS = 10


def as_tests(table: pd.DataFrame, *, replay: bool = False) -> pd.DataFrame:
    """The checked table without dry spells or days with no counts, and with daily counts pooled.

    Periods of 30 days end on the herd's latest count. For a `replay` they are fixed on the
    calendar instead, so that later rows cannot move them. A pooled row keeps the index of the
    last row in it, and `counts_pooled` says how many counts it holds.
    """
    if "counts_pooled" in table and table["lactation"].is_monotonic_increasing:
        return table
    if table.empty:
        raise InputError("There are no tests in these records. Add a milk recording file.")
    table = _with_retests_filled(as_checked(table)).assign(counts_pooled=0)
    counted, herd_day = table["scc"].notna().to_numpy(), herd_days(table)
    day = day_numbers(table["test_date"])
    herd = table["herd"].cat.codes.to_numpy(np.int64)
    latest = pd.Series(np.where(counted, day, np.nan)).groupby(herd).transform("max").to_numpy()
    sampling_day = (np.bincount(herd_day, counted) > 0)[herd_day] | np.isnan(latest)
    # Her last row stays if it says that she is dry, since it takes her out of today's herd.
    last_row = np.roll(run_starts(table["animal"].to_numpy()), -1)
    kept = np.where(table["dry"], last_row, sampling_day)

    anchor = 0 if replay else np.nan_to_num(latest)
    end = (day + (anchor - day) % PERIOD_DAYS).astype(np.int64)
    daily = _in_daily_period(table, herd * (end.max() + 1) + end)
    if not daily.any():
        return table if kept.all() else table[kept]
    recent = daily & (day > end - POOLED_DAYS) & (end <= latest) & ~table["dry"].to_numpy()
    tests = pd.concat([table[kept & ~daily], _pool(table[recent], end[recent])])
    tests = tests.iloc[np.lexsort((tests["test_date"], tests["animal"]))]
    return with_herd_tests(tests, herd_days(tests)) if len(tests) else tests


def _with_retests_filled(table: pd.DataFrame) -> pd.DataFrame:
    """A re-test is often a bare count. Her yield and stage are then those of the full test."""
    day, began = day_numbers(table["test_date"]), day_numbers(table["test_began"])
    later = (day > began) & table["scc"].notna().to_numpy()
    filled = {}
    for name in ("milk", "parity", "dim"):
        values = table[name].to_numpy()
        if (blank := later & np.isnan(values)).any():
            last = previous_row(run_starts(table["lactation"].to_numpy()), ~np.isnan(values))
            since = day - values_at(day, last)
            known = values_at(values, last) + (since if name == "dim" else 0)
            filled[name] = np.where(blank & (day - since >= began), known, values)
    return table.assign(**filled)


def _in_daily_period(table: pd.DataFrame, period: Ints) -> Bools:
    """The rows of the periods in which most of a herd's cows were counted daily."""
    day, counted = day_numbers(table["test_date"]), table["scc"].notna().to_numpy()
    last = previous_sampled(table)
    before_last = np.where(last >= 0, last[last], -1)
    daily = counted & (day - values_at(day, before_last) <= DAILY_WITHIN_DAYS)
    if not daily.any():
        return daily
    cows = pd.Series(daily[counted]).groupby([period[counted], table["animal"].to_numpy()[counted]])
    share = cows.any().groupby(level=0).mean()
    return np.isin(period, share.index[share > 0.5])


def _pool(rows: pd.DataFrame, end: Ints) -> pd.DataFrame:
    """One row for each cow and period, dated at its end."""
    if rows.empty:
        return rows
    group = run_starts(rows["lactation"].to_numpy(), end).cumsum()
    last = np.roll(run_starts(group), -1)
    by_cow, pooled = rows.groupby(group), rows[last]
    date = dates_of(end[last])
    usual = by_cow[["milk", *COMPONENTS]].median().round(2)
    return pooled.assign(
        **{name: column.to_numpy() for name, column in usual.items()},
        scc=np.exp(np.log(rows["scc"]).groupby(group).mean()).round().clip(1).to_numpy(),
        counts_pooled=by_cow["scc"].count().to_numpy(),
        dim=pooled["dim"] + (date - pooled["test_date"]).dt.days,
        test_date=date,
    )
