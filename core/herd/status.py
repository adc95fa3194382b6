"""Each test beside the cow's one before it. "High" means red under the user's bands."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

import numpy as np
import pandas as pd

from ..records.timeline.herd_tests import ABOUT_A_MONTH_DAYS
from ..records.timeline.placing import previous_sampled, standing
from ..records.timeline.runs import day_numbers, run_starts, values_at
from ..scc.bands import Bands
from ..units import Ints

RETEST_DAYS = 10
FIRST_TEST_DIM = (5, 40)
# Herds tested every eight weeks meet some cows only this long after calving.
LATEST_FIRST_TEST_DIM = 70


class Status(StrEnum):
    NEW = "new"
    CHRONIC = "chronic"
    CURED = "cured"
    HEALTHY = "healthy"
    FRESH_HIGH = "fresh_high"
    HIGH = "high"
    UNSAMPLED = "unsampled"


class Pattern(StrEnum):
    """What her earlier counts add to her status."""

    FIRST = "first"
    REPEAT = "repeat"
    DRY_PERIOD = "dry_period"
    NOT_CURED = "not_cured"
    HEIFER = "heifer"
    LOW_ONCE = "low_once"


def with_status(table: pd.DataFrame, bands: Bands) -> pd.DataFrame:
    """Adds `status`, `pattern`, `previous_scc`, `lowest_of_three` and `stands` (see `standing`).

    Also three flags that are 1, 0 or NaN for unknown: `is_high`, `was_high` (at her last test this
    lactation) and, at a lactation's first test, `dried_off_high` (at her last count before it).
    """
    scc, dim = table["scc"].to_numpy(), table["dim"].to_numpy()
    high = np.where(np.isnan(scc), np.nan, scc >= bands.red_from(table["parity"]))
    last, lactation = previous_test(table), table["lactation"].to_numpy()
    was_high, previous_scc = values_at(high, last), values_at(scc, last)
    before_calving = previous_sampled(table, "animal")[np.searchsorted(lactation, lactation)]
    dried_off = (last < 0) & (values_at(lactation, before_calving) == lactation - 1)
    dried_off_high = np.where(dried_off, values_at(high, before_calving), np.nan)
    records_begin = table.groupby("herd", observed=True)["test_date"].transform("min")
    seen_calving = (table["calving_date"] >= records_begin).to_numpy()
    fresh = (
        (dim <= FIRST_TEST_DIM[1])
        | (seen_calving & (dim <= LATEST_FIRST_TEST_DIM))
        | (np.isnan(dim) & ~np.isnan(dried_off_high))
    )
    cases = {
        Status.UNSAMPLED: np.isnan(high),
        Status.CURED: (high == 0) & (was_high == 1),
        Status.HEALTHY: high == 0,
        Status.CHRONIC: was_high == 1,
        Status.NEW: was_high == 0,
        Status.FRESH_HIGH: fresh,
        Status.HIGH: np.True_,
    }
    status = _first_of(cases)
    highs = np.append(0, np.cumsum(high == 1))
    high_before = highs[last + 1] > highs[np.searchsorted(lactation, lactation)]
    new, fresh_high = status == Status.NEW, status == Status.FRESH_HIGH
    patterns = {
        Pattern.REPEAT: new & high_before,
        Pattern.FIRST: new,
        Pattern.HEIFER: fresh_high & (table["parity"] == 1).to_numpy(),
        Pattern.DRY_PERIOD: fresh_high & (dried_off_high == 0),
        Pattern.NOT_CURED: fresh_high & (dried_off_high == 1),
        Pattern.LOW_ONCE: status == Status.CURED,
    }
    return table.assign(
        status=status,
        pattern=_first_of(patterns),
        stands=standing(table),
        previous_scc=previous_scc,
        lowest_of_three=np.minimum.reduce([scc, previous_scc, values_at(previous_scc, last)]),
        is_high=high,
        was_high=was_high,
        dried_off_high=dried_off_high,
    )


def _first_of(cases: Mapping[Any, Any]) -> pd.Categorical:
    """For each row, the first that holds, or blank."""
    codes = np.select(list(cases.values()), np.arange(len(cases)), -1)
    return pd.Categorical.from_codes(codes, [case.value for case in cases])


def previous_test(table: pd.DataFrame) -> Ints:
    """For each row, the position of the count that it is compared with, or -1.

    That is her last count this lactation, passing over any that this one merely repeats: a
    re-test confirms a count, and does not make her chronic.
    """
    day = day_numbers(table["test_date"]).astype(np.int64)
    lactation = table["lactation"].to_numpy()
    moment = lactation * (np.ptp(day) + 1 + ABOUT_A_MONTH_DAYS) + day
    position = np.arange(len(table))
    test_opens = np.where(run_starts(lactation, table["herd_test"].to_numpy()), position, 0)
    another_test = np.minimum(
        np.maximum.accumulate(test_opens), np.searchsorted(moment, moment - RETEST_DAYS)
    )
    month_later = np.searchsorted(moment, moment - ABOUT_A_MONTH_DAYS, "right")
    return previous_sampled(table)[np.maximum(another_test, month_later)]
