"""One herd's month under the user's settings. The page, the PDF and the workbook all show this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from ..events.keep_out import KeepOut
from ..farm.farm import Farm
from ..farm.settings import Settings, Ticks
from ..herd.money import Withholding, best_withholding
from ..herd.ranking import standing_among
from ..herd.review import Review
from ..herd.tank import in_tank, least_to_withhold
from ..scc.forecaster import Forecaster
from .display import Display


@dataclass(frozen=True, eq=False)
class Month:
    review: Review
    settings: Settings
    """The herd's own."""
    keep_out: KeepOut
    """Of this herd. It goes by the clock, and all else by the herd's latest record."""
    ranking: pd.DataFrame | None = None
    """Of the practice's herds of its own species."""
    is_simulated: bool = False

    @cached_property
    def display(self) -> Display:
        return Display.of(self.settings)

    @property
    def is_buffalo(self) -> bool:
        return self.settings.is_buffalo

    @property
    def tank_limit(self) -> float | None:
        return self.settings.limit_of_tank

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
    def standing(self) -> pd.DataFrame | None:
        if self.ranking is None or len(self.ranking) < 2:
            return None
        return standing_among(self.ranking, self.review.herd)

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
        ticks = self.settings.ticks
        return ticks is not None and ticks.date == self.ticks_for([]).date

    def ticks_for(self, cows: list[str]) -> Ticks:
        return Ticks(f"{self.review.date:%Y-%m-%d}", tuple(cows))

    @cached_property
    def ticked(self) -> Withholding | None:
        """Her own choice for this test, or else the suggestion."""
        if not (self.has_own_ticks and self.settings.ticks):
            return self.suggested
        cows = in_tank(self.review.cows)
        hers = cows.index[cows["cow"].isin(self.settings.ticks.cows)]
        return self._without(hers) if len(hers) else None

    def _without(self, cows: pd.Index) -> Withholding:
        return Withholding.of(self.review.cows, cows, self.settings.prices)


def months_of(
    farm: Farm, herd: str | None = None, model: Forecaster | None = None
) -> Iterator[Month]:
    """Of that herd, or of each that has tests."""
    ranking = farm.practice().ranking(farm.events) if farm.herds[1:] else None
    model, listed = model or farm.forecaster(), farm.keep_out()
    names: Sequence[str | None] = farm.herds if herd is None and farm.herds else [herd]
    for review in (farm.review(name, model) for name in names):
        own = listed.of_herds([review.herd])
        yield Month(
            review, farm.settings_of(review.herd), own, of_same_species(ranking, farm, review.herd)
        )


def of_same_species(ranking: pd.DataFrame | None, farm: Farm, herd: str) -> pd.DataFrame | None:
    species = farm.settings_of(herd).species
    if ranking is None:
        return None
    return ranking[[farm.settings_of(other).species == species for other in ranking.index]]
