"""Cows to go through with the vet. Every trigger takes several tests or cases."""

from enum import StrEnum, auto

import pandas as pd

from ..events.cultures import culture_of
from ..events.diary import Diary
from .figures import POOR_PROSPECT_SCC

MANY_CASES, REPEATED_HIGHS = 3, 2
STAPH_AUREUS = "Staph. aureus"


class Trigger(StrEnum):
    MANY_CASES = auto()
    NOT_CURED = auto()
    """High at drying off, and at every test since she calved."""
    VERY_HIGH = auto()
    STAPH_AUREUS = auto()


def cull_review(tests: pd.DataFrame, cows: pd.DataFrame, diary: Diary) -> pd.DataFrame:
    """Those of today's `cows` that meet a `Trigger`, with a column for each.

    Most triggers first, and then the most cells. `tests` are the diary's own, `with_status`.
    """
    counts = tests[
        tests["lactation"].isin(cows["lactation"]) & tests["stands"] & tests["scc"].notna()
    ]
    by_cow = counts.groupby("lactation")
    hers = by_cow["is_high"].agg(highs="sum", tests="size")
    hers = hers.assign(
        dried_off_high=by_cow["dried_off_high"].first(),
        lowest=by_cow["lowest_of_three"].last(skipna=False),
    )
    hers = hers.reindex(cows["lactation"]).set_axis(cows.index)
    cases = cows["lactation"].map(diary.cases.groupby("lactation").size()).fillna(0)
    carriers = diary.carriers
    aureus = carriers["result"].map(lambda text: STAPH_AUREUS in culture_of(text).organism)
    met = pd.DataFrame(
        {
            Trigger.MANY_CASES: cases >= MANY_CASES,
            Trigger.NOT_CURED: (hers["dried_off_high"] == 1) & (hers["highs"] == hers["tests"]),
            Trigger.VERY_HIGH: hers["lowest"] > POOR_PROSPECT_SCC,
            Trigger.STAPH_AUREUS: cows["holder"].isin(carriers["holder"][aureus.astype(bool)])
            & (hers["highs"] >= REPEATED_HIGHS),
        }
    )
    found = cows.assign(**met, cases=cases, triggers=met.sum(axis=1))[met.any(axis=1)]
    return found.sort_values("triggers", ascending=False, kind="stable")
