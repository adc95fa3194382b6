"""Late-lactation cows against a rule, for the vet to go through."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..scc.bands import Bands

FEWEST_TESTS = 3
FLAGGED, TOO_FEW, CLEAR = "Flagged", "Too few tests", "Not flagged"


@dataclass(frozen=True)
class DryOffRule:
    """By default New York's: any high test this lactation. DHI files hold no clinical history."""

    from_dim: int = 250
    last_tests: int | None = None
    """How many of her latest counts to look at; None for the whole lactation."""
    limit: float | None = None
    """The count that flags her; None for the red limit."""

    def in_words(self, bands: Bands) -> str:
        tests = (
            f"her last {self.last_tests} tests" if self.last_tests else "any test this lactation"
        )
        limit = f"{1000 * self.limit:,.0f} or more cells/mL" if self.limit else bands.red_in_words
        return f"Cows {self.from_dim} or more days in milk, flagged for {limit} at {tests}."


def dry_off_review(tests: pd.DataFrame, today: pd.DataFrame, rule: DryOffRule) -> pd.DataFrame:
    """Late cows, flagged first, with `highest`, `high_tests` of `tests`, and a `finding`."""
    late = today[today["dim"] >= rule.from_dim]
    counts = tests[tests["lactation"].isin(late["lactation"]) & tests["scc"].notna()]
    high = counts["scc"] >= rule.limit if rule.limit else counts["is_high"] == 1
    # A low re-test does not undo the high count before it, and is not one more test.
    by_test = counts.assign(is_high=high).groupby(["lactation", "herd_test"])[["scc", "is_high"]]
    recent = by_test.max().groupby("lactation").tail(rule.last_tests or len(counts))
    seen = recent.groupby("lactation").agg(
        highest=("scc", "max"), high_tests=("is_high", "sum"), tests=("scc", "size")
    )
    review = late.join(seen, on="lactation").fillna({"high_tests": 0, "tests": 0})
    few = review["tests"] < min(FEWEST_TESTS, rule.last_tests or FEWEST_TESTS)
    order = np.select([review["high_tests"] > 0, few], [0, 1], 2)
    review = review.assign(finding=np.array([FLAGGED, TOO_FEW, CLEAR])[order])
    return review.iloc[np.lexsort((-review["dim"], order))]
