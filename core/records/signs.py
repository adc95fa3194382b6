"""Clinical signs and paddle tests, as files record them."""

import re

import numpy as np

from ..units import Floats
from .cells import Column
from .choices import Choices
from .table import Table
from .vocabulary import ANSWERS, plain

SIGNS = ["abnormal_milk", "swollen_udder", "sick_cow", "vet_treated"]
OBSERVED = [*SIGNS, "cmt"]


def read_signs(table: Table, choices: Choices) -> dict[str, Floats]:
    """Each of `OBSERVED` that the table has: 1 is present, 0 absent and NaN unknown."""
    columns: dict[str, Column | None] = {name: table.column(name) for name in OBSERVED}
    return {name: column.map(_observation) for name, column in columns.items() if column}


def answer_in(text: str) -> str:
    """A cell as `ANSWERS` lists it."""
    return re.sub(r"[.,]0+$|\.$", "", plain(text))


def _observation(text: str) -> float:
    if answer_in(text) in ANSWERS["yes"] | ANSWERS["positive"]:
        return 1
    return 0 if answer_in(text) in ANSWERS["no"] | ANSWERS["negative"] else np.nan
