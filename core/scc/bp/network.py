"""One tanh hidden layer and a linear output, over min-max scaled data.

A network's weights are one vector: each hidden unit's input weights and bias, then the output
weights, then the output bias.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import DTypeLike

from ...cores import row_blocks
from ...units import Floats

# Hidden activations computed at once. Any more would fall out of the CPU's cache.
CACHED_ACTIVATIONS = 100_000


def weight_count(inputs: int, hidden: int) -> int:
    return hidden * (inputs + 2) + 1


def with_bias(scaled: Floats, dtype: DTypeLike = np.float32) -> Floats:
    """(row, input) -> (input + 1, row), the layout that the functions here take."""
    return np.ascontiguousarray(np.vstack([scaled.T, np.ones(len(scaled))]), dtype=dtype)


def _layers(weights: Floats, signals: Floats) -> tuple[Floats, Floats, Floats]:
    hidden = (weights.shape[1] - 1) // (len(signals) + 1)
    weights = weights.astype(signals.dtype, copy=False)
    split = hidden * len(signals)
    activations = weights[:, :split].reshape(-1, len(signals)) @ signals
    np.tanh(activations, out=activations)
    return activations.reshape(len(weights), hidden, -1), weights[:, split:-1], weights[:, -1:]


def outputs(weights: Floats, signals: Floats) -> Floats:
    """(network, weight) -> (network, row)."""
    activations, output_weights, bias = _layers(weights, signals)
    return (output_weights[:, None] @ activations)[:, 0] + bias


def squared_errors(weights: Floats, signals: Floats, target: Floats) -> Floats:
    """Each network's mean squared error: the fitness that the searches minimise."""
    hidden = (weights.shape[1] - 1) // (len(signals) + 1)
    together = max(1, CACHED_ACTIVATIONS // (hidden * len(target)))
    errors = np.empty(len(weights))
    for block in row_blocks(len(weights), together):
        misses = outputs(weights[block], signals) - target
        errors[block] = np.vecdot(misses, misses)
    return errors / len(target)


def jacobian(weights: Floats, signals: Floats) -> Floats:
    """(weight, row): how one network's output changes with each weight."""
    (activations,), (output_weights,), _ = _layers(weights[None], signals)
    slopes = output_weights[:, None] * (1 - activations**2)
    first_layer = (slopes[:, None] * signals).reshape(-1, signals.shape[1])
    return np.vstack([first_layer, activations, signals[-1:]])


@dataclass(frozen=True)
class MinMax:
    """Maps the training range onto -1 to 1, and anything beyond it onto its ends."""

    lowest: Floats
    span: Floats

    @classmethod
    def of(cls, values: Floats) -> "MinMax":
        span = np.ptp(values, axis=0)
        return cls(np.min(values, axis=0), np.where(span > 0, span, 1.0))

    def scaled(self, values: Floats) -> Floats:
        return np.clip(2 * (values - self.lowest) / self.span - 1, -1, 1)

    def restored(self, scaled: Floats) -> Floats:
        return self.lowest + (np.clip(scaled, -1, 1) + 1) / 2 * self.span


@dataclass(frozen=True)
class Network:
    """A trained network, in the data's own units."""

    weights: Floats
    inputs: MinMax
    target: MinMax

    def predict(self, values: Floats) -> Floats:
        (scaled,) = outputs(self.weights[None], with_bias(self.inputs.scaled(values), float))
        return self.target.restored(scaled)
