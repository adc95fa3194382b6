"""Each herd's last 12 months against its targets, allowing for chance."""

from dataclasses import dataclass, fields
from enum import StrEnum, auto

import numpy as np
import pandas as pd

from ..errors import InputError
from ..records.timeline.placing import herd_test_dates
from ..scc.bands import Bands
from .cases import CaseFigures
from .figures import YEAR, Figure, tallies

COLUMNS = ["herd", "figure", "n", "of", "target", "verdict"]
# Chance alone puts a herd that is on its target this far to one side once in 20.
BEYOND_CHANCE = 1.645
FEWEST_TO_JUDGE, FEWEST_TO_BE_NEAR = 5, 20


class Verdict(StrEnum):
    """In the order of the list."""

    WORSE = auto()
    NEAR = auto()
    """Chance could explain the difference from the target."""
    BETTER = auto()
    TOO_FEW = auto()


@dataclass(frozen=True)
class Targets:
    """Shares, named as the figures are. docs/user-guide.md gives the sources."""

    limit: float = 200
    """The count from which a cow is high, for these targets and the figures judged by them."""
    high: float = 0.15
    """Of the cows at a test. It is the outcome of the others, so it is shown and not judged."""
    new_infection: float = 0.08
    chronic: float = 0.10
    dry_period_new_infection: float = 0.10
    dry_period_cure: float = 0.85
    fresh_heifer: float = 0.10
    clinical_cases: float = 0.35
    """For each cow and year."""
    early_cases: float = 0.0833

    def __post_init__(self) -> None:
        shares = (getattr(self, field.name) for field in fields(self)[1:])
        if not (1 <= self.limit <= 5000 and all(0 < share < 1 for share in shares)):
            raise InputError("A target must be between 0 and 100%, and its limit from 1 to 5,000.")

    @property
    def bands(self) -> Bands:
        return Bands(self.limit / 2, self.limit)


def yearly_counts(standing: pd.DataFrame, years_ago: int = 0) -> pd.DataFrame:
    """`herd`, `figure`, `n`, `of`, and how many independent cases those are `worth`.

    The rows are the standing ones `with_status`, of any number of herds.
    """
    dates = herd_test_dates(standing)
    age = dates.groupby(standing["herd"], observed=True).transform("max") - dates - years_ago * YEAR
    within = ((age >= pd.Timedelta(0)) & (age < YEAR)).to_numpy()
    herds = standing["herd"].cat.remove_unused_categories()
    animal = standing["animal"].to_numpy()[within]
    herd_of = np.zeros(standing["animal"].max() + 1, dtype=int)
    herd_of[standing["animal"]] = herds.cat.codes

    def by_herd(values: np.ndarray) -> np.ndarray:
        return np.bincount(herd_of, values, len(herds.cat.categories))

    parts = []
    for figure, (counted, among) in tallies(standing).items():
        cases, tests = (
            np.bincount(animal, rows.to_numpy()[within], len(herd_of))
            for rows in (counted & among, among)
        )
        n, of = by_herd(cases), by_herd(tests)
        share = n / of.clip(1)
        # One cow that is high all year is not twelve pieces of evidence.
        scatter, expected = by_herd((cases - share[herd_of] * tests) ** 2), n * (1 - share)
        worth = of * np.divide(expected, scatter, out=np.ones(len(n)), where=scatter > expected)
        parts.append(
            pd.DataFrame(
                {
                    "herd": herds.cat.categories,
                    "figure": figure.value,
                    "n": n,
                    "of": of,
                    "worth": worth,
                }
            )
        )
    return pd.concat(parts, ignore_index=True)


def case_counts(herd: str, found: CaseFigures) -> pd.DataFrame:
    """Likewise. A herd that records no cases has no rows."""
    rates = {Figure.CLINICAL_CASES: found.cases, Figure.EARLY_CASES: found.early_cases}
    rows = [
        (herd, name.value, rate.n, round(rate.of, 1), rate.of)
        for name, rate in rates.items()
        if rate
    ]
    return pd.DataFrame(rows, columns=["herd", "figure", "n", "of", "worth"])


def judged(counts: pd.DataFrame, targets: Targets) -> pd.DataFrame:
    """Those with a target, with `share`, `verdict` and `ratio`. Each herd's worst comes first."""
    found = counts[counts["figure"].isin(vars(targets))].astype(
        {"n": int, "of": float, "worth": float}
    )
    target, share = (
        found["figure"].map(vars(targets)),
        found["n"] / found["of"].where(found["of"] > 0),
    )
    is_cure = found["figure"] == Figure.DRY_PERIOD_CURE
    bad, allowed = share.mask(is_cure, 1 - share), target.mask(is_cure, 1 - target)
    # A cow can have several cases, so their number scatters as a Poisson count does.
    variance = allowed * (1 - allowed.mask(found["figure"] == Figure.CLINICAL_CASES, 0))
    excess = (bad - allowed) * found["worth"]
    clear = excess.abs() - 0.5 > BEYOND_CHANCE * np.sqrt(variance * found["worth"])
    clear &= found["of"] >= FEWEST_TO_JUDGE
    place = np.select([clear & (excess > 0), clear, found["of"] >= FEWEST_TO_BE_NEAR], [0, 2, 1], 3)
    found = found.assign(
        target=target, share=share, ratio=bad / allowed, verdict=np.array(list(Verdict))[place]
    )
    return found.iloc[np.lexsort((-found["ratio"], place, found["herd"]))].reset_index(drop=True)
