"""`herdlens forecast` and `herdlens backtest`."""

import argparse
from typing import TYPE_CHECKING

from ..herd import review
from ..records.sheets.containers import File
from ..scc.backtest import Backtest, Scores
from ..scc.bp.forecaster import BpForecaster, shipped_tbeso_bp
from ..scc.distribution import Horizon
from ..scc.forecaster import Forecaster, GruForecaster, shipped_forecaster
from ..scc.outlook import COLUMNS, Outlook
from .options import add_bands, add_csv_out, bands_from
from .output import tell, write_csv
from .reading import add_files, records_from

if TYPE_CHECKING:
    from .options import Commands


def add_to(commands: "Commands") -> None:
    for name, run, summary in (
        ("forecast", _forecast, "each cow's next SCC, with a range, a risk and a band"),
        ("backtest", _backtest, "the forecast of every past test, beside what happened"),
    ):
        parser = commands.add_parser(name, help=summary, description=summary)
        add_files(parser)
        add_bands(parser)
        add_csv_out(parser)
        add_model(parser)
        parser.set_defaults(run=run)


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", help="tbeso-bp, or a file from `herdlens train scc`")


def model_from(options: argparse.Namespace) -> Forecaster:
    named = options.model
    if named is None:
        return shipped_forecaster()
    if named == "tbeso-bp":
        return shipped_tbeso_bp()
    data = File.at(named).data
    return GruForecaster(data) if named.endswith(".onnx") else BpForecaster.from_file(data)


def _forecast(options: argparse.Namespace) -> None:
    bands, model = bands_from(options), model_from(options)
    outlook = Outlook.of(records_from(options).table, model, (Horizon.NEXT,))
    write_csv(review.Review(outlook, bands).cows[review.COLUMNS], options.out)


def _backtest(options: argparse.Namespace) -> None:
    bands, model = bands_from(options), model_from(options)
    backtest = Backtest.of(records_from(options).table, model)
    pairs = backtest.pairs(bands)
    write_csv(pairs[[*COLUMNS, "actual", "next_date"]], options.out)
    scores = Scores.of(pairs)
    tell(
        f"{model.name}, on {scores.pairs:,} pairs of tests:\n"
        f"MAE in linear score {scores.error:.3f} (same as last test: {scores.baseline_error:.3f})\n"
        f"AUC for red next time {scores.auc:.3f} (same as last test: {scores.baseline_auc:.3f}); "
        f"among cows not red today {scores.auc_low_today:.3f}\n"
        f"The 80% range covered {scores.coverage:.1%}"
    )
    if backtest.left_out:
        tell(f"{backtest.left_out:,} pairs that the model was trained on were left out.")
