"""Does the risk find infected cows better than her last count? On the Vermont quarter cultures."""

import numpy as np
import pandas as pd

from core import read_farm
from core.scc.backtest import auc
from core.scc.bands import Bands
from core.scc.distribution import Horizon
from core.scc.outlook import forecast_rows

from .harness import data_folder, show

MAJOR_PATHOGENS = ["Staph. aureus", "Streptococcus", "Klebsiella"]
UNCLEAR = ["contaminated", "doubtful", "?"]
LONGEST_WAIT = pd.Timedelta(days=45)
DRAWS = 2000


def sampled_cows() -> pd.DataFrame:
    """Each cow and day of sampling, with the forecast from her last count up to that day."""
    folder = data_folder()
    farm = read_farm(folder / "dhi/vermont-4-herds.csv", folder / "events/vermont-cultures.csv")
    counted = farm.tests["scc"].notna().to_numpy()
    (ahead,) = farm.forecaster().predict(farm.tests, counted, [Horizon.NEXT])
    tests = forecast_rows(farm.tests[counted], ahead, Bands()).astype({"herd": str, "cow": str})
    results = farm.events["result"]
    quarters = farm.events.assign(
        major=results.isin(MAJOR_PATHOGENS), unclear=results.isin(UNCLEAR)
    )
    days = quarters.groupby(["date", "herd", "cow"], as_index=False)[["major", "unclear"]].any()
    return pd.merge_asof(
        days[days["major"] | ~days["unclear"]].astype({"date": tests["test_date"].dtype}),
        tests.sort_values("test_date"),
        left_on="date",
        right_on="test_date",
        by=["herd", "cow"],
        tolerance=LONGEST_WAIT,
    ).dropna(subset="scc")


def aucs(days: pd.DataFrame) -> tuple[float, float]:
    return auc(days["major"], days["p_high"]), auc(days["major"], days["scc"])


if __name__ == "__main__":
    days, random = sampled_cows().reset_index(drop=True), np.random.default_rng(0)
    cows = list(days.groupby("animal").indices.values())
    draws = (random.integers(len(cows), size=len(cows)) for _ in range(DRAWS))
    leads = [np.subtract(*aucs(days.iloc[np.concatenate([cows[n] for n in d])])) for d in draws]
    row = {"Cow-days": len(days), "Cows": len(cows), "Infected": int(days["major"].sum())}
    row |= dict(zip(("Risk", "Last count"), aucs(days), strict=True))
    interval = "{:+.3f} to {:+.3f}".format(*np.quantile(leads, [0.025, 0.975]))
    show("AUC for a major pathogen in any quarter", [row | {"Lead, 95% by cow": interval}])
