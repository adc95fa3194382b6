"""A first-order Takagi-Sugeno fuzzy system with one output per class and a softmax."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any, Self

import numpy as np

from ..cores import row_blocks
from ..model_file import numbers, require
from ..units import Floats, Ints
from .memberships import SHAPES

FIRST_STEEPNESS = 2.0
MOST_RULES, MOST_INPUTS = 1024, 32
# A width or a steepness beyond these would overflow.
LOGARITHMS = (-25, 60)
# Rule strengths computed at once. Any more would fall out of the CPU's cache.
CACHED_STRENGTHS = 131_072


def softmax(scores: Floats) -> Floats:
    """Over the first axis."""
    shifted = scores - scores.max(axis=0)
    # Smaller shares would be denormal numbers, which processors handle very slowly.
    np.exp(np.maximum(shifted, -50, out=shifted), out=shifted)
    shifted /= shifted.sum(axis=0)
    return shifted


@dataclass(frozen=True)
class Signals:
    """Standardised inputs, as (input, row), followed by a row of ones for the bias."""

    values: Floats
    """A blank is 0, the training mean, so that it adds nothing to a consequent."""
    blank: np.ndarray


@dataclass(frozen=True)
class Anfis:
    shape: str
    scale: Floats
    """([mean, spread, lowest, highest], input) of the training rows."""
    rules: Ints
    """(rule, input): the membership that each rule asks of each input."""
    premises: Floats
    """([centre, log half-width, log steepness, log degree of a blank], input, membership)."""
    consequents: Floats
    """(class, input then bias, rule)."""

    @classmethod
    def untrained(
        cls, rows: Floats, classes: int, centres: Floats, widths: Floats, shape: str, grid: bool
    ) -> Self:
        """With memberships given as (input, membership), in the units of `rows`.

        A `grid` has a rule for every combination of them; otherwise rule i takes each input's i-th.
        """
        inputs, memberships = centres.shape
        mean, spread = np.nanmean(rows, axis=0), np.nanstd(rows, axis=0)
        spread = np.where(spread > 0, spread, 1)
        scale = np.array([mean, spread, np.nanmin(rows, axis=0), np.nanmax(rows, axis=0)])
        centre, width = (centres - mean[:, None]) / spread[:, None], widths / spread[:, None]
        steepness = np.full_like(centre, FIRST_STEEPNESS)
        at_mean = SHAPES[shape].log_degree(-centre / width, steepness)
        premises = np.array([centre, np.log(width), np.log(steepness), at_mean])
        own = [[membership] * inputs for membership in range(memberships)]
        rules = np.array([*product(range(memberships), repeat=inputs)] if grid else own)
        return cls(shape, scale, rules, premises, np.zeros((classes, inputs + 1, len(rules))))

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> Self:
        # An input may be any column of a farm's file, even a 15-digit tag.
        scale = mean, spread, lowest, highest = numbers(saved["scale"], -1e16, 1e16)
        ends = numbers(
            (np.array([lowest, highest]) - mean) / numbers(spread, 1e-30, 1e16), -1e6, 1e6
        )
        premises = numbers(saved["premises"], -1e6, 1e6)
        numbers(premises[1:3], *LOGARITHMS)
        rules = numbers(saved["rules"], 0, premises.shape[2] - 1).astype(int)
        require((ends[0] <= ends[1]).all(), "A range is upside down.")
        require(max(len(rules), premises.shape[2]) <= MOST_RULES, "There are too many rules.")
        require(len(mean) <= MOST_INPUTS, "There are too many inputs.")
        return cls(saved["shape"], scale, rules, premises, numbers(saved["consequents"]))

    @property
    def parameters(self) -> Floats:
        return np.concatenate([self.premises.ravel(), self.consequents.ravel()])

    def with_parameters(self, parameters: Floats) -> Self:
        premises, consequents = parameters[: self.premises.size], parameters[self.premises.size :]
        return replace(
            self,
            premises=premises.reshape(self.premises.shape),
            consequents=consequents.reshape(self.consequents.shape),
        )

    def signals(self, rows: Floats) -> Signals:
        """Values beyond the training range are held at its ends."""
        mean, spread, lowest, highest = self.scale.astype(np.float32)[..., None]
        values = np.ones((len(mean) + 1, len(rows)), dtype=np.float32)
        values[:-1] = (
            np.clip(rows.T.astype(np.float32, order="C"), lowest, highest) - mean
        ) / spread
        blank = np.isnan(values)
        values[blank] = 0
        return Signals(values, blank[:-1, None])

    def log_degrees(self, signals: Signals) -> Floats:
        """(input, membership, row)."""
        t, _, b = self._distances(signals)
        degrees = SHAPES[self.shape].log_degree(t, b)
        np.copyto(degrees, self.premises[3, ..., None].astype(np.float32), where=signals.blank)
        return degrees

    def strengths(self, signals: Signals) -> Floats:
        """(rule, row): the product of each rule's memberships, normalised over the rules."""
        return softmax(self.uses @ self.log_degrees(signals).reshape(self.uses.shape[1], -1))

    def chances(self, signals: Signals, strengths: Floats) -> Floats:
        """(class, row)."""
        blended = self._flat_consequents @ strengths
        by_class = blended.reshape(len(self.consequents), *signals.values.shape)
        return softmax(np.einsum("cin,in->cn", by_class, signals.values))

    def blocks(self, rows: Floats) -> Iterator[Signals]:
        step = max(64, CACHED_STRENGTHS // max(len(self.rules), 32))
        return (self.signals(rows[block]) for block in row_blocks(len(rows), step))

    def predict_proba(self, rows: Floats) -> Floats:
        """(row, input), with NaN for unknown -> (row, class)."""
        return np.hstack([self.chances(b, self.strengths(b)) for b in self.blocks(rows)]).T

    def chances_along(self, signals: Signals, column: int, values: Floats) -> Floats:
        """(class, value, row): as if one input took each of `values`, in little over one pass.

        A rule's strength is a product and its output a sum, so the other inputs' part is shared.
        """
        varied = self.signals(np.repeat(values[:, None], len(self.scale[0]), axis=1))
        own_strength = softmax(self.log_degrees(varied)[column])[self.rules[:, column]].T
        degrees, others = self.log_degrees(signals), signals.values.copy()
        degrees[column] = others[column] = 0
        strengths = softmax(self.uses @ degrees.reshape(self.uses.shape[1], -1))
        consequents = self.consequents.astype(np.float32)
        own_output = consequents[:, None, column] * varied.values[column, :, None]
        scores = own_strength @ (consequents.transpose(0, 2, 1) @ others * strengths)
        scores += (own_strength * own_output) @ strengths
        return softmax(scores / (own_strength @ strengths))

    def gradient(self, signals: Signals, wanted: Floats) -> Floats:
        """Of the cross-entropy by `parameters`. `wanted` is (class, row): each label's weight."""
        strengths = self.strengths(signals)
        by_output = self.chances(signals, strengths) * wanted.sum(axis=0) - wanted
        by_blend = (by_output[:, None] * signals.values).reshape(-1, wanted.shape[1])
        by_rule = self._flat_consequents.T @ by_blend
        by_rule = strengths * (by_rule - (strengths * by_rule).sum(axis=0))
        t, width, b = self._distances(signals)
        by_degree = (self.uses.T @ by_rule).reshape(t.shape)
        by_known = by_degree * ~signals.blank
        by_t, by_b = (by_known * slope for slope in SHAPES[self.shape].slopes(t, b))
        by_premise = [
            part.sum(axis=-1) for part in (-by_t / width, -by_t * t, by_b, by_degree - by_known)
        ]
        return np.concatenate([np.ravel(by_premise), (by_blend @ strengths.T).ravel()])

    def _distances(self, signals: Signals) -> tuple[Floats, Floats, Floats]:
        centre, log_width, log_steepness, _ = self.premises.astype(np.float32)[..., None]
        width = np.exp(log_width)
        return (signals.values[:-1, None] - centre) / width, width, np.exp(log_steepness)

    @cached_property
    def uses(self) -> Floats:
        """(rule, input x membership): 1 where the rule asks for that membership."""
        return np.eye(self.premises.shape[2], dtype=np.float32)[self.rules].reshape(
            len(self.rules), -1
        )

    @cached_property
    def _flat_consequents(self) -> Floats:
        return self.consequents.reshape(-1, len(self.rules)).astype(np.float32)
