"""The shipped forecaster, run from its ONNX file without torch."""

from collections.abc import Sequence
from functools import cache
from typing import Protocol

import numpy as np
import onnxruntime
import pandas as pd

from ..assets import MODELS
from ..cores import on_all_cores
from ..errors import InputError
from ..model_file import require
from ..units import Bools, Floats
from .distribution import Distribution, Horizon, median_scores
from .features import features
from .herd_fit import HerdFit, recent_pairs
from .sequences import Batch, batches

FORMAT = "herdlens-scc-gru/1"
TESTS_PER_BATCH = 2048


class Forecaster(Protocol):
    """Anything that can drive the forecast page."""

    @property
    def name(self) -> str: ...

    def predict(
        self, table: pd.DataFrame, wanted: Bools, horizons: list[Horizon]
    ) -> list[Distribution]:
        """For each horizon, the wanted rows' forecasts from what was known on their day."""

    def trained_on(self, table: pd.DataFrame) -> Bools:
        """The rows that the model is known to have learnt from, which no backtest may score."""


class CowNetworks:
    """An ensemble of recurrent networks over each animal's tests, from its ONNX file."""

    def __init__(self, onnx_file: bytes, file_format: str) -> None:
        options = onnxruntime.SessionOptions()
        # The matrices are small, so a batch for each core is twice as fast as sharing each one.
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        options.enable_cpu_mem_arena = False  # An arena keeps its largest size for good.
        try:
            self._session = onnxruntime.InferenceSession(onnx_file, options)
        except Exception as error:  # Its errors share no narrower base class.
            raise InputError("This ONNX file is damaged.") from error
        if self._session.get_modelmeta().custom_metadata_map.get("format") != file_format:
            raise InputError("This ONNX file is not a Herdlens SCC forecaster.")

    def mixtures(self, table: pd.DataFrame, wanted: Bools, outputs: Sequence[int]) -> Floats:
        """(output, [weight, centre, scale], wanted row, component)."""
        animal = table["animal"].to_numpy()
        needed = np.flatnonzero(np.isin(animal, animal[wanted]))
        inputs = features(table, needed)
        place = np.cumsum(wanted[needed]) - 1

        def run(batch: Batch) -> Floats:
            feed = {"tests": inputs[batch.steps], "wanted": batch.wanted}
            try:
                mixture: Floats = self._session.run(None, feed)[0][:, outputs].transpose(1, 2, 0, 3)
                require(_is_sound(*mixture.swapaxes(0, 1)), "These are not distributions.")
            except Exception as error:
                raise InputError("This ONNX file is damaged: it gives no forecasts.") from error
            return mixture

        work = list(batches(animal[needed], wanted[needed], TESTS_PER_BATCH))
        found = on_all_cores(run, work)
        mixtures = np.empty((len(outputs), 3, place[-1] + 1, found[0].shape[-1]), np.float32)
        for batch, mixture in zip(work, found, strict=True):
            mixtures[:, :, place[batch.rows]] = mixture
        return mixtures


def _is_sound(weight: Floats, centre: Floats, scale: Floats) -> bool:
    """Whether these are mixtures of linear scores. A NaN fails every comparison."""
    whole = weight.min() >= 0 and abs(weight.sum() * weight.shape[-1] / weight.size - 1) < 0.01
    return bool(whole and np.abs(centre).max() < 100 and 0.01 < scale.min() <= scale.max() < 100)


class GruForecaster:
    """The networks' forecast, fitted to each herd unless `fit` is None."""

    name = "Herdlens forecaster"

    def __init__(self, onnx_file: bytes, fit: HerdFit | None = HerdFit()) -> None:  # noqa: B008
        self._networks, self._fit = CowNetworks(onnx_file, FORMAT), fit

    def predict(
        self, table: pd.DataFrame, wanted: Bools, horizons: list[Horizon]
    ) -> list[Distribution]:
        past = recent_pairs(table, wanted) if self._fit else wanted
        rows, outputs = np.flatnonzero(wanted | past), sorted({Horizon.NEXT, *horizons})
        mixtures = self._networks.mixtures(table, wanted | past, outputs)
        if self._fit:
            shifts = self._fit.shifts(table, rows, median_scores(*mixtures[0]), past[rows])
            mixtures[:, 1] += shifts[:, None]
        return [
            Distribution.from_logistics(*mixtures[outputs.index(horizon)][:, wanted[rows]])
            for horizon in horizons
        ]

    def trained_on(self, table: pd.DataFrame) -> Bools:
        return np.zeros(len(table), dtype=bool)


@cache
def shipped_forecaster() -> GruForecaster:
    return GruForecaster((MODELS / "scc-gru.onnx").read_bytes())
