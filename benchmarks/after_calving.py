"""The chance of a high first count after calving, from her last test before it, on unseen herds."""

from functools import partial

import pandas as pd

from core.errors import InputError
from core.scc.after_calving import AfterCalving, shipped_after_calving
from core.scc.backtest import auc, calibration
from core.scc.bands import Bands
from core.scc.training import AFTER_CALVING, train_forecaster

from .harness import OTHER_SOURCES, cached, dhi_table, show
from .herd_folds import herd_splits


def last_tests(table: pd.DataFrame, model: AfterCalving) -> pd.DataFrame:
    found = model.backtest(table, Bands())
    return found.assign(highest=found["lactation"].map(table.groupby("lactation")["scc"].max()))


def figures(name: str, found: pd.DataFrame) -> dict[str, object]:
    high, fifths = found["turned_high"], calibration(found, 5)
    return {
        "Herds": name,
        "Calvings": len(found),
        "High after": f"{high.mean():.0%}",
        "AUC": auc(high, found["p_high"]),
        "Her highest count": auc(high, found["highest"]),
        "Any count over 200": auc(high, found["highest"] > 200),
        "Worst fifth, points": f"{100 * (fifths['risk'] - fifths['observed']).abs().max():.1f}",
    }


def main() -> None:
    folds = []
    for fold, (training, unseen) in enumerate(herd_splits()):
        train = partial(train_forecaster, training, AFTER_CALVING)
        folds.append(last_tests(unseen, AfterCalving(cached(f"calving-{fold}.onnx", train))))
    rows = [figures("France, five folds by herd", pd.concat(folds, ignore_index=True))]
    rows += (figures(f"Fold {number}", fold) for number, fold in enumerate(folds, 1))
    for name, file in OTHER_SOURCES.items():
        try:
            rows.append(figures(name, last_tests(dhi_table(file), shipped_after_calving())))
        except InputError:
            print(f"{name}: no cow has a count both before and after a calving.")
    show("High at her first test after calving", rows)


if __name__ == "__main__":
    main()
