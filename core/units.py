"""Cell counts (thousands of cells/mL), their linear score, and figures in words."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Bools = NDArray[np.bool_]

KG_PER_POUND = 0.45359237


def linear_score(scc: ArrayLike) -> Floats:
    """The DHI linear score, log2(SCC / 100) + 3: each point is a doubling.

    >>> linear_score([50, 100, 200]).tolist()
    [2.0, 3.0, 4.0]
    """
    return np.log2(np.asarray(scc, dtype=float) / 100) + 3


def scc_from_score(score: ArrayLike) -> Floats:
    """The inverse of `linear_score`."""
    return 100 * np.exp2(np.asarray(score, dtype=float) - 3)


def rounded_cells(scc: float) -> str:
    """No count is known more closely than this.

    >>> rounded_cells(196.6), rounded_cells(4222.43), rounded_cells(45_000)
    ('197,000', '4.2 million', '45 million')
    """
    return f"{round(scc):,},000" if scc < 999.5 else f"{round(scc / 1000, 1):g} million"


def cells(scc: float) -> str:
    """
    >>> cells(200)
    '200,000 cells/mL'
    """
    return f"{rounded_cells(scc)} cells/mL"


def whole_days_after(days: Any) -> Any:  # noqa: ANN401
    """From the day of a dose to the first whole day that is so many days after it.

    >>> whole_days_after(4), whole_days_after(0)
    (5, 0)
    """
    return days + (days > 0)


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "cow"), counted(4000, "cow")
    ('1 cow', '4,000 cows')
    """
    return f"{number:,} {noun}{'s' * int(number != 1)}"


def percent(chance: float) -> str:
    """A probability that never rounds to a certainty.

    >>> percent(0.001), percent(0.256), percent(0.999)
    ('under 1%', '26%', 'over 99%')
    """
    return "under 1%" if chance < 0.005 else "over 99%" if chance >= 0.995 else f"{chance:.0%}"
