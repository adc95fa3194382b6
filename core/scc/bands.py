"""Traffic lights for a cow's SCC, in thousands of cells/mL."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..units import Floats


class Band(StrEnum):
    GREEN = "green"
    AMBER = "amber"
    RED = "red"
    UNSAMPLED = "unsampled"


@dataclass(frozen=True)
class Bands:
    """Where amber and red start. First-lactation animals may have limits of their own.

    >>> Bands().of([99, 100, 200, float("nan")], parity=2).tolist()
    ['green', 'amber', 'red', 'unsampled']
    """

    amber: float = 100
    """The lowest amber count, in thousands of cells/mL."""
    red: float = 200
    """The lowest red count. "High" means red."""
    heifers: tuple[float, float] | None = None
    """Amber and red in a first lactation, if they differ."""
    over: bool = False
    """Whether a count exactly on a limit still belongs to the band below."""

    def __post_init__(self) -> None:
        for amber, red in ((self.amber, self.red), self.heifers or (self.amber, self.red)):
            if not 0 < amber < red <= 5000:
                raise InputError(
                    "Amber must start below red, and both between 1 and 5,000 thousand cells/mL."
                )

    def limits(self, parity: ArrayLike) -> tuple[Floats, Floats]:
        """Each animal's lowest amber count and lowest red count."""
        heifer = np.asarray(parity) == 1
        amber, red = self.heifers or (self.amber, self.red)
        step = 1e-6 * self.over
        return np.where(heifer, amber, self.amber) + step, np.where(heifer, red, self.red) + step

    def red_from(self, parity: ArrayLike) -> Floats:
        return self.limits(parity)[1]

    def of(self, scc: ArrayLike, parity: ArrayLike) -> np.ndarray:
        counts = np.asarray(scc, dtype=float)
        amber, red = self.limits(parity)
        level = np.select([counts >= red, counts >= amber, counts > 0], [2, 1, 0], 3)
        return np.array([band.value for band in Band], dtype=object)[level]


PRESETS = {"standard": Bands(), "early-warning": Bands(50, 100, over=True)}
