"""What the correction from a herd's own misses gains, on sources that no network was trained on."""

import numpy as np
import pandas as pd

from core.assets import MODELS
from core.scc.backtest import Backtest, Scores, calibration
from core.scc.bands import Bands
from core.scc.forecaster import GruForecaster
from core.scc.herd_fit import HerdFit

from .harness import OTHER_SOURCES, dhi_table, show
from .herd_folds import unseen_herd_files

PENALTIES = (10, 20, 40, 80)


def pairs(file: bytes, table: pd.DataFrame, fit: HerdFit | None) -> pd.DataFrame:
    return Backtest.of(table, GruForecaster(file, fit)).pairs(Bands())


def worst_fifth(found: pd.DataFrame) -> str:
    fifths = calibration(found, 5)
    return f"{100 * (fifths['risk'] - fifths['observed']).abs().max():.1f}"


def figures(name: str, plain: pd.DataFrame, fitted: pd.DataFrame) -> dict[str, object]:
    before, after = Scores.of(plain), Scores.of(fitted)
    return {
        "Herds": name,
        "Pairs": after.pairs,
        "MAE (same as last)": f"{after.error:.3f} ({after.baseline_error:.3f})",
        "Gain before": f"{before.gain:.2%}",
        "Gain": f"{after.gain:.2%}",
        "AUC (same as last)": f"{after.auc:.3f} ({after.baseline_auc:.3f})",
        "Range covers": f"{after.coverage:.1%}",
        "Worst fifth before": worst_fifth(plain),
        "Worst fifth": worst_fifth(fitted),
    }


def main() -> None:
    shipped, fits = (MODELS / "scc-gru.onnx").read_bytes(), [None, *map(HerdFit, PENALTIES)]
    found = {
        name: {fit: pairs(shipped, table, fit) for fit in fits}
        for name, table in zip(OTHER_SOURCES, map(dhi_table, OTHER_SOURCES.values()), strict=True)
    }
    french = (
        pd.concat(pairs(file, table, fit) for file, table in unseen_herd_files())
        for fit in (None, HerdFit())
    )
    rows = [figures(name, by_fit[None], by_fit[HerdFit()]) for name, by_fit in found.items()]
    show("Every pair of counts", [figures("France, five folds by herd", *french), *rows])

    gains = np.array([[Scores.of(p).gain for p in by_fit.values()] for by_fit in found.values()])
    added = 100 * (gains[:, 1:] - gains[:, :1])
    chosen_by_others = (added.sum(axis=0) - added).argmax(axis=1)
    print(
        f"\nPoints of gain added outside France, on average: "
        f"{added[:, PENALTIES.index(HerdFit().penalty)].mean():.2f}. With each source's penalty "
        f"chosen on the others: {added[np.arange(len(added)), chosen_by_others].mean():.2f}."
    )


if __name__ == "__main__":
    main()
