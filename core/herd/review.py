"""One herd's month: everything that the page's tabs and the printed report show."""

from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from ..events.cases import SICK
from ..events.diary import Diary, Presence
from ..events.log import as_log
from ..events.rows import no_events
from ..scc import outlook
from ..scc.bands import Band, Bands
from ..scc.distribution import Horizon
from ..scc.outlook import Outlook, worst_first
from ..units import Bools
from .cases import CaseFigures, case_figures
from .counts import Counts
from .culling import cull_review
from .dry_off import DryOffRule, dry_off_review
from .last_month import outcomes
from .steps import Step, work_list
from .tank import TankForecast, tank_scc, tank_shares
from .verdicts import Targets, case_counts, judged

COLUMNS = [*outlook.COLUMNS, "status", "tank_share", "pattern", "step"]


class Review:
    """The tests' `counts`, as the events leave them: a cow that is sold or dry is in no list.

    `cows` holds for any number of herds. The rest describes one, and refuses to pool several.

    Args:
        outlook: The tests, and the forecast for today's cows.
        bands: Where amber and red start.
        events: A log, as in `Farm.events`. Those of other herds are ignored.
    """

    def __init__(self, outlook: Outlook, bands: Bands, events: pd.DataFrame | None = None) -> None:
        self.outlook, self.bands, self.counts = outlook, bands, Counts(outlook, bands)
        events = no_events() if events is None else as_log(events)
        own = events["herd"].isin(outlook.table["herd"].unique().tolist())
        self.diary = Diary(outlook.table, events[own], outlook.rows)

    @classmethod
    def of(cls, counts: Counts, events: pd.DataFrame, diary: Diary | None = None) -> Self:
        """From counts that have been worked out already, and maybe a diary of these events."""
        review = cls(counts.outlook, counts.bands, events)
        review.counts, table = counts, counts.outlook.table
        is_of_this_herd = diary and len(diary.log) == len(review.diary.log)
        if (
            diary
            and is_of_this_herd
            and len(diary.tests) == len(table)
            and not table["counts_pooled"].any()
        ):
            review.diary = diary
        return review

    @cached_property
    def _in_milk(self) -> Bools:
        """For each cow of the latest test."""
        in_milk: Bools = self.diary.presence_at(self.outlook.rows) == Presence.TESTED
        return in_milk

    @cached_property
    def _counted(self) -> pd.DataFrame:
        cows = self.counts.cows.assign(holder=self.diary.holders[self.outlook.rows])[self._in_milk]
        case_grade = cows["holder"].map(self.diary.cases_going_on()).astype(float)
        return cows.assign(tank_share=tank_shares(cows).round(6), case_grade=case_grade)

    @cached_property
    def steps(self) -> pd.DataFrame:
        return work_list(self.diary, self._counted.set_index("holder"))

    @cached_property
    def cows(self) -> pd.DataFrame:
        """Today's cows, worst first, with their forecast, `status`, `tank_share` and `step`.

        One with a clinical case that is going on has its `case_grade`, and a sick one comes first.
        """
        steps = self.steps["step"].replace(Step.CALL_VET.value, Step.VET.value)
        cows = worst_first(self._counted.join(steps, on="holder"))
        return cows.iloc[np.lexsort((cows["case_grade"] != SICK, cows["herd"].cat.codes))]

    @cached_property
    def work(self) -> pd.DataFrame:
        """The `work_list`, with the columns of `cows` for those that have them."""
        cows = self.cows.set_index("holder").drop(columns=["herd", "cow", "step"])
        return self.steps.join(cows)

    @cached_property
    def last_month(self) -> tuple[pd.Timestamp, pd.DataFrame] | None:
        """When the test before began, and the `outcomes` of its list as it was first drawn up."""
        if (previous := self.counts.previous) is None:
            return None
        began, log = previous.latest["test_began"].max(), self.diary.log
        cows = Review.of(previous, log[log["date"] < began]).cows.dropna(subset="step")
        listed = cows.set_axis(self.diary.holders[self.counts.earlier_rows[cows.index]])
        latest = self.counts.latest.set_axis(self.diary.holders[self.outlook.rows])
        return began, outcomes(listed.drop(columns="holder"), latest, self.diary).rename_axis(
            "holder"
        )

    @cached_property
    def case_figures(self) -> CaseFigures:
        return case_figures(self.diary, self.tests)

    def verdicts(self, targets: Targets) -> pd.DataFrame:
        """The last 12 months' figures, counted at the targets' own limit and `judged`."""
        of_tests = self.counts.at_limit(targets.limit).yearly
        return judged(pd.concat([of_tests, case_counts(self.herd, self.case_figures)]), targets)

    def dry_off(self, rule: DryOffRule) -> pd.DataFrame:
        """The `dry_off_review`, with `p_high_after_calving`, which never changes her advice."""
        late = dry_off_review(self.tests, self.today, self.diary, rule)
        return late.assign(p_high_after_calving=self.counts.after_calving(late.index))

    @cached_property
    def to_cull(self) -> pd.DataFrame:
        return cull_review(self.tests, self.cows, self.diary)

    @property
    def tests(self) -> pd.DataFrame:
        return self.counts.tests

    @cached_property
    def today(self) -> pd.DataFrame:
        """The rows of the latest test whose cows are still in milk."""
        return self.counts.latest[self._in_milk]

    @property
    def standing(self) -> pd.DataFrame:
        return self.counts.standing

    @property
    def date(self) -> pd.Timestamp:
        """The date of the latest full test."""
        return self.counts.date

    @property
    def as_of(self) -> pd.Timestamp:
        """The date of the latest test or event."""
        return self.diary.herds["as_of"].max()

    @property
    def herd(self) -> str:
        return str(self.counts.latest["herd"].iloc[0])

    @property
    def trends(self) -> pd.DataFrame:
        return self.counts.trends

    @cached_property
    def expected_bands(self) -> dict[Band, int]:
        return self.outlook.only(self.today.index).expected_bands(self.bands)

    @cached_property
    def tank(self) -> float:
        return tank_scc(self.today)

    @cached_property
    def next_tank(self) -> TankForecast:
        ahead = self.outlook.only(self.today.index).ahead[Horizon.NEXT]
        return TankForecast.of(self.today["milk"], ahead)

    @property
    def has_milk(self) -> bool:
        return not np.isnan(self.tank)

    @property
    def has_calvings(self) -> bool:
        return bool(self.standing["dim"].notna().any())
