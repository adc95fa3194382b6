"""One herd's month: everything that the page's tabs and the printed report show."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from ..errors import InputError
from ..records.timeline.placing import herd_test_dates, on_latest_test
from ..records.timeline.pooling import POOLED_DAYS, as_tests
from ..scc import outlook
from ..scc.bands import Band, Bands
from ..scc.distribution import Horizon
from ..scc.outlook import Outlook, worst_first
from ..units import cells, counted, percent
from . import figures
from .dry_off import DryOffRule
from .status import Status, with_status
from .tank import USUAL_LIMIT, TankForecast, tank_scc, tank_shares

COLUMNS = [*outlook.COLUMNS, "status", "tank_share"]
PADDLE, VET, WATCH, RESAMPLE = "Paddle-test", "Discuss with the vet", "Watch", "Resample"
STEPS = {
    PADDLE: "Newly high. One count is not an infection: find the quarter with a paddle test (CMT).",
    VET: "High at her last two tests. Ask about a culture before any decision.",
    WATCH: "Not red today, but with at least a 1 in 3 chance of red next time.",
    RESAMPLE: "No count at this test.",
}
STEP_FOR = {
    Status.NEW: PADDLE,
    Status.FRESH_HIGH: PADDLE,
    Status.HIGH: PADDLE,
    Status.CHRONIC: VET,
    Status.UNSAMPLED: RESAMPLE,
}
NEEDS_MILK = "The tank figures need a column of milk yields."
NEEDS_CALVING = (
    "The dry-period and heifer figures and the dry-off review need calving dates or days in milk."
)


@dataclass(frozen=True)
class Settings:
    tank_limit: float = USUAL_LIMIT
    milk_price: float | None = None
    """Per kg, in the user's own currency."""
    dry_off: DryOffRule = field(default_factory=DryOffRule)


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
        step = today["status"].astype(str).map(STEP_FOR).mask(cows["rising"], WATCH)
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

    def sampling_in_words(self) -> str:
        """How today's herd was put together, unless it is simply one day's test."""
        today = self.today
        if today["counts_pooled"].any():
            return (
                f"Daily counts were pooled: each cow's SCC is the geometric mean of her last "
                f"{POOLED_DAYS} days, and her last test is the same a month earlier."
            )
        days = today.loc[today["test_date"] != self.date, "test_date"]
        if days.empty:
            return ""
        first, last = (f"{day:%d %b}" for day in days.agg(["min", "max"]))
        when = f"on {last}" if first == last else f"between {first} and {last}"
        return f"For {counted(len(days), 'cow')}, the count is from a sample taken {when}."

    def tank_in_words(self, limit: float) -> list[str]:
        if not self.has_milk:
            return [NEEDS_MILK]
        median, low, high = (round(scc) for scc in self.next_tank.median_and_range)
        return [
            f"The tank is about {cells(round(self.tank))}, "
            f"{'under' if self.tank < limit else 'not under'} your limit of {1000 * limit:,.0f}.",
            f"Next test: about {1000 * median:,} (likely {1000 * low:,} to {1000 * high:,}). "
            f"Chance of being over the limit: {percent(self.next_tank.chance_over(limit))}.",
        ]

    def loss_in_words(self, price: float | None) -> str:
        lost = figures.milk_lost(self.today)
        worth = f", worth {30 * lost * price:,.0f} a month at {price:g} per kg" if price else ""
        return f"Raised counts cost roughly {lost:,.0f} kg of milk a day{worth}."


def rank_herds(table: pd.DataFrame, bands: Bands) -> pd.DataFrame:
    """Each herd today, the highest share of red cows first. Each rate is `NAME` of `NAME_of`."""
    tests = with_status(as_tests(table), bands)
    today = tests[on_latest_test(tests)]
    tallies = figures.tallies(today)
    healthy, sampled = tallies["Healthy"]
    rates = {"red": (~healthy, sampled), "new": tallies["New infection"]}
    flags: dict[str, pd.Series] = {}
    for name, (cases, among) in (rates | {"chronic": tallies["Chronic"]}).items():
        flags |= {name: cases & among, f"{name}_of": among}
    by_herd = today.assign(date=herd_test_dates(today)).groupby("herd", observed=True)
    herds = pd.DataFrame(flags).groupby(today["herd"], observed=True).sum()
    herds = herds.assign(
        date=by_herd["date"].first(), tank=by_herd[["milk", "scc"]].apply(tank_scc)
    )
    return herds.iloc[np.argsort(-(herds["red"] / herds["red_of"]).to_numpy(), kind="stable")]
