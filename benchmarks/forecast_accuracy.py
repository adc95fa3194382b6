"""The shipped forecaster's method on herds that it never saw."""

from collections import defaultdict
from collections.abc import Callable

import pandas as pd

from core.records.timeline.checked import checked_table
from core.records.timeline.placing import previous_sampled
from core.scc.backtest import Backtest, Scores, calibration
from core.scc.bands import Bands
from core.scc.forecaster import Forecaster

from .harness import show
from .herd_folds import days_apart, unseen_herds


def pairs(table: pd.DataFrame, model: Forecaster, days: tuple[int, int] = (20, 50)) -> pd.DataFrame:
    table = table.assign(
        first=previous_sampled(table) < 0, unknown=previous_sampled(table, "animal") < 0
    )
    return Backtest.of(table, model, days_apart(table, *days)).pairs(Bands())


def regrouped(table: pd.DataFrame, part: pd.Series) -> pd.DataFrame:
    return checked_table(table.assign(herd=table["herd"].astype(str) + "/" + part.astype(str)))


def single_test_files(table: pd.DataFrame) -> pd.DataFrame:
    """Files of two tests: the forecast made at the first sees that day and nothing else."""
    return regrouped(table, table["herd_test"] // 2)


def herds_of_five(table: pd.DataFrame) -> pd.DataFrame:
    """About five cows in milk at a test."""
    size = (
        table.groupby("herd_test")["cow"].transform("size").groupby(table["herd"]).transform("mean")
    )
    return regrouped(table, table["animal"] % (size // 5).astype(int))


FILES: dict[str, Callable[[pd.DataFrame], pd.DataFrame]] = {
    "French herds": lambda table: table,
    "SCC-only files": lambda table: checked_table(table[["herd", "cow", "test_date", "scc"]]),
    "Files of one test day": single_test_files,
    "Herds of five": herds_of_five,
}


def figures(name: str, found: pd.DataFrame) -> dict[str, object]:
    scores, deciles = Scores.of(found), calibration(found)
    return {
        "Pairs of tests": name,
        "n": scores.pairs,
        "MAE": scores.error,
        "Same as last": scores.baseline_error,
        "Gain": f"{scores.gain:.1%}",
        "AUC (same as last)": f"{scores.auc:.3f} ({scores.baseline_auc:.3f})",
        "AUC, low today": scores.auc_low_today,
        "Range covers": f"{scores.coverage:.1%}",
        "Worst decile, points": f"{100 * (deciles['risk'] - deciles['observed']).abs().max():.1f}",
    }


def main() -> None:
    parts = defaultdict(list)
    for model, table in unseen_herds():
        for name, file in FILES.items():
            parts[name].append(pairs(file(table), model))
        parts["Tested every 8 weeks"].append(
            pairs(regrouped(table, table["herd_test"] % 2), model, (50, 70))
        )
    found = {name: pd.concat(frames, ignore_index=True) for name, frames in parts.items()}
    found["First count of a lactation"] = found["French herds"].query("first")
    found["A cow's first count ever"] = found["French herds"].query("unknown")
    show("Five folds by herd", [figures(name, frame) for name, frame in found.items()])


if __name__ == "__main__":
    main()
