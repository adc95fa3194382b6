"""What a herd's tests alone say. No event changes it, so recording one does not redo it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from ..errors import InputError
from ..records.timeline.placing import herd_test_dates
from ..scc.bands import Bands
from ..scc.distribution import Horizon
from ..scc.outlook import Outlook
from . import figures
from .status import with_status
from .steps import STEP_FOR, Step


@dataclass(frozen=True, eq=False)
class Counts:
    """`tests` and `cows` hold for any number of herds. The rest refuses to pool several."""

    outlook: Outlook
    bands: Bands

    @cached_property
    def tests(self) -> pd.DataFrame:
        return with_status(self.outlook.table, self.bands)

    @cached_property
    def cows(self) -> pd.DataFrame:
        """The latest test's cows, with their forecast, and the step that their count `asks`."""
        cows = self.outlook.cows(self.bands)
        today = self.tests.loc[cows.index]
        asks = today["status"].astype(str).map(STEP_FOR).mask(cows["rising"], Step.WATCH)
        cows = cows.assign(**today[["status", "previous_scc", "is_high"]], asks=asks.astype(str))
        if lowest := self.outlook.ahead.get(Horizon.LOWEST_OF_THREE):
            stays_high = lowest.chance_of_reaching(self.bands.red_from(cows["parity"]))
            # Being low at the very next test is one way of being low within three.
            cows["p_low_again"] = (1 - np.minimum(stays_high, cows["p_high"])).where(
                today["is_high"] == 1
            )
        return cows

    @cached_property
    def latest(self) -> pd.DataFrame:
        """The rows of the latest test."""
        if (herds := self.outlook.table["herd"].nunique()) > 1:
            raise InputError(
                f"These records hold {herds:,} herds, and this figure is for one. "
                "Make a review of each herd's own rows."
            )
        return self.tests.iloc[self.outlook.rows]

    @cached_property
    def standing(self) -> pd.DataFrame:
        """One row for each cow in milk at each test."""
        tests = self.tests
        earlier = tests[tests["stands"] & (tests["herd_test"] < self.latest["herd_test"].min())]
        return pd.concat([earlier, self.latest]).sort_index()

    @cached_property
    def date(self) -> pd.Timestamp:
        """The date of the latest full test."""
        return herd_test_dates(self.latest).iloc[0]

    @cached_property
    def trends(self) -> pd.DataFrame:
        return figures.trends(self.standing)

    @cached_property
    def earlier_rows(self) -> np.ndarray:
        """The positions of the rows from before the latest test."""
        return np.flatnonzero(self.tests["herd_test"] < self.latest["herd_test"].min())

    @cached_property
    def previous(self) -> Self | None:
        """As it was after the test before, if there was one with a date."""
        earlier = self.outlook.table.iloc[self.earlier_rows]
        last = earlier[earlier["herd_test"] == earlier["herd_test"].max()]
        if (last["dry"] | last["date_estimated"]).all():
            return None
        return type(self)(Outlook.of(earlier, self.outlook.model, (Horizon.NEXT,)), self.bands)
