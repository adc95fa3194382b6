"""`herdlens forecast` and `herdlens backtest`."""

import argparse
from typing import TYPE_CHECKING

from ..scc.backtest import Backtest, Scores
from ..scc.outlook import COLUMNS
from .options import add_bands, add_csv_out, add_model, model_from
from .output import tell, write_csv
from .reading import add_files, farm_from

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


def _forecast(options: argparse.Namespace) -> None:
    model = model_from(options)
    write_csv(farm_from(options).forecast(model), options.out)


def _backtest(options: argparse.Namespace) -> None:
    named, farm = model_from(options), farm_from(options)
    model = named or farm.forecaster()
    backtest = Backtest.of(farm.tests, model)
    pairs = backtest.pairs(farm.settings.bands)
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
