"""The forecast for every cow in today's herd."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..errors import InputError
from ..records.timeline.placing import on_latest_test
from ..records.timeline.pooling import as_tests
from ..units import Floats, Ints
from .bands import Band, Bands
from .distribution import GRID, Distribution, Horizon
from .features import YEAR
from .forecaster import Forecaster
from .herd_fit import recent_pairs

COLUMNS = [
    "herd",
    "cow",
    "test_date",
    "scc",
    "forecast",
    "low",
    "high",
    "p_high",
    "band",
    "band_today",
]
USUAL_INTERVAL = pd.Timedelta(days=30)
RANGE = (0.1, 0.9)
# About one low cow in eight is high a month later; a rising cow's chance is at least one in three.
RISING_CHANCE = 1 / 3


def median_and_range(distribution: Distribution) -> dict[str, Floats]:
    """Whole thousands, so that a count shown as 200 is never coloured as 199.6."""
    levels = {"forecast": 0.5, "low": RANGE[0], "high": RANGE[1]}
    return {name: np.maximum(1, distribution.quantile(p).round()) for name, p in levels.items()}


def forecast_rows(tests: pd.DataFrame, distribution: Distribution, bands: Bands) -> pd.DataFrame:
    """Rows of a checked table, with their next test's forecast, range, risk and bands."""
    figures = median_and_range(distribution)
    today = bands.of(tests["scc"], tests["parity"])
    return tests.assign(
        **figures,
        p_high=distribution.chance_of_reaching(bands.red_from(tests["parity"])).round(4),
        band=np.where(tests["scc"].isna(), today, bands.of(figures["forecast"], tests["parity"])),
        band_today=today,
    )


@dataclass(frozen=True)
class Outlook:
    """Forecast distributions for today's cows. Changing the bands does not rerun the model."""

    table: pd.DataFrame
    """The records `as_tests`."""
    rows: Ints
    """The positions in `table` of today's cows."""
    ahead: dict[Horizon, Distribution]
    """For each horizon, a distribution for each of `rows`."""
    model: Forecaster
    """What made them."""
    past_rows: Ints
    """A sample of the last year's rows that have a next count, to check the model on."""
    past: Distribution
    """The next count of each of those, as it was forecast then."""

    @classmethod
    def of(
        cls, table: pd.DataFrame, model: Forecaster, horizons: tuple[Horizon, ...] = tuple(Horizon)
    ) -> Self:
        """With the next test as the only horizon, nothing from the past is forecast.

        With none, the model is not run, and only today's herd is found.
        """
        table = as_tests(table).reset_index(drop=True)
        latest = on_latest_test(table)
        if not latest.any():
            raise InputError("Every cow in these records is dry, so there is nothing to forecast.")
        past = np.zeros(len(table), dtype=bool)
        if not horizons:
            nothing = Distribution(np.empty((0, len(GRID))))
            return cls(table, np.flatnonzero(latest), {}, model, np.flatnonzero(past), nothing)
        if horizons[1:]:
            past = recent_pairs(table, latest, YEAR) & ~model.trained_on(table)
        wanted = latest | past
        found = dict(zip(horizons, model.predict(table, wanted, list(horizons)), strict=True))
        ahead = {horizon: forecast[latest[wanted]] for horizon, forecast in found.items()}
        checked = np.flatnonzero(past), found[Horizon.NEXT][past[wanted]]
        return cls(table, np.flatnonzero(latest), ahead, model, *checked)

    def only(self, rows: ArrayLike) -> Self:
        """For those of today's cows that are at these positions in `table`."""
        kept = np.isin(self.rows, rows)
        ahead = {horizon: distribution[kept] for horizon, distribution in self.ahead.items()}
        return replace(self, rows=self.rows[kept], ahead=ahead)

    def cows(self, bands: Bands) -> pd.DataFrame:
        """Today's cows, indexed by their row in `table`, in the order of the distributions."""
        cows = forecast_rows(self.table.iloc[self.rows], self.ahead[Horizon.NEXT], bands)
        low_today = cows["band_today"].isin([Band.GREEN, Band.AMBER])
        return cows.assign(rising=low_today & (cows["p_high"] >= RISING_CHANCE))

    def fan(self, rows: ArrayLike) -> pd.DataFrame:
        """The `date`, forecast and range of the next three tests of the cows in these rows."""
        hers, steps = self.only(rows), (Horizon.NEXT, Horizon.SECOND, Horizon.THIRD)
        tested = self.table["test_date"].to_numpy()[hers.rows]
        parts = [
            pd.DataFrame(median_and_range(hers.ahead[step])).assign(
                date=tested + (step + 1) * self.interval
            )
            for step in steps
        ]
        return pd.concat(parts, ignore_index=True)

    @cached_property
    def interval(self) -> np.timedelta64:
        """The usual time between the latest tests."""
        gaps = self.table.groupby("herd_test")["test_date"].min().tail(7).diff().dropna()
        usual: np.timedelta64 = (gaps.median() if len(gaps) else USUAL_INTERVAL).to_timedelta64()
        return usual

    def expected_bands(self, bands: Bands) -> dict[Band, int]:
        """How many of today's sampled cows to expect in each band at the next test.

        It adds up their chances. Counting middle forecasts would promise too few red cows,
        since some low cows always turn high.
        """
        today = self.table.iloc[self.rows]
        sampled = today["scc"].notna().to_numpy()
        amber, red = (
            round(self.ahead[Horizon.NEXT].chance_of_reaching(limit)[sampled].sum())
            for limit in bands.limits(today["parity"])
        )
        return {Band.GREEN: int(sampled.sum()) - amber, Band.AMBER: amber - red, Band.RED: red}


def worst_first(cows: pd.DataFrame) -> pd.DataFrame:
    """By herd: red cows by the cells that they put in the tank, then the others by their risk."""
    red = cows["band_today"] == Band.RED
    urgency = np.select([red, cows["scc"].notna()], [0, 1], 2)
    weight = cells_given(cows).where(red, cows["p_high"])
    return cows.iloc[np.lexsort((-weight, urgency, cows["herd"].cat.codes))]


def cells_given(cows: pd.DataFrame) -> pd.Series:
    """Count x yield. A cow without a yield is taken to give the usual one."""
    usual = cows.groupby("herd", observed=True)["milk"].transform("median")
    return cows["scc"] * cows["milk"].where(cows["milk"] > 0, usual).fillna(1)
