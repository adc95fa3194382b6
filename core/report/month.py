"""One herd's month under the user's settings. The page, the PDF and the workbook all show this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from ..farm.farm import Farm
from ..farm.settings import Settings, Ticks
from ..herd.money import Withholding, best_withholding
from ..herd.ranking import Practice, standing_among
from ..herd.review import Review
from ..herd.tank import in_tank, least_to_withhold
from ..records.events.withheld import withheld_cows
from ..scc.forecaster import Forecaster
from .display import Display


@dataclass(frozen=True, eq=False)
class Month:
    review: Review
    settings: Settings
    ranking: pd.DataFrame | None = None
    """Of the practice, if the farm has several herds."""
    is_simulated: bool = False

    @cached_property
    def display(self) -> Display:
        return Display.of(self.settings)

    @property
    def is_buffalo(self) -> bool:
        return self.settings.is_buffalo(self.review.herd)

    @property
    def tank_limit(self) -> float | None:
        return self.settings.tank_limit_of(self.review.herd)

    @property
    def milk_price(self) -> float | None:
        """Her own, or else that of the band that the tank is in."""
        prices = self.settings.prices
        if self.settings.milk_price or not (prices and self.review.has_milk):
            return self.settings.milk_price
        return prices.at(self.review.tank)

    @cached_property
    def verdicts(self) -> pd.DataFrame:
        return self.review.verdicts(self.settings.targets).set_index("figure")

    @property
    def trends(self) -> pd.DataFrame:
        """Counted at the targets' limit."""
        return self.review.counts.at_limit(self.settings.targets.limit).trends

    @cached_property
    def dry_off(self) -> pd.DataFrame:
        return self.review.dry_off(self.settings.dry_off)

    @cached_property
    def withheld(self) -> pd.DataFrame:
        """As of the herd's latest record. The page goes by the clock instead."""
        return withheld_cows(self.review.diary, self.review.as_of)

    @cached_property
    def standing(self) -> pd.DataFrame | None:
        """Among the practice's herds of its own species."""
        if self.ranking is None:
            return None
        alike = self.ranking[self.ranking.index.map(self.settings.is_buffalo) == self.is_buffalo]
        return standing_among(alike, self.review.herd) if len(alike) > 1 else None

    @cached_property
    def under_limit(self) -> Withholding | None:
        """The least milk that gets the tank under its limit, if it is over and any does."""
        if self.tank_limit is None or not self.review.tank >= self.tank_limit:
            return None
        cows = least_to_withhold(self.review.cows, self.tank_limit)
        return None if cows is None else self._without(cows)

    @cached_property
    def best_paid(self) -> Withholding | None:
        prices = self.settings.prices
        return (
            best_withholding(self.review.cows, prices) if prices and self.review.has_milk else None
        )

    @property
    def suggested(self) -> Withholding | None:
        """The set that pays best, unless it leaves the tank over the limit."""
        best, needed = self.best_paid, self.under_limit
        if best and (best.gain or 0) > 0 and not (needed and best.tank >= (self.tank_limit or 0)):
            return best
        return needed

    @property
    def has_own_ticks(self) -> bool:
        ticks = self.settings.ticks.get(self.review.herd)
        return ticks is not None and ticks.date == self.ticks_for([]).date

    def ticks_for(self, cows: list[str]) -> Ticks:
        return Ticks(f"{self.review.date:%Y-%m-%d}", tuple(cows))

    @cached_property
    def ticked(self) -> Withholding | None:
        """Her own choice for this test, or else the suggestion."""
        if not self.has_own_ticks:
            return self.suggested
        cows = in_tank(self.review.cows)
        hers = cows.index[cows["cow"].isin(self.settings.ticks[self.review.herd].cows)]
        return self._without(hers) if len(hers) else None

    def _without(self, cows: pd.Index) -> Withholding:
        return Withholding.of(self.review.cows, cows, self.settings.prices)


def months_of(
    farm: Farm, herd: str | None = None, model: Forecaster | None = None
) -> Iterator[Month]:
    """Of that herd, or of each that has tests."""
    ranking = (
        Practice(farm.tests, farm.settings.targets).ranking(farm.events) if farm.herds[1:] else None
    )
    model = model or farm.forecaster()
    names: Sequence[str | None] = farm.herds if herd is None and farm.herds else [herd]
    return (Month(farm.review(name, model), farm.settings, ranking) for name in names)
