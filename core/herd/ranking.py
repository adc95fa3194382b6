"""A practice's herds side by side, over their last 12 months. It needs no forecast."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from ..events.diary import Diary
from ..events.kinds import EventKind
from ..records.timeline.placing import herd_test_dates, standing_rows
from ..records.timeline.pooling import as_tests
from .cases import case_figures
from .figures import Figure
from .status import with_status
from .verdicts import Targets, Verdict, case_counts, judged, yearly_counts

# Fewer tests than this in either year would make the change mostly chance.
FEWEST_FOR_CHANGE = 50


@dataclass(frozen=True, eq=False)
class Practice:
    table: pd.DataFrame
    """A checked table."""
    targets: Targets
    """The herds are ranked at its limit."""
    own_targets: Mapping[str, Targets] = field(default_factory=dict)
    """For the herds that are judged against others."""

    @cached_property
    def _by_own_targets(self) -> list["Practice"]:
        def herds_with(targets: Targets) -> pd.Series:
            return self.table["herd"].isin([h for h, t in self.own_targets.items() if t == targets])

        others = dict.fromkeys(t for t in self.own_targets.values() if t != self.targets)
        return [Practice(self.table[herds_with(targets)], targets) for targets in others]

    @cached_property
    def _tests(self) -> pd.DataFrame:
        return with_status(as_tests(self.table), self.targets.bands)

    @cached_property
    def _standing(self) -> pd.DataFrame:
        return self._tests[standing_rows(self._tests)]

    @cached_property
    def _counts(self) -> pd.DataFrame:
        return yearly_counts(self._standing)

    def verdicts(self, events: pd.DataFrame) -> pd.DataFrame:
        """Every herd's figures, `judged` against its own targets."""
        return self._by_own(self._judged(events), events)

    def _by_own(self, common: pd.DataFrame, events: pd.DataFrame) -> pd.DataFrame:
        own = [practice._judged(events) for practice in self._by_own_targets]
        rest = common[~common["herd"].isin([herd for found in own for herd in found["herd"]])]
        return pd.concat([rest, *own]).sort_values("herd", kind="stable", ignore_index=True)

    def _judged(self, events: pd.DataFrame) -> pd.DataFrame:
        parts, tests = [self._counts], self._tests
        with_cases = events.loc[events["event"] == EventKind.CLINICAL, "herd"].unique()
        for herd in set(with_cases) & set(self._counts["herd"]):
            own = tests[tests["herd"] == herd]
            parts.append(
                case_counts(herd, case_figures(Diary(own, events[events["herd"] == herd]), own))
            )
        return judged(pd.concat(parts), self.targets)

    @cached_property
    def _high(self) -> pd.DataFrame:
        now, before = (
            counts[counts["figure"] == Figure.HEALTHY].set_index("herd")
            for counts in (self._counts, yearly_counts(self._standing, years_ago=1))
        )
        high, was = (1 - year["n"] / year["of"].where(year["of"] > 0) for year in (now, before))
        dates = herd_test_dates(self._standing).groupby(self._standing["herd"], observed=True).max()
        herds = pd.DataFrame(
            {
                "high": high,
                "high_tests": now["of"] - now["n"],
                "tests": now["of"],
                "change": (high - was).where(
                    np.minimum(now["of"], before["of"]) >= FEWEST_FOR_CHANGE
                ),
                "date": dates.rename(index=str),
            }
        )
        return herds.sort_values("high", ascending=False, kind="stable")

    def ranking(self, events: pd.DataFrame) -> pd.DataFrame:
        """By herd, the worst first: its share of `high` tests, the `change` on the year before, its
        main `problem` if it has one, and the share of each judged figure.
        """
        verdicts = self._judged(events)
        own = self._by_own(verdicts, events)
        worst = own[own["verdict"] == Verdict.WORSE].groupby("herd")["figure"].first()
        enough = verdicts[verdicts["verdict"] != Verdict.TOO_FEW]
        shares = enough.pivot(index="herd", columns="figure", values="share")
        return self._high.assign(problem=worst).join(shares)


def standing_among(ranking: pd.DataFrame, herd: str) -> pd.DataFrame:
    """By figure: the herd's `place` from the best, `of` how many, and the `median` herd's share."""
    figures = [
        name for name in ("high", *Figure) if name in ranking and pd.notna(ranking.at[herd, name])
    ]
    shares = ranking[figures]
    badness = shares * [-1 if name == Figure.DRY_PERIOD_CURE else 1 for name in figures]
    found = {
        "place": badness.rank(method="min").loc[herd],
        "of": shares.count(),
        "median": shares.median(),
    }
    return pd.DataFrame(found).query("of > 1")
