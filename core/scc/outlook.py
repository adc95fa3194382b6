"""The forecast for every cow in today's herd."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from ..errors import InputError
from ..records.timeline.placing import on_latest_test
from ..records.timeline.pooling import as_tests
from ..units import Floats, Ints
from .bands import Band, Bands
from .distribution import Distribution, Horizon
from .forecaster import Forecaster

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

    @classmethod
    def of(
        cls, table: pd.DataFrame, model: Forecaster, horizons: tuple[Horizon, ...] = tuple(Horizon)
    ) -> Self:
        table = as_tests(table).reset_index(drop=True)
        latest = on_latest_test(table)
        if not latest.any():
            raise InputError("Every cow in these records is dry, so there is nothing to forecast.")
        ahead = model.predict(table, latest, list(horizons))
        return cls(table, np.flatnonzero(latest), dict(zip(horizons, ahead, strict=True)))

    def cows(self, bands: Bands) -> pd.DataFrame:
        """Today's cows, indexed by their row in `table`, in the order of the distributions."""
        cows = forecast_rows(self.table.iloc[self.rows], self.ahead[Horizon.NEXT], bands)
        low_today = cows["band_today"].isin([Band.GREEN, Band.AMBER])
        return cows.assign(rising=low_today & (cows["p_high"] >= RISING_CHANCE))

    def fan(self, row: int) -> pd.DataFrame:
        """One cow's forecast and range for each of her next three tests."""
        place = np.searchsorted(self.rows, [row])
        steps = (Horizon.NEXT, Horizon.SECOND, Horizon.THIRD)
        parts = [pd.DataFrame(median_and_range(self.ahead[step][place])) for step in steps]
        return pd.concat(parts, ignore_index=True)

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

    @property
    def absent(self) -> int:
        """How many animals in the records are not in today's herd."""
        return self.table["animal"].nunique() - len(self.rows)


def worst_first(cows: pd.DataFrame) -> pd.DataFrame:
    """By herd: cows that are red today, then other sampled cows, each by falling risk."""
    urgency = np.select([cows["band_today"] == Band.RED, cows["scc"].notna()], [0, 1], 2)
    return cows.iloc[np.lexsort((-cows["p_high"], urgency, cows["herd"].cat.codes))]
