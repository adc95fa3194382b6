"""One herd's month: everything that the page's tabs and the printed report show."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np
import pandas as pd

from ..errors import InputError
from ..records.timeline.placing import herd_test_dates, on_latest_test
from ..records.timeline.pooling import as_tests
from ..scc import outlook
from ..scc.bands import Band, Bands
from ..scc.distribution import Horizon
from ..scc.outlook import Outlook, worst_first
from . import figures
from .figures import Figure
from .status import Status, with_status
from .tank import TankForecast, tank_scc, tank_shares

COLUMNS = [*outlook.COLUMNS, "status", "tank_share"]


class Step(StrEnum):
    PADDLE_TEST = "paddle_test"
    VET = "vet"
    WATCH = "watch"
    RESAMPLE = "resample"


STEP_FOR = {
    Status.NEW: Step.PADDLE_TEST,
    Status.FRESH_HIGH: Step.PADDLE_TEST,
    Status.HIGH: Step.PADDLE_TEST,
    Status.CHRONIC: Step.VET,
    Status.UNSAMPLED: Step.RESAMPLE,
}


@dataclass(frozen=True)
class Review:
    """`cows` holds for any number of herds. The rest describes one, and refuses to pool several."""

    outlook: Outlook
    bands: Bands

    @cached_property
    def tests(self) -> pd.DataFrame:
        return with_status(self.outlook.table, self.bands)

    @cached_property
    def cows(self) -> pd.DataFrame:
        """Today's cows, worst first, with their forecast, `status`, `tank_share` and `step`."""
        cows = self.outlook.cows(self.bands)
        today = self.tests.loc[cows.index]
        step = today["status"].astype(str).map(STEP_FOR).mask(cows["rising"], Step.WATCH)
        cows = cows.assign(
            status=today["status"],
            previous_scc=today["previous_scc"],
            tank_share=tank_shares(cows).round(6),
            step=step,
        )
        if lowest := self.outlook.ahead.get(Horizon.LOWEST_OF_THREE):
            stays_high = lowest.chance_of_reaching(self.bands.red_from(cows["parity"]))
            # Being low at the very next test is one way of being low within three.
            cows["p_low_again"] = (1 - np.minimum(stays_high, cows["p_high"])).where(
                today["is_high"] == 1
            )
        return worst_first(cows)

    @property
    def today(self) -> pd.DataFrame:
        self._check_one_herd()
        return self.tests.iloc[self.outlook.rows]

    @cached_property
    def standing(self) -> pd.DataFrame:
        """One row for each cow in milk at each test, the last test being today's herd."""
        tests = self.tests
        earlier = tests[tests["stands"] & (tests["herd_test"] < self.today["herd_test"].min())]
        return pd.concat([earlier, self.today]).sort_index()

    @cached_property
    def date(self) -> pd.Timestamp:
        """The date of the latest full test."""
        return herd_test_dates(self.today).iloc[0]

    @property
    def expected_bands(self) -> dict[Band, int]:
        self._check_one_herd()
        return self.outlook.expected_bands(self.bands)

    def _check_one_herd(self) -> None:
        if (herds := self.outlook.table["herd"].nunique()) > 1:
            raise InputError(
                f"These records hold {herds:,} herds, and this figure is for one. "
                "Make a review of each herd's own rows."
            )

    @cached_property
    def trends(self) -> pd.DataFrame:
        return figures.trends(self.standing)

    @cached_property
    def tank(self) -> float:
        return tank_scc(self.today)

    @cached_property
    def next_tank(self) -> TankForecast:
        return TankForecast.of(self.today["milk"], self.outlook.ahead[Horizon.NEXT])

    @property
    def has_milk(self) -> bool:
        return not np.isnan(self.tank)

    @property
    def has_calvings(self) -> bool:
        return bool(self.standing["dim"].notna().any())


def rank_herds(table: pd.DataFrame, bands: Bands) -> pd.DataFrame:
    """Each herd today, the highest share of red cows first. Each rate is `NAME` of `NAME_of`."""
    tests = with_status(as_tests(table), bands)
    today = tests[on_latest_test(tests)]
    tallies = figures.tallies(today)
    healthy, sampled = tallies[Figure.HEALTHY]
    rates = {"red": (~healthy, sampled), "new": tallies[Figure.NEW_INFECTION]}
    flags: dict[str, pd.Series] = {}
    for name, (cases, among) in (rates | {"chronic": tallies[Figure.CHRONIC]}).items():
        flags |= {name: cases & among, f"{name}_of": among}
    by_herd = today.assign(date=herd_test_dates(today)).groupby("herd", observed=True)
    herds = pd.DataFrame(flags).groupby(today["herd"], observed=True).sum()
    herds = herds.assign(
        date=by_herd["date"].first(), tank=by_herd[["milk", "scc"]].apply(tank_scc)
    )
    return herds.iloc[np.argsort(-(herds["red"] / herds["red_of"]).to_numpy(), kind="stable")]
