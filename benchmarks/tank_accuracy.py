"""The tank forecast on unseen herds, and the fit of its three constants."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from core.herd import tank
from core.records.timeline.pooling import as_tests
from core.scc.distribution import Horizon
from core.scc.forecaster import Forecaster, shipped_forecaster

from .harness import OTHER_SOURCES, dhi_table, show
from .herd_folds import unseen_herds

# The others have no yields, or no test days that herd mates share.
WITH_A_TANK = ("One herd, 2021", "New Zealand", "Vermont, one herd", "Denmark, pooled")
RANGE_IN_SPREADS = 1.2816


def months(
    table: pd.DataFrame, model: Forecaster, days: tuple[int, int] = (20, 50)
) -> pd.DataFrame:
    """For each herd test: its tank, the next one, and the moments of the forecast."""
    (forecasts,) = model.predict(table, np.ones(len(table), dtype=bool), [Horizon.NEXT])
    rows = []
    for _, cows in table.groupby("herd_test"):
        mean, own = tank.tank_moments(cows["milk"], forecasts[cows.index.to_numpy()])
        rows.append(
            {
                "herd": cows["herd"].iloc[0],
                "date": cows["test_date"].min(),
                "now": tank.tank_scc(cows),
                "centre": np.log(mean) - own / 2,
                "own": own,
            }
        )
    found = pd.DataFrame(rows)
    after = found.groupby("herd")[["date", "now"]].shift(-1)
    return found.assign(actual=after["now"])[
        (after["date"] - found["date"]).dt.days.between(*days)
    ].dropna()


def with_forecast(
    found: pd.DataFrame, shared: float, own_share: float, bias: float
) -> pd.DataFrame:
    return found.assign(
        miss=np.log(found["actual"]) - found["centre"] - bias,
        spread=np.sqrt(own_share * found["own"] + shared**2),
    )


def fit(found: pd.DataFrame) -> tuple[float, float, float]:
    bias = float(with_forecast(found, 1, 1, 0)["miss"].median())

    def surprise(spreads: np.ndarray) -> float:
        fitted = with_forecast(found, spreads[0], spreads[1], bias)
        return float(
            ((fitted["miss"] / fitted["spread"]) ** 2 / 2 + np.log(fitted["spread"])).mean()
        )

    shared, own_share = minimize(surprise, [0.15, 0.7], bounds=[(0.01, 1), (0, 2)]).x
    return shared, own_share, bias


def figures(name: str, found: pd.DataFrame) -> dict[str, object]:
    forecast = found["actual"] / np.exp(found["miss"])
    error, baseline = ((guess - found["actual"]).abs().mean() for guess in (forecast, found["now"]))
    return {
        "Herds": name,
        "Months": len(found),
        "Median bias": f"{(forecast / found['actual']).median() - 1:+.1%}",
        "MAE, thousands": f"{error:.1f}",
        "Same as last month": f"{baseline:.1f}",
        "Gain": f"{1 - error / baseline:.1%}",
        "Range covers": f"{(found['miss'].abs() <= RANGE_IN_SPREADS * found['spread']).mean():.1%}",
    }


def main() -> None:
    folds = [months(table, model) for model, table in unseen_herds()]
    unseen = [
        with_forecast(fold, *fit(pd.concat(folds[:i] + folds[i + 1 :])))
        for i, fold in enumerate(folds)
    ]
    shipped = (tank.SHARED_SPREAD, tank.OWN_VARIANCE_SHARE, tank.LOG_BIAS)
    rows = [figures("French, five folds by herd", pd.concat(unseen))]
    for name in WITH_A_TANK:
        table = as_tests(dhi_table(OTHER_SOURCES[name]), replay=True).reset_index(drop=True)
        found = months(table, shipped_forecaster(), (5, 70))
        rows.append(figures(name, with_forecast(found, *shipped)))
    show(
        f"Constants fitted on all herds: {np.round(fit(pd.concat(folds)), 3)}; shipped: {shipped}",
        rows,
    )


if __name__ == "__main__":
    main()
