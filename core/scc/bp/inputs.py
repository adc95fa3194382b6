"""The paper's inputs, cleaning rules and correlation filter."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...records.timeline.runs import previous_known, run_starts
from ...units import Bools, Floats, linear_score

MOST_CORRELATION = 0.66
TRAINING_DIM = (5, 405)
# No cattle herd's median fat is this high, and every buffalo herd's is.
BUFFALO_FAT = 6.0


@dataclass(frozen=True)
class Cleaning:
    fat: tuple[float, float]
    protein: tuple[float, float]
    least_305_day_kg: float


HOLSTEIN = Cleaning((2, 7), (2, 5), 2000)  # NY/T 1450-2007
BUFFALO = Cleaning((2, 14), (2, 7), 700)


def paper_inputs(table: pd.DataFrame) -> pd.DataFrame:
    """The twelve inputs as known on each test day. "Previous" means before the forecast test."""
    new_lactation = run_starts(table["lactation"].to_numpy())
    scc, milk = table["scc"].to_numpy(float), table["milk"].where(table["milk"] > 0)
    latest = np.where(np.isnan(scc), previous_known(scc, new_lactation), scc)
    at_peak = milk == milk.groupby(table["lactation"]).cummax()
    return pd.DataFrame(
        {
            "month": table["test_date"].dt.month,
            "previous_scc": latest,
            "previous_score": linear_score(latest),
            **{name: table[name] for name in ("parity", "dim", "milk", "fat", "protein", "urea")},
            "persistency": (milk / previous_known(milk.to_numpy(), new_lactation)).clip(0.3, 2),
            "peak_day": table["dim"].where(at_peak).groupby(table["lactation"]).ffill(),
            "lactose": table["lactose"],
        },
        dtype=float,
    )


def fit_for_training(table: pd.DataFrame) -> Bools:
    """The rows that pass the cleaning rules. A rule is skipped where the file lacks its column."""
    rules = BUFFALO if table["fat"].median() > BUFFALO_FAT else HOLSTEIN
    lactation = table["milk"].groupby(table["lactation"])
    projected = (
        305 * lactation.cumsum() / table["milk"].notna().groupby(table["lactation"]).cumsum()
    )
    unfit = projected < rules.least_305_day_kg
    for name, (lowest, highest) in (
        ("fat", rules.fat),
        ("protein", rules.protein),
        ("dim", TRAINING_DIM),
    ):
        unfit |= (table[name] < lowest) | (table[name] > highest)
    if table["dim"].notna().mean() > 0.5:
        unfit |= table["dim"].isna()
    return ~unfit.to_numpy()


def uncorrelated(inputs: pd.DataFrame, target: Floats) -> list[str]:
    """The usable inputs. Of two that move together, the one closer to the target stays."""
    usable = inputs.loc[:, (inputs.notna().mean() > 0.3) & (inputs.std() > 0)]
    usable = usable.fillna(usable.median())
    together = usable.corr().abs()
    with np.errstate(invalid="ignore", divide="ignore"):
        closeness = usable.corrwith(pd.Series(target, usable.index)).abs()
    kept: list[str] = []
    for name in closeness.sort_values(ascending=False, kind="stable").index:
        if not (together.loc[name, kept] > MOST_CORRELATION).any():
            kept.append(name)
    return kept
