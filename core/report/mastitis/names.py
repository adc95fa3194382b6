"""What the codes, the inputs and the measures are called."""

from collections.abc import Sequence
from dataclasses import asdict

from ...mastitis.metrics import Metrics
from ...records.fields import LABELS

MEANINGS = {"I": "healthy", "II": "suspected or subclinical", "III": "clinical or needs the vet"}


def listed(parts: Sequence[str]) -> str:
    """
    >>> listed(["a", "b", "c"]), listed(["a"])
    ('a, b and c', 'a')
    """
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def input_label(name: str) -> str:
    """A farm's own column goes by its header."""
    return LABELS.get(name, "Share of usual yield" if name == "yield_share" else name)


def named_metrics(metrics: Metrics) -> dict[str, float]:
    return {name.replace("_", " ").capitalize(): value for name, value in asdict(metrics).items()}
