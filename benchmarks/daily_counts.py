"""Daily counts, pooled, against her last day's count: how close is each to her level a month on?"""

import numpy as np
import pandas as pd

from core.records.timeline.pooling import POOLED_DAYS
from core.scc.backtest import Backtest
from core.scc.bands import Bands
from core.scc.forecaster import shipped_forecaster
from core.units import linear_score

from .harness import dhi_table, show

# Her level is her mean linear score over these days after the forecast.
LEVELS = {"Days 17 to 30": (17, 30), "Days 24 to 37": (24, 37), "Days 27 to 33": (27, 33)}


def main() -> None:
    table = dhi_table("denmark-daily.csv.gz")
    pairs = Backtest.of(table, shipped_forecaster()).pairs(Bands()).reset_index(drop=True)
    counts = table.assign(score=linear_score(table["scc"]))[["lactation", "test_date", "score"]]
    near = pairs[["lactation", "test_date"]].reset_index().merge(counts.dropna(), on="lactation")
    near["days"] = (near["test_date_y"] - near["test_date_x"]).dt.days
    guesses = pd.DataFrame(
        {
            "Forecast": linear_score(pairs["forecast"]),
            "Pooled count": linear_score(pairs["scc"]),
            "Last day's count": near[near["days"].between(-POOLED_DAYS, 0)]
            .groupby("index")["score"]
            .last(),
        }
    )
    rows = []
    for name, days in LEVELS.items():
        level = near[near["days"].between(*days)].groupby("index")["score"].mean()
        errors = np.abs(guesses.loc[level.index].sub(level, axis=0)).mean()
        gain = 1 - errors["Forecast"] / errors["Last day's count"]
        rows.append({"Level over": name, "n": len(level), **errors, "Gain": f"{gain:.1%}"})
    show("Mean error in linear score, on cows that the model never saw", rows)


if __name__ == "__main__":
    main()
