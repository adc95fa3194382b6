"""The lists of cows, with the same columns on the page, on paper and in the workbook."""

import pandas as pd

from ..herd.dry_off import DryOffRule, dry_off_review
from ..herd.review import Review, Step
from .herd_words import (
    FINDING_WORDS,
    STATUS_WORDS,
)

HEADINGS = {
    "cow": "Cow",
    "status": "Status",
    "finding": "Finding",
    "parity": "Lactation",
    "dim": "Days in milk",
    "milk": "Milk (kg)",
    "scc": "SCC",
    "previous_scc": "Last SCC",
    "highest": "Highest SCC",
    "high_tests": "High tests",
    "tests": "Tests",
    "forecast": "Forecast",
    "low": "Likely from",
    "high": "Likely to",
    "p_high": "Risk of red",
    "p_low_again": "Low in 3 tests",
    "tank_share": "Tank share",
    "band_today": "Band today",
    "band": "Band next test",
}
SHARES = [HEADINGS[name] for name in ("p_high", "p_low_again", "tank_share")]
_HIGH_COW = ["cow", "status", "scc", "previous_scc", "p_low_again", "tank_share", "parity", "dim"]
STEP_COLUMNS = {
    Step.PADDLE_TEST: _HIGH_COW,
    Step.VET: _HIGH_COW,
    Step.WATCH: ["cow", "status", "scc", "previous_scc", "p_high", "parity", "dim"],
    Step.RESAMPLE: ["cow", "previous_scc", "p_high", "parity", "dim"],
}


def headed(cows: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """These columns under their headings, less any that the records leave empty."""
    cows = cows.assign(
        cow=cows["cow"].astype(str), status=cows["status"].astype(str).map(STATUS_WORDS)
    )
    kept = [name for name in columns if cows[name].notna().any() or name == "cow"]
    return cows[kept].rename(columns=HEADINGS)


def work_list(review: Review) -> dict[Step, pd.DataFrame]:
    cows = review.cows
    return {step: headed(cows[cows["step"] == step], STEP_COLUMNS[step]) for step in Step}


def dry_off_list(review: Review, rule: DryOffRule) -> pd.DataFrame:
    late = dry_off_review(review.tests, review.today, rule)
    late = late.assign(finding=late["finding"].map(FINDING_WORDS))
    return headed(
        late, ["cow", "finding", "highest", "high_tests", "tests", "scc", "dim", "parity"]
    )


def all_cows(review: Review) -> pd.DataFrame:
    return headed(review.cows, [name for name in HEADINGS if name in review.cows])
