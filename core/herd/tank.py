"""The bulk tank, estimated from one test's cows: sum(milk x SCC) / sum(milk)."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

import numpy as np
import pandas as pd

from ..records.timeline.placing import herd_test_dates
from ..scc.distribution import Distribution
from ..scc.outlook import RANGE

USUAL_LIMIT = 400
# Short enough to hold three monthly tests, and not the fourth.
THREE_MONTHS = pd.Timedelta(days=80)
MOST_MILK_STEPS = 20_000
# Fitted by benchmarks/tank_accuracy.py. See `TankForecast`.
SHARED_SPREAD, OWN_VARIANCE_SHARE, LOG_BIAS = 0.228, 0.724, -0.09


def in_tank(cows: pd.DataFrame) -> pd.DataFrame:
    return cows[cows["scc"].notna() & (cows["milk"] > 0)]


def tank_scc(cows: pd.DataFrame) -> float:
    """NaN when no cow has both a count and a yield."""
    cows = in_tank(cows)
    return float(np.average(cows["scc"], weights=cows["milk"])) if len(cows) else np.nan


def tank_history(standing: pd.DataFrame) -> pd.DataFrame:
    """By date of one herd's tests: the `tank`, and its geometric `mean` over three months."""
    cows = in_tank(standing[["milk", "scc"]].assign(date=herd_test_dates(standing)))
    sums = cows.assign(cells=cows["milk"] * cows["scc"]).groupby("date")[["cells", "milk"]].sum()
    tank = sums["cells"] / sums["milk"]
    return pd.DataFrame({"tank": tank, "mean": np.exp(np.log(tank).rolling(THREE_MONTHS).mean())})


def tank_shares(cows: pd.DataFrame) -> pd.Series:
    """Each cow's fraction of the cells in her herd's tank."""
    cells = cows["milk"] * cows["scc"]
    return cells / cells.groupby(cows["herd"], observed=True).transform("sum")


def least_to_withhold(cows: pd.DataFrame, limit: float) -> pd.Index | None:
    """The cows whose milk, least in all, brings the tank under the limit; None if none can.

    A 0/1 knapsack: taking the highest counts first can give up far more milk than it must.
    """
    cows = in_tank(cows).sort_values("scc", ascending=False)
    excess = (cows["milk"] * (cows["scc"] - limit)).to_numpy()
    needed = excess.sum()
    if needed < 0:
        return cows.index[:0]
    if cows["scc"].min() >= limit:
        return None
    milk = cows["milk"].to_numpy()[excess > 0]
    greedy = slice(np.argmax(excess.cumsum() > needed) + 1)
    steps = np.maximum(1, (milk / max(0.1, milk[greedy].sum() / MOST_MILK_STEPS)).round()).astype(
        int
    )
    # removed[s]: the most excess that s steps of milk can take out of the tank.
    removed = np.zeros(steps[greedy].sum() + 1)
    taken = np.zeros((len(milk), len(removed)), dtype=bool)
    for cow, size in enumerate(steps):
        with_her = removed[: max(0, len(removed) - size)] + excess[cow]
        taken[cow, size:] = with_her > removed[size:]
        np.maximum(removed[size:], with_her, out=removed[size:])
    left, chosen = int(np.argmax(removed > needed)), []
    for cow in reversed(range(len(milk))):
        if taken[cow, left]:
            chosen.append(cow)
            left -= steps[cow]
    return cows.index[chosen[::-1]]


def tank_moments(milk: pd.Series, next_test: Distribution) -> tuple[float, float]:
    """The next tank's mean, and the variance of its logarithm if cows were independent."""
    share = (milk.fillna(0) / milk.sum()).to_numpy()
    means = next_test.mean()
    mean, variance = share @ means, share**2 @ (next_test.mean(power=2) - means**2)
    return float(mean), float(np.log1p(variance / mean**2))


@dataclass(frozen=True)
class TankForecast:
    """Log-normal. Its spread has two parts: the cows' own surprises, which average out in a large
    herd, and what moves them together (weather, the lab, the parlour), which never does.
    """

    log_scc: NormalDist

    @classmethod
    def of(cls, milk: pd.Series, next_test: Distribution) -> Self:
        mean, own = tank_moments(milk, next_test)
        spread = np.sqrt(OWN_VARIANCE_SHARE * own + SHARED_SPREAD**2)
        return cls(NormalDist(np.log(mean) - own / 2 + LOG_BIAS, spread))

    @property
    def median_and_range(self) -> list[float]:
        return [float(np.exp(self.log_scc.inv_cdf(level))) for level in (0.5, *RANGE)]

    def chance_over(self, limit: float) -> float:
        return 1 - self.log_scc.cdf(np.log(limit))
