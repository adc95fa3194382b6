"""Simulated events for a simulated herd: a manager who follows up most of her high cows."""

import numpy as np
import pandas as pd

from .kinds import QUARTERS, EventKind
from .log import as_log

HIGH, CLINICAL = 200, 600
FOLLOWED_UP, GOES_CLINICAL, POSITIVE = 0.7, 0.5, 0.75
ORGANISMS = {
    "No growth": 0.3,
    "Strep. uberis": 0.3,
    "CNS": 0.25,
    "E. coli": 0.12,
    "Staph. aureus": 0.03,
}
PRODUCT, DAYS_WITHHELD, DRY_DAYS, DUE_DIM = "Example tubes", 7, 55, 390


def simulated_events(tests: pd.DataFrame, seed: int = 3) -> pd.DataFrame:
    """A log that ends on the herd's latest test, and fits its counts, calvings and sales."""
    rng, latest = np.random.default_rng(seed), tests["test_date"].max()
    by_cow = tests.groupby("lactation")
    new = tests[(tests["scc"] >= HIGH) & ~(by_cow["scc"].shift() >= HIGH)]
    new = new[rng.random(len(new)) < FOLLOWED_UP]
    new = new.assign(
        quarter=rng.choice(QUARTERS, len(new)),
        organism=rng.choice(list(ORGANISMS), len(new), p=list(ORGANISMS.values())),
    )
    positive = rng.random(len(new)) < POSITIVE
    cases = new[positive & (new["scc"] >= CLINICAL) & (rng.random(len(new)) < GOES_CLINICAL)]
    treated = new[new.index.isin(cases.index) | (positive & (new["organism"] == "Strep. uberis"))]
    last = by_cow.tail(1)
    ended, milking = last[last["test_date"] < latest], last[last["test_date"] == latest]
    # A cow that has not calved again in good time was sold.
    overdue = ended["test_date"] < latest - pd.Timedelta(days=2 * DRY_DAYS)
    sold = overdue & ended.index.isin(tests.groupby("animal").tail(1).index)

    def after(rows: pd.DataFrame, days: object, kind: EventKind, **facts: object) -> pd.DataFrame:
        date = rows["test_date"] + pd.to_timedelta(days, unit="D")
        return rows[["herd", "cow"]].astype(str).assign(date=date, event=kind.value, **facts)

    milk_ok = treated["test_date"] + pd.Timedelta(days=8 + DAYS_WITHHELD)
    in_calf = milking[milking["dim"] > 150]
    events = pd.concat(
        [
            after(
                new,
                3,
                EventKind.PADDLE,
                quarter=new["quarter"].where(positive),
                result=np.where(positive, "positive", "negative"),
            ),
            after(
                new[positive], 5, EventKind.CULTURE, quarter=new["quarter"], result=new["organism"]
            ),
            after(
                cases,
                3,
                EventKind.CLINICAL,
                quarter=cases["quarter"],
                grade=rng.choice([1, 1, 2], len(cases)),
            ),
            after(
                treated,
                8,
                EventKind.TREATMENT,
                quarter=treated["quarter"],
                product=PRODUCT,
                milk_ok_date=milk_ok,
            ),
            after(ended[~sold], 10, EventKind.DRY_OFF),
            after(ended[sold], 10, EventKind.SOLD),
        ]
    )
    due = after(in_calf, DUE_DIM - in_calf["dim"], EventKind.DUE)
    return as_log(pd.concat([events[events["date"] <= latest], due]))
