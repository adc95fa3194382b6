"""A trained BP network as a forecaster, and its model file."""

from dataclasses import asdict, dataclass
from functools import cache
from typing import Any, Self

import numpy as np
import pandas as pd

from ...assets import MODELS
from ...model_file import SMALLEST, numbers, read_model, write_model
from ...records.simulated import simulated_herd
from ...units import Bools, Floats, Ints, linear_score
from ..distribution import Distribution, Horizon
from .inputs import paper_inputs
from .network import MinMax, Network
from .residuals import ANY_SCORE, Residuals
from .seen import seen_rows


@dataclass(frozen=True)
class BpForecaster:
    name: str
    network: Network
    typical_inputs: dict[str, float]
    """The network's inputs in order, each with the value that stands in for a blank."""
    raw_target: bool
    residuals: list[Residuals]
    """One for each `Horizon`."""
    fingerprints: Ints
    curve: Floats

    def predicted_scores(self, inputs: pd.DataFrame) -> Floats:
        filled = inputs[list(self.typical_inputs)].fillna(self.typical_inputs)
        predicted = self.network.predict(filled.to_numpy())
        return linear_score(predicted) if self.raw_target else predicted

    def predict(
        self, table: pd.DataFrame, wanted: Bools, horizons: list[Horizon]
    ) -> list[Distribution]:
        scores = self.predicted_scores(paper_inputs(table)[wanted])
        return [self.residuals[horizon].around(scores) for horizon in horizons]

    def trained_on(self, table: pd.DataFrame) -> Bools:
        return seen_rows(table, self.fingerprints)

    def to_file(self) -> bytes:
        # As pairs, because a JSON object need not keep the inputs in order.
        return write_model(
            "scc", asdict(self) | {"typical_inputs": list(self.typical_inputs.items())}
        )

    @classmethod
    def from_file(cls, data: bytes) -> Self:
        return read_model(data, "scc", cls._build)

    @classmethod
    def _build(cls, saved: dict[str, Any]) -> Self:
        network, raw_target = saved["network"], bool(saved["raw_target"])
        inputs, target = (
            MinMax(numbers(network[side]["lowest"]), numbers(network[side]["span"], SMALLEST))
            for side in ("inputs", "target")
        )
        ends = target.restored(np.array([-1, 1]))
        numbers(linear_score(numbers(ends, SMALLEST)) if raw_target else ends, *ANY_SCORE)
        model = cls(
            name=str(saved["name"]),
            network=Network(numbers(network["weights"]), inputs, target),
            typical_inputs={name: float(numbers(usual)) for name, usual in saved["typical_inputs"]},
            raw_target=raw_target,
            residuals=list(map(Residuals.from_saved, saved["residuals"])),
            fingerprints=np.array(saved["fingerprints"], dtype=np.int64),
            curve=numbers(saved["curve"]),
        )
        trial = simulated_herd(cows=3, tests=3)
        model.predict(trial, np.ones(len(trial), dtype=bool), list(Horizon))
        return model


@cache
def shipped_tbeso_bp() -> BpForecaster:
    return BpForecaster.from_file((MODELS / "scc-tbeso-bp.json").read_bytes())
