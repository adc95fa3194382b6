"""Why the model gave a cow her code.

A fact counts only if it is true of her own figures and if the model, without that figure,
would have been less sure of the code. A fuzzy rule promises neither.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..units import Floats, Ints
from .model import CodeModel, Stage, input_values, shown_values
from .rules import rounded

# The figures that start each band after the first.
BANDS: dict[str, tuple[float, ...]] = {
    "scc": (100, 200),
    "previous_scc": (100, 200),
    "yield_share": (0.9, 1.1),
    "dim": (100, 200),
    "parity": (2, 4),
}
# A healthy count or her usual yield is no ground for code II or III, whatever the model does.
ORDINARY_BAND = {"scc": 0, "yield_share": 1}
# A figure supports a code if knowing it raises the code's chance by this share of the chance.
LEAST_SUPPORT = 0.05
HEALTHY_SCC = 50.0


@dataclass(frozen=True)
class Fact:
    """One of her figures has reached `band` of the `limits`."""

    input: str
    band: int
    limits: tuple[float, ...]


@dataclass(frozen=True)
class Grounds:
    level: int
    """The model's own code, as 0, 1 or 2."""
    facts: tuple[Fact, ...]
    another_is_likelier: bool
    times_ordinary_risk: int | None
    """Only for code III, from a model that knows the ordinary risk."""


def grounds_for(entries: pd.DataFrame, model: CodeModel, chances: Floats) -> pd.Categorical:
    """Each entry's `Grounds`."""
    levels = model.levels(chances)
    distinct: list[Grounds] = []
    which = np.zeros(len(entries), dtype=np.int64)
    for level, stage in enumerate([model.stages[0], model.stages[0], model.stages[-1]]):
        rows = np.flatnonzero(levels == level)
        if not len(rows):
            continue
        limits = [_limits(stage, column) for column in range(len(stage.inputs))]
        records = entries.reindex(columns=model.fields).iloc[rows]
        risk = model.ordinary_risk if level == 2 else None
        cases = pd.DataFrame(_facts(records, model, stage, level, chances[rows])).assign(
            outdone=(chances[rows, level] < chances[rows].max(axis=1)).astype(int),
            times=(chances[rows, 2] / risk).round().astype(int) if risk else 0,
        )
        which[rows] = len(distinct) + cases.groupby(list(cases), sort=False).ngroup().to_numpy()
        for *bands, outdone, times in cases.drop_duplicates().to_numpy().tolist():
            facts = tuple(f for f in map(Fact, stage.inputs, bands, limits) if f.band >= 0)
            distinct.append(Grounds(level, facts, bool(outdone), times if risk else None))
    return pd.Categorical.from_codes(which, pd.Index(distinct, dtype=object))


def _limits(stage: Stage, column: int) -> tuple[float, ...]:
    """A farm's own column is split at the mean of the records that the model learnt from."""
    return BANDS.get(stage.inputs[column], (rounded(stage.system.scale[0, column]),))


def _facts(
    records: pd.DataFrame, model: CodeModel, stage: Stage, level: int, chances: Floats
) -> Ints:
    """(row, input): the band of each figure that speaks for the code `level`, or -1."""
    values, chance = input_values(records, stage.inputs), chances[:, level:].sum(axis=1)
    facts = np.full(values.shape, -1)
    for column, name in enumerate(stage.inputs):
        figures = shown_values(values[:, column], name).round(6)
        bands = np.digitize(figures, _limits(stage, column))
        if not level:
            # A higher count never lowers the code, so a count that is not high supports I.
            supports = (name == "scc") & (bands < 2)
        else:
            without = model.probabilities(_without(records, name))[:, level:].sum(axis=1)
            unusual = bands != ORDINARY_BAND.get(name, -1)
            supports = (chance - without > LEAST_SUPPORT * chance) & unusual
        facts[:, column] = np.where(supports & ~np.isnan(figures), bands, -1)
    return facts


def _without(records: pd.DataFrame, name: str) -> pd.DataFrame:
    """The model needs a count, so her count gives way to a healthy one rather than to a blank."""
    field = "usual_milk" if name == "yield_share" else name
    return records.assign(**{field: HEALTHY_SCC if name == "scc" else np.nan})
