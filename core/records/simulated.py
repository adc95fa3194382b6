"""A simulated herd, for the opening example, the template and tests. No model learns from it."""

import numpy as np
import pandas as pd

from ..units import scc_from_score
from .timeline.checked import checked_table

LAST_TEST = "2026-12-08"
TEST_INTERVAL_DAYS = 30
DAYS_IN_MILK = 335
CALVING_INTERVAL_DAYS = 390
REPLACED = 0.3
NEW_INFECTION, CURE, DRY_PERIOD_CURE = 0.05, 0.2, 0.7


def simulated_herd(
    cows: int = 140, tests: int = 14, seed: int = 3, dry_period_risk: float = 2
) -> pd.DataFrame:
    """A checked table of monthly tests. `cows` counts the dry ones too.

    A dry period brings `dry_period_risk` times the new infections of a month in milk.
    """
    rng = np.random.default_rng(seed)
    tag = np.arange(cows) + 101
    dim = rng.integers(0, CALVING_INTERVAL_DAYS, cows)
    parity = rng.geometric(0.38, cows).clip(max=8)
    level, merit = rng.normal(1.9, 0.75, cows), rng.lognormal(0, 0.12, cows)
    infected = rng.random(cows) < 0.15
    months = []
    for date in pd.date_range(end=LAST_TEST, periods=tests, freq=f"{TEST_INTERVAL_DAYS}D"):
        dim = dim + TEST_INTERVAL_DAYS
        calved = dim >= CALVING_INTERVAL_DAYS
        replaced = calved & ((rng.random(cows) < REPLACED) | (parity >= 8))
        dim = dim % CALVING_INTERVAL_DAYS
        tag = np.where(replaced, tag.max() + replaced.cumsum(), tag)
        parity = np.where(replaced, 1, parity + calved)
        stays = rng.random(cows) > np.where(calved, DRY_PERIOD_CURE, CURE)
        risk = np.where(calved, np.where(replaced | infected, 2, dry_period_risk), 1)
        catches = rng.random(cows) < NEW_INFECTION * risk * np.exp2(level - 2)
        infected = (infected & stays & ~replaced) | catches

        score = level + 0.15 * (parity - 2) + dim / 300 + np.exp(-dim / 15) + 2.7 * infected - 0.5
        score += rng.normal(0, 0.55 + 0.5 * infected) + rng.normal(0, 0.15)
        # Wood's lactation curve.
        milk = (
            17 * (dim + 1) ** 0.22 * np.exp(-0.0036 * dim) * merit * np.where(parity == 1, 0.82, 1)
        )
        month = {
            "cow": tag,
            "test_date": date,
            "calving_date": date - pd.to_timedelta(dim, unit="D"),
            "parity": parity,
            "dim": dim,
            "milk": (milk * rng.lognormal(-0.04 * infected, 0.07)).round(1),
            "fat": rng.normal(3.8 + dim / 600, 0.4).round(2),
            "protein": rng.normal(3.05 + dim / 600, 0.17).round(2),
            "scc": np.where(
                rng.random(cows) < 0.01, np.nan, scc_from_score(score).clip(3, 9999).round()
            ),
        }
        months.append(pd.DataFrame(month)[(dim >= 5) & (dim <= DAYS_IN_MILK)])
    return checked_table(pd.concat(months)).reset_index(drop=True)
