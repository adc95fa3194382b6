"""What a herd's tests alone say. No event changes it, so recording one does not redo it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from ..errors import InputError
from ..records.fields import DETAILS
from ..records.timeline.placing import herd_test_dates
from ..scc.after_calving import shipped_after_calving
from ..scc.backtest import Backtest
from ..scc.bands import Bands
from ..scc.distribution import Horizon
from ..scc.outlook import Outlook
from ..scc.trust import Record
from . import figures
from .status import with_status
from .steps import STEP_FOR, Step
from .tank import tank_history
from .verdicts import yearly_counts


@dataclass(frozen=True, eq=False)
class Counts:
    """`tests` and `cows` hold for any number of herds. The rest refuses to pool several."""

    outlook: Outlook
    bands: Bands
    siblings: list["Counts"] = field(default_factory=list)
    """Of the same outlook under other bands, as far as they have been worked out."""

    @cached_property
    def tests(self) -> pd.DataFrame:
        return with_status(self.outlook.table, self.bands)

    @cached_property
    def cows(self) -> pd.DataFrame:
        """The latest test's cows, with their forecast, and the step that their count `asks`."""
        cows = self.outlook.cows(self.bands)
        today = self.tests.loc[cows.index]
        asks = today["status"].astype(str).map(STEP_FOR).mask(cows["rising"], Step.WATCH)
        cows = cows.assign(
            **today[["status", "pattern", "previous_scc", "is_high"]], asks=asks.astype(str)
        )
        # A re-test often gives only a count, so these are the latest that she has.
        if len(details := self.tests.columns.intersection(DETAILS)):
            hers = self.tests[self.tests["animal"].isin(cows["animal"])].groupby("animal")[details]
            cows = cows.assign(**hers.last().reindex(cows["animal"]).set_axis(cows.index))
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
        earlier = self.earlier_rows[self.tests["stands"].to_numpy()[self.earlier_rows]]
        return self.tests.iloc[np.sort(np.append(earlier, self.outlook.rows))]

    @cached_property
    def _recent(self) -> pd.DataFrame:
        """Whole lactations, far enough back for a year of figures that each look back a year."""
        tests = self.standing
        lately = tests["lactation"][tests["test_date"] > self.date - 2.2 * figures.YEAR]
        return tests[tests["lactation"].isin(lately.unique())]

    @cached_property
    def date(self) -> pd.Timestamp:
        """The date of the latest full test."""
        return herd_test_dates(self.latest).iloc[0]

    @cached_property
    def trends(self) -> pd.DataFrame:
        return figures.trends(self._recent)

    @cached_property
    def yearly(self) -> pd.DataFrame:
        return yearly_counts(self._recent)

    @cached_property
    def tank_history(self) -> pd.DataFrame:
        return tank_history(self.standing)

    @cached_property
    def record(self) -> Record:
        return Record.of(Backtest.recent(self.outlook).pairs(self.bands))

    def under(self, bands: Bands) -> "Counts":
        """The same tests under other bands, without redoing any that are known."""
        known = (counts for counts in (self, *self.siblings) if counts.bands == bands)
        return next(known, None) or Counts(self.outlook, bands, [self])

    def at_limit(self, limit: float) -> "Counts":
        """Likewise, with every cow high from this count."""
        for known in (self, *self.siblings):
            if (known.bands.red, known.bands.heifers, known.bands.over) == (limit, None, False):
                return known
        self.siblings[1:] = []
        self.siblings.append(other := self.under(Bands(limit / 2, limit)))
        return other

    @cached_property
    def _after_calving(self) -> dict[int, float]:
        return {}

    def after_calving(self, rows: pd.Index) -> pd.Series:
        """Each row's chance of being red at her first test after calving."""
        wanted = self.tests.index.isin(rows.difference(list(self._after_calving)))
        chances = shipped_after_calving().chances(self.outlook.table, wanted, self.bands)
        self._after_calving.update(zip(np.flatnonzero(wanted).tolist(), chances, strict=True))
        return pd.Series(self._after_calving, dtype=float).reindex(rows)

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
