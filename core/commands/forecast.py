"""`herdlens forecast` and `herdlens backtest`."""

import argparse
from typing import TYPE_CHECKING

import pandas as pd

from ..errors import InputError
from ..report.trust_words import trust_in_words, watch_in_words
from ..scc import after_calving
from ..scc.backtest import Backtest, Scores, auc
from ..scc.outlook import COLUMNS
from ..scc.trust import Record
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
    parser.add_argument(
        "--after-calving",
        action="store_true",
        help="instead, her chance of red after calving, from each last test before one",
    )


def _forecast(options: argparse.Namespace) -> None:
    model = model_from(options)
    write_csv(farm_from(options).forecast(model), options.out)


def _backtest(options: argparse.Namespace) -> None:
    if options.after_calving:
        _backtest_after_calving(options)
        return
    named, farm = model_from(options), farm_from(options)
    model = named or farm.forecaster()
    backtests = [(Backtest.of(tests, model), bands) for bands, tests in farm.tests_by("bands")]
    pairs = pd.concat(backtest.pairs(bands) for backtest, bands in backtests)
    write_csv(pairs[[*COLUMNS, "actual", "next_date"]], options.out)
    scores, record = Scores.of(pairs), Record.of(pairs)
    tell(f"{trust_in_words(record)} {watch_in_words(record)}")
    tell(
        f"{model.name}, on {scores.pairs:,} pairs of tests:\n"
        f"MAE in linear score {scores.error:.3f} (same as last test: {scores.baseline_error:.3f})\n"
        f"AUC for red next time {scores.auc:.3f} (same as last test: {scores.baseline_auc:.3f}); "
        f"among cows not red today {scores.auc_low_today:.3f}\n"
        f"The 80% range covered {scores.coverage:.1%}"
    )
    if left_out := sum(backtest.left_out for backtest, _ in backtests):
        tell(f"{left_out:,} pairs that the model was trained on were left out.")


def _backtest_after_calving(options: argparse.Namespace) -> None:
    if options.model:
        raise InputError("--after-calving has a model of its own, so it takes no --model.")
    farm = farm_from(options)
    model = after_calving.shipped_after_calving()
    found = pd.concat(model.backtest(tests, bands) for bands, tests in farm.tests_by("bands"))
    write_csv(found[after_calving.COLUMNS], options.out)
    high = found["turned_high"]
    tell(
        f"{len(found):,} calvings, {high.mean():.0%} red after. AUC "
        f"{auc(high, found['p_high']):.3f} "
        f"(her last count alone: {auc(high, found['scc']):.3f})"
    )
