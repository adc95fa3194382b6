"""A fuzzy system's rules: where they are centred, how much they weigh and what they say."""

import numpy as np
import pandas as pd

from ..units import Floats
from .anfis import softmax
from .model import Stage, input_values, shown_values


def rounded(value: float) -> float:
    """To three significant figures."""
    return float(f"{value:.3g}")


def rule_centres(stage: Stage) -> pd.DataFrame:
    """(rule, input): the centre of the membership that it asks for, in the record's own unit."""
    mean, spread = stage.system.scale[:2]
    centres = mean + spread * _scaled_centres(stage)
    return pd.DataFrame({n: shown_values(centres[:, i], n) for i, n in enumerate(stage.inputs)})


def firing_rules(stage: Stage, entry: pd.DataFrame) -> tuple[pd.DataFrame, Floats]:
    """`rule_centres` for the inputs that are known of one cow, and each rule's weight for her."""
    values = input_values(entry, stage.inputs)
    strengths = stage.system.strengths(stage.system.signals(values))[:, 0]
    return rule_centres(stage).loc[:, ~np.isnan(values[0])], strengths


def rule_chances(stage: Stage) -> Floats:
    """(class, rule): what each rule's consequent gives at the centre of its memberships."""
    centres = _scaled_centres(stage)
    with_constant = np.column_stack([centres, np.ones(len(centres))])
    return softmax(np.einsum("cir,ri->cr", stage.system.consequents, with_constant))


def _scaled_centres(stage: Stage) -> Floats:
    return stage.system.premises[0][np.arange(len(stage.inputs)), stage.system.rules]
