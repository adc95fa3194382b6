"""Why the model gave a cow her code.

A fact is stated only if it is true of her own figures and if the model, without that figure,
would have been less sure of the code. A fuzzy rule's words promise neither.
"""

import numpy as np
import pandas as pd

from ..units import Floats, Ints
from .model import CodeModel, Stage, input_values, shown_values
from .rules import input_label, listed, rounded

# The figures that start each band after the first, and what is true within each band.
BANDS: dict[str, tuple[list[float], list[str]]] = {
    "scc": ([100, 200], ["SCC is low", "SCC is between 100,000 and 200,000", "SCC is high"]),
    "previous_scc": (
        [100, 200],
        ["her last count was low", "her last count was under 200,000", "her last count was high"],
    ),
    "yield_share": ([0.9, 1.1], ["yield is down", "", "yield is up"]),
    "dim": (
        [100, 200],
        ["she is early in lactation", "she is in mid lactation", "she is late in lactation"],
    ),
    "parity": (
        [2, 4],
        [
            "she is in her first lactation",
            "she is in her second or third lactation",
            "she is in her fourth lactation or later",
        ],
    ),
}
# A figure supports a code if knowing it raises the code's chance by this share of the chance.
LEAST_SUPPORT = 0.05
HEALTHY_SCC = 50.0
BETWEEN = " Code II is not the likeliest alone, but neither I nor III is likely enough."


def explain(entries: pd.DataFrame, model: CodeModel, chances: Floats) -> pd.Categorical:
    """For each entry, the end of a sentence that starts "From her records"."""
    levels = model.levels(chances)
    texts: list[str] = []
    which = np.zeros(len(entries), dtype=np.int64)
    for level, stage in enumerate([model.stages[0], model.stages[0], model.stages[-1]]):
        rows = np.flatnonzero(levels == level)
        if not len(rows):
            continue
        phrases = [_bands(stage, column)[1] for column in range(len(stage.inputs))]
        records = entries.reindex(columns=model.fields).iloc[rows]
        facts = pd.DataFrame(_facts(records, model, stage, level, chances[rows]))
        facts["remark"], remarks = _remarks(model, chances[rows], level)
        which[rows] = len(texts) + facts.groupby(list(facts), sort=False).ngroup().to_numpy()
        for *bands, remark in facts.drop_duplicates().to_numpy().tolist():
            said = [words[band] for words, band in zip(phrases, bands, strict=True) if band >= 0]
            texts.append(_sentence([fact for fact in said if fact], level) + remarks[remark])
    return pd.Categorical(texts).take(which)


def _sentence(facts: list[str], level: int) -> str:
    if facts:
        return f": {listed(facts)}."
    return " taken together: no one figure stands out." if level else "."


def _bands(stage: Stage, column: int) -> tuple[list[float], list[str]]:
    """A farm's own column is split at the mean of the records that the model learnt from."""
    name = stage.inputs[column]
    if name in BANDS:
        return BANDS[name]
    mean, label = rounded(stage.system.scale[0, column]), input_label(name)
    return [mean], [f"{label} is under {mean:,g}", f"{label} is {mean:,g} or more"]


def _facts(
    records: pd.DataFrame, model: CodeModel, stage: Stage, level: int, chances: Floats
) -> Ints:
    """(row, input): the band of each figure that speaks for the code `level`, or -1."""
    values, chance = input_values(records, stage.inputs), chances[:, level:].sum(axis=1)
    facts = np.full(values.shape, -1)
    for column, name in enumerate(stage.inputs):
        figures = shown_values(values[:, column], name).round(6)
        bands = np.digitize(figures, _bands(stage, column)[0])
        if not level:
            # A higher count never lowers the code, so a count that is not high supports I.
            supports = (name == "scc") & (bands < 2)
        else:
            without = model.probabilities(_without(records, name))[:, level:].sum(axis=1)
            supports = (chance - without > LEAST_SUPPORT * chance) & ((name != "scc") | (bands > 0))
        facts[:, column] = np.where(supports & ~np.isnan(figures), bands, -1)
    return facts


def _without(records: pd.DataFrame, name: str) -> pd.DataFrame:
    """The model needs a count, so hers gives way to a healthy one rather than to a blank."""
    field = "usual_milk" if name == "yield_share" else name
    return records.assign(**{field: HEALTHY_SCC if name == "scc" else np.nan})


def _remarks(model: CodeModel, chances: Floats, level: int) -> tuple[Ints, list[str]]:
    """Which sentence each row gets, where the code is not simply the likeliest one."""
    if level == 2 and model.ordinary_risk:
        which, times = pd.factorize((chances[:, 2] / model.ordinary_risk).round())
        return which, [
            f" That is {t:.0f} times the ordinary risk of a clinical case." for t in times
        ]
    outdone = (chances[:, level] < chances.max(axis=1)).astype(int)
    starts = f" Code III starts at a chance of {model.referral:.0%}, even if another is likelier."
    return outdone, ["", starts if level == 2 else BETWEEN]
