"""A fuzzy system's rules, in words."""

import numpy as np
import pandas as pd

from ..records.fields import LABELS
from ..units import Floats, Ints
from .anfis import softmax
from .model import Stage, input_values, shown_values


def listed(parts: list[str]) -> str:
    """
    >>> listed(["a", "b", "c"]), listed(["a"])
    ('a, b and c', 'a')
    """
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def rounded(value: float) -> float:
    """To three significant figures."""
    return float(f"{value:.3g}")


def input_label(name: str) -> str:
    return LABELS.get(name, "Share of usual yield" if name == "yield_share" else name)


def centres(stage: Stage, column: int) -> Floats:
    """One input's membership centres, in the record's own unit."""
    mean, spread = stage.system.scale[:2, column]
    return shown_values(mean + spread * stage.system.premises[0, column], stage.inputs[column])


def phrases(stage: Stage, column: int) -> list[str]:
    """Where each of one input's memberships is centred. Training can put "low" anywhere."""
    label = input_label(stage.inputs[column])
    return [f"{label} near {rounded(place):,g}" for place in centres(stage, column)]


def rule_texts(stage: Stage, rules: Ints, known: np.ndarray) -> np.ndarray:
    """Each row's rule, leaving out the conditions on inputs that are not `known` (row, input)."""
    words = [phrases(stage, column) for column in range(len(stage.inputs))]
    which, distinct = pd.factorize((rules << len(words)) + known @ (1 << np.arange(len(words))))
    texts = []
    for key in distinct.tolist():
        asked = stage.system.rules[key >> len(words)]
        said = [words[i][membership] for i, membership in enumerate(asked) if key >> i & 1]
        texts.append(listed(said))
    return np.array(texts, dtype=object)[which]


def firing_rules(stage: Stage, entry: pd.DataFrame) -> pd.Series:
    """One cow's rules and their share of the decision, strongest first."""
    values = input_values(entry, stage.inputs)
    strengths = stage.system.strengths(stage.system.signals(values))[:, 0]
    known = np.broadcast_to(~np.isnan(values), stage.system.rules.shape)
    texts = rule_texts(stage, np.arange(len(strengths)), known)
    return pd.Series(strengths).groupby(texts).sum().sort_values(ascending=False)


def rule_table(stage: Stage, classes: list[str]) -> pd.DataFrame:
    """Every rule, and the chances that its consequent gives at the centre of its memberships."""
    system = stage.system
    centre = system.premises[0][np.arange(len(stage.inputs)), system.rules]
    scores = np.einsum(
        "cir,ri->cr", system.consequents, np.column_stack([centre, np.ones(len(centre))])
    )
    texts = rule_texts(stage, np.arange(len(centre)), np.ones(centre.shape, dtype=bool))
    return pd.DataFrame({"If": texts} | dict(zip(classes, softmax(scores), strict=True)))
