"""The simulated herd that the dashboard opens on. Its cows catch infections while they are dry."""

import numpy as np
import pandas as pd

from ..records.simulated import simulated_herd
from ..records.timeline.checked import checked_table
from ..records.timeline.placing import on_latest_test
from .log import as_log
from .simulated import simulated_events

HERD = "Example Farm"
DRY_PERIOD_RISK = 11


def example_records() -> tuple[pd.DataFrame, pd.DataFrame]:
    """Its tests and its events. The cow that adds most to the tank has Staph. aureus."""
    tests = simulated_herd(tests=20, dry_period_risk=DRY_PERIOD_RISK)
    pens = np.select(
        [tests["dim"] <= 60, tests["parity"] == 1, tests["dim"] <= 220],
        ["Fresh", "Heifers", "High"],
        "Late",
    )
    tests = checked_table(tests.assign(herd=HERD, pen=pens))
    today = tests[on_latest_test(tests)]
    worst = today.loc[[(today["milk"] * today["scc"]).idxmax()]]
    culture = (
        worst[["herd", "cow"]]
        .astype(str)
        .assign(date=worst["test_date"], event="culture", quarter="LH", result="Staph. aureus")
    )
    return tests, as_log(pd.concat([simulated_events(tests), culture]))
