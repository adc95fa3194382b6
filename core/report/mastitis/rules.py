"""A fuzzy system's rules. Each is named by its centres, since training can put "low" anywhere."""

import pandas as pd

from ...mastitis.model import Stage
from ...mastitis.rules import firing_rules, rounded, rule_centres, rule_chances
from .names import input_label, listed


def strongest_rules(stage: Stage, entry: pd.DataFrame) -> pd.Series:
    """One cow's rules and their share of the decision. Those that read alike are added up."""
    centres, strengths = firing_rules(stage, entry)
    shares = pd.Series(strengths, _conditions(centres))
    return shares.groupby(level=0).sum().sort_values(ascending=False)


def rule_table(stage: Stage, classes: list[str]) -> pd.DataFrame:
    """Every rule, and its chance of each class."""
    chances = dict(zip(classes, rule_chances(stage), strict=True))
    return pd.DataFrame({"If": _conditions(rule_centres(stage))} | chances)


def _conditions(centres: pd.DataFrame) -> list[str]:
    labels = [input_label(name) for name in centres]
    return [
        listed([f"{label} near {rounded(at):,g}" for label, at in zip(labels, rule, strict=True)])
        for rule in centres.to_numpy().tolist()
    ]
