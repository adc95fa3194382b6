"""The three ways to fit an ANFIS: gradient descent, particle swarm and a genetic algorithm."""

from dataclasses import replace

import numpy as np

from ..progress import Progress, silent
from ..search.genetic import Genetic
from ..search.interface import Bounds, Search
from ..search.swarm import ParticleSwarm
from ..units import Floats, Ints
from .anfis import Anfis, Signals

SEARCHES: dict[str, Search] = {"pso": ParticleSwarm(30, 100), "ga": Genetic(25, 100)}
TRAINERS = ["gd", *SEARCHES]
LEARNING_RATE = 0.1
SEARCH_RADIUS = 0.7


def wanted(labels: Ints, classes: int, weights: Floats | None = None) -> Floats:
    """(class, row): each row's share of the loss, under its label."""
    table = np.eye(classes)[:, labels] * (1 if weights is None else weights)
    return (table / table.sum()).astype(np.float32)


def descend(
    start: Anfis,
    signals: Signals,
    targets: Floats,
    epochs: int,
    stiffness: float,
    fixed_inputs: tuple[int, ...] = (),
    progress: Progress = silent,
) -> Anfis:
    """Full-batch Adam.

    `stiffness` pulls memberships towards where they started and rules towards each other, which
    keeps a rule that few cows fire from running wild. `fixed_inputs` keep their memberships.
    """
    movable = np.ones_like(start.premises)
    movable[:3, list(fixed_inputs)] = 0
    mask = np.concatenate([movable.ravel(), np.ones(start.consequents.size)])
    # A rule's consequent is a fit shared by all, plus an effect for each membership that it asks
    # for, plus an offset of its own. The fewer cows a part rests on, the stiffer it is.
    parts = np.column_stack([np.ones(len(start.rules)), start.uses])
    part_stiffness = stiffness * np.append(0, np.ones(start.uses.shape[1]))
    offsets, effects = np.zeros(len(mask)), np.zeros((*start.consequents.shape[:2], parts.shape[1]))
    for_offsets, for_effects, system = _Adam(), _Adam(), start
    for epoch in range(epochs):
        slope, rate = system.gradient(signals, targets), LEARNING_RATE * (1 - epoch / epochs)
        by_rule = slope[start.premises.size :].reshape(start.consequents.shape)
        offsets -= rate * for_offsets.step(mask * slope + stiffness * offsets)
        effects -= rate * for_effects.step(by_rule @ parts + part_stiffness * effects)
        system = start.with_parameters(start.parameters + offsets)
        system = replace(system, consequents=system.consequents + effects @ parts.T)
        progress((epoch + 1) / epochs, "Descending")
    return system


class _Adam:
    def __init__(self) -> None:
        self._steps, self._mean, self._square = 0, np.zeros(1), np.zeros(1)

    def step(self, slope: Floats) -> Floats:
        self._steps += 1
        self._mean = 0.9 * self._mean + 0.1 * slope
        self._square = 0.999 * self._square + 0.001 * slope**2
        size = np.sqrt(self._square / (1 - 0.999**self._steps))
        return self._mean / (1 - 0.9**self._steps) / (size + 1e-8)


def search(
    start: Anfis,
    signals: Signals,
    targets: Floats,
    method: str,
    seed: int,
    progress: Progress = silent,
) -> Anfis:
    """Search around a linear fit that all rules share: from noise, so many weights never settle."""
    indicator = (targets > 0) - 1 / len(targets)
    linear = np.linalg.lstsq(signals.values.T, indicator.T, rcond=None)[0].T
    # Near equal chances, a softmax needs this many units of score for one of probability.
    shared = 2 * len(targets) * linear[..., None] * np.ones(len(start.rules))
    centre = replace(start, consequents=shared).parameters

    def cross_entropy(parameters: Floats) -> float:
        system = start.with_parameters(parameters)
        return -float(np.vdot(targets, np.log(system.chances(signals, system.strengths(signals)))))

    found = SEARCHES[method].minimise(
        lambda candidates: np.array([cross_entropy(candidate) for candidate in candidates]),
        Bounds(centre - SEARCH_RADIUS, centre + SEARCH_RADIUS),
        seed,
        progress,
    )
    return start.with_parameters(min(found.best, centre, key=cross_entropy))
