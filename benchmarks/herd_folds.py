"""The French herds in five folds, each with a forecaster that never saw it."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from core.records.timeline.placing import next_sampled
from core.records.timeline.runs import day_numbers, values_at
from core.scc.forecaster import GruForecaster
from core.scc.training import train_forecaster
from core.units import Bools

from .harness import cached, dhi_table

FOLDS = 5


def herd_splits() -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    """(training herds, unseen herds) for each fold."""
    table = dhi_table()
    for fold in range(FOLDS):
        unseen = table["herd"].cat.codes % FOLDS == fold
        yield table[~unseen].reset_index(drop=True), table[unseen].reset_index(drop=True)


def unseen_herd_files() -> Iterator[tuple[bytes, pd.DataFrame]]:
    for fold, (training, unseen) in enumerate(herd_splits()):
        yield cached(f"gru-{fold}.onnx", partial(train_forecaster, training)), unseen


def unseen_herds() -> Iterator[tuple[GruForecaster, pd.DataFrame]]:
    return ((GruForecaster(file), unseen) for file, unseen in unseen_herd_files())


def days_apart(table: pd.DataFrame, shortest: int = 20, longest: int = 50) -> Bools:
    """The rows whose next count came this many days later."""
    day = day_numbers(table["test_date"])
    gap = values_at(day, next_sampled(table)) - day
    return (gap >= shortest) & (gap <= longest)
