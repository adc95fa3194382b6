"""Counts that a file gives only as "previous SCC", without their dates."""

import numpy as np
import pandas as pd

from ..fields import COMPONENTS, DETAILS, OPTIONAL_COLUMNS
from ..timeline.herd_tests import HERD_TEST_SPAN_DAYS

ASSUMED_INTERVAL_DAYS = 30
# A test estimated to fall this shortly before calving really fell just after it.
CALVING_SLACK_DAYS = 10


def as_records(records: pd.DataFrame, counts: np.ndarray, tests_ago: int) -> pd.DataFrame:
    """Rows for the counts of `tests_ago` tests before each record, a month apart."""
    known = records.assign(scc=counts)[~np.isnan(counts)]
    back = ASSUMED_INTERVAL_DAYS * tests_ago
    date = known["test_date"] - pd.Timedelta(days=back)
    before_calving = known["dim"] - back < -CALVING_SLACK_DAYS
    dim = (known["dim"] - back).clip(lower=0).mask(before_calving)
    parity = known["parity"] - before_calving
    return known.assign(
        test_date=date,
        dim=dim,
        calving_date=date - pd.to_timedelta(dim, unit="D"),
        parity=parity.where(parity > 0),
        date_estimated=True,
        **dict.fromkeys(
            known.columns.intersection(["milk", *COMPONENTS, *OPTIONAL_COLUMNS]).difference(
                DETAILS
            ),
            np.nan,
        ),
    )


def superseded(records: pd.DataFrame) -> pd.Series:
    """The estimated rows of any file that is not its herd's earliest: dated tests cover them."""
    if not records["date_estimated"].any():
        return records["date_estimated"]
    dated = records["test_date"].mask(records["date_estimated"])
    herd_first = dated.groupby(records["herd"], observed=True).transform("min")
    file_first = dated.groupby([records["herd"], records["file"]], observed=True).transform("min")
    told_on = records.get("told_on", file_first).fillna(file_first)
    return records["date_estimated"] & ((told_on - herd_first).dt.days > HERD_TEST_SPAN_DAYS)
