"""Inputs that are read as a file's cells are, and that say so when they cannot be.

Streamlit's own number input turns an emptied box into its minimum, so these are text.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
import streamlit as st

from core.records.text.cells import Column
from core.records.text.numbers import read_numbers

from .text import inert
from .visit import lasting

T = TypeVar("T")


@dataclass
class Fields:
    """Each input starts on a value, and gives that very value back until it is changed."""

    key: str
    problems: list[str] = field(default_factory=list)
    """What is wrong with the inputs that have been drawn."""

    def number(
        self,
        label: str,
        name: str,
        value: float | None,
        limits: tuple[float, float],
        *,
        blank: str | None = None,
        whole: bool = False,
        per: float = 1,
        **options: Any,  # noqa: ANN401
    ) -> float | None:
        """`blank` is what an empty box means, if it may be empty. The box shows `value * per`."""
        shown = "" if value is None else f"{value * per:.6g}"
        text = self.text(label, name, shown, placeholder=blank, **options)
        if text == shown:
            return value
        lowest, highest = limits
        # 2,400 is a count in the thousands, and 1,250 is a price with a decimal comma.
        (number,) = read_numbers(Column.of([text]), grouping=".," if whole or lowest >= 1 else "")
        if not text and blank:
            return None
        if np.isnan(number) or not lowest <= number <= highest or (whole and number % 1):
            kind = "a whole number" if whole else "a number"
            self.refuse(f"Type {kind} from {lowest:,g} to {highest:,.10g}.")
            return value
        return int(number) if whole else float(number) / per

    def text(self, label: str, name: str, value: str = "", **options: Any) -> str:  # noqa: ANN401
        return st.text_input(label, value, **options, **lasting(f"{self.key}/{name}")).strip()

    def choice(
        self,
        label: str,
        name: str,
        value: T,
        words: Mapping[T, str],
        **options: Any,  # noqa: ANN401
    ) -> T:
        key, index = lasting(f"{self.key}/{name}"), list(words).index(value)
        return st.radio(label, list(words), index, words.__getitem__, **options, **key)

    def refuse(self, problem: object) -> None:
        self.problems.append(str(problem))
        st.error(inert(problem), icon=":material/error:")
