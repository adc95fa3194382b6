"""Fuzzy systems over a cow's record, giving the three codes' probabilities."""

from dataclasses import asdict, dataclass
from functools import cache
from typing import Any, Self

import numpy as np
import pandas as pd

from ..assets import MODELS
from ..model_file import SMALLEST, numbers, read_model, require, write_model
from ..records.fields import COUNTS
from ..units import Floats, Ints, linear_score, scc_from_score
from .anfis import Anfis

CODES = ["I", "II", "III"]
# Linear scores from 12,500 to 12.8 million cells/mL.
SCC_LADDER = np.arange(0.0, 11.0)


def input_values(entries: pd.DataFrame, inputs: list[str]) -> Floats:
    """(row, input) on the scale that the systems work in. An absent column is unknown."""
    known = entries.reindex(columns=[*dict.fromkeys([*inputs, "milk", "usual_milk"])]).astype(float)
    known["yield_share"] = known["milk"] / known["usual_milk"]
    return np.column_stack([linear_score(known[n]) if n in COUNTS else known[n] for n in inputs])


def shown_values(values: Floats, name: str) -> Floats:
    """One input, back in the record's own unit."""
    return scc_from_score(values) if name in COUNTS else values


@dataclass(frozen=True)
class Stage:
    """One fuzzy system, whose classes are in order of severity."""

    inputs: list[str]
    system: Anfis

    def at_least(self, entries: pd.DataFrame) -> Floats:
        """(row, class from the second on): the chance of that class or a worse one.

        It never falls as SCC rises. A fuzzy system promises no such thing, so each row is scored
        along `SCC_LADDER`, the results are sorted, and her own count is read off between rungs.
        """
        values = input_values(entries, self.inputs)
        if "scc" not in self.inputs:
            return _tails(self.system.predict_proba(values).T).T
        column = self.inputs.index("scc")
        blocks = self.system.blocks(values)
        ladders = [_tails(self.system.chances_along(b, column, SCC_LADDER)) for b in blocks]
        rising = np.concatenate(ladders, axis=2)
        dips = (rising[:, 1:] < rising[:, :-1]).any(axis=(0, 1))
        rising[..., dips] = np.sort(rising[..., dips], axis=1)
        rung = np.interp(values[:, column], SCC_LADDER, np.arange(len(SCC_LADDER)))
        lower = np.nan_to_num(rung).astype(int).clip(max=len(SCC_LADDER) - 2)
        below, above = (rising[:, at, np.arange(len(values))] for at in (lower, lower + 1))
        return (below + (rung - lower) * (above - below)).T


def _tails(chances: Floats) -> Floats:
    """Along the first axis, from the second class on: the chance of it or of a worse one."""
    return np.array([chances[worse:].sum(axis=0) for worse in range(1, len(chances))])


@dataclass(frozen=True)
class CodeModel:
    """One stage for all three codes, or two: "inflamed or not", then "clinical or not"."""

    name: str
    stages: list[Stage]
    referral: float = 0.5
    """Code III starts at this `p_III`."""
    ordinary_risk: float | None = None
    """`p_III` for a cow of which nothing is known, if the probabilities are on that scale."""

    @property
    def fields(self) -> list[str]:
        """The fields of a record that the model reads."""
        inputs = [name for stage in self.stages for name in stage.inputs]
        needs = (["milk", "usual_milk"] if name == "yield_share" else [name] for name in inputs)
        return list(dict.fromkeys(field for fields in needs for field in fields))

    @property
    def required(self) -> list[str]:
        """The one field that a file cannot do without, if the model reads it."""
        return [field for field in self.fields if field == "scc"]

    def probabilities(self, entries: pd.DataFrame) -> Floats:
        """(row, code). NaN only where the model reads SCC and the row has none."""
        not_healthy, clinical = (
            np.hstack([s.at_least(entries) for s in self.stages]).astype(float).T
        )
        if len(self.stages) == 2:
            not_healthy = clinical + (1 - clinical) * not_healthy
        return np.column_stack([1 - not_healthy, not_healthy - clinical, clinical]).clip(0, 1)

    def levels(self, probabilities: Floats) -> Ints:
        """The model's own code for each row, as 0, 1 or 2."""
        return np.where(probabilities[:, 2] >= self.referral, 2, probabilities[:, 0] <= 0.5)

    def to_file(self) -> bytes:
        return write_model("mastitis", asdict(self))

    @classmethod
    def from_file(cls, data: bytes) -> Self:
        return read_model(data, "mastitis", cls._build)

    @classmethod
    def _build(cls, saved: dict[str, Any]) -> Self:
        stages = [
            Stage(list(map(str, s["inputs"])), Anfis.from_saved(s["system"]))
            for s in saved["stages"]
        ]
        referral, risk = float(numbers(saved["referral"], SMALLEST, 1)), saved["ordinary_risk"]
        ordinary_risk = None if risk is None else float(numbers(risk, 1e-6, 1))
        model = cls(str(saved["name"]), stages, referral, ordinary_risk)
        trial = model.probabilities(pd.DataFrame({"scc": [100.0]}))
        require(np.isfinite(trial).all(), "The model gives no probabilities.")
        return model


@cache
def shipped_code_model() -> CodeModel:
    return CodeModel.from_file((MODELS / "mastitis.json").read_bytes())
