"""What the tank is worth under the buyer's SCC bands, and whether withholding pays."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import pandas as pd

from ..errors import InputError
from .tank import TankForecast, in_tank, least_to_withhold, tank_scc

MOST_BANDS = 12


@dataclass(frozen=True)
class Prices:
    """Each band runs from its start, in thousands of cells/mL, up to the next band's.

    >>> prices = Prices((0, 200, 400), (0.42, 0.40, 0.35))
    >>> prices.at(199.9), prices.at(200)
    (0.42, 0.4)
    """

    starts: tuple[float, ...]
    """Rising, from 0."""
    per_kg: tuple[float, ...]
    """Each band's full price, not its bonus or penalty."""

    def __post_init__(self) -> None:
        if not 0 < len(self.starts) == len(self.per_kg) <= MOST_BANDS:
            raise InputError(f"Give from 1 to {MOST_BANDS} bands, each with a price.")
        if self.starts[0] != 0 or not all(
            low < high <= 5000 for low, high in pairwise(self.starts)
        ):
            raise InputError(
                "The first band starts at 0, and each other at a count of its own, up to 5,000 "
                "thousand."
            )
        if not all(0 <= price <= 1e6 for price in self.per_kg):
            raise InputError("Every band needs its full price, from 0 to a million.")

    def band_of(self, scc: float) -> int:
        return bisect_right(self.starts, scc) - 1

    def at(self, scc: float) -> float:
        return self.per_kg[self.band_of(scc)]

    def chances(self, tank: TankForecast) -> list[float]:
        """Of each band."""
        over = [1, *map(tank.chance_over, self.starts[1:]), 0]
        return [here - above for here, above in pairwise(over)]


@dataclass(frozen=True)
class Withholding:
    """The tank without some cows."""

    cows: pd.Index
    milk: float
    """What they give, in kg a day."""
    tank: float
    gain: float | None
    """In money a day, against sending all of the milk. None without prices."""

    @classmethod
    def of(cls, herd: pd.DataFrame, cows: pd.Index, prices: Prices | None) -> Self:
        herd = in_tank(herd)
        kept, total = herd.drop(cows), herd["milk"].sum()
        tank, sent = tank_scc(kept), kept["milk"].sum()
        gain = None
        if prices:
            gain = (sent * prices.at(tank) if sent else 0) - total * prices.at(tank_scc(herd))
        return cls(cows, float(total - sent), tank, gain)


def best_withholding(herd: pd.DataFrame, prices: Prices) -> Withholding | None:
    """The way into a better-paid band that earns most, or loses least. None if there is no way."""
    tank = tank_scc(herd)
    better = (
        end
        for end, price in zip(prices.starts[1:], prices.per_kg, strict=False)
        if end <= tank and price > prices.at(tank)
    )
    sets = (least_to_withhold(herd, end) for end in better)
    plans = [Withholding.of(herd, cows, prices) for cows in sets if cows is not None]
    return max(plans, key=lambda plan: plan.gain or 0, default=None)
