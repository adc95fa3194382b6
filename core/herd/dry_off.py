"""Late-lactation cows against a rule, for the vet to go through."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np
import pandas as pd

from ..errors import InputError

FEWEST_TESTS = 3


class Finding(StrEnum):
    """In the order of the list."""

    FLAGGED = auto()
    TOO_FEW_TESTS = auto()
    NOT_FLAGGED = auto()


@dataclass(frozen=True)
class DryOffRule:
    """By default New York's: any high test this lactation. DHI files hold no clinical history."""

    from_dim: int = 250
    last_tests: int | None = None
    """How many of her latest counts to look at; None for the whole lactation."""
    limit: float | None = None
    """The count that flags her; None for the red limit."""

    def __post_init__(self) -> None:
        if not all(0 <= (figure or 0) <= 1e6 for figure in vars(self).values()):
            raise InputError("The figures of a dry-off rule must be between 0 and a million.")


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
    review = review.assign(finding=np.array(list(Finding))[order])
    return review.iloc[np.lexsort((-review["dim"], order))]
