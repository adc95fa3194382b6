"""A sheet as columns of text. Farm files repeat their values, so each is parsed only once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike

from ...units import Bools, Ints

_NO_VALUE = {
    "",
    "-",
    "--",
    "---",
    "–",
    "—",
    ".",
    "?",
    "*",
    "na",
    "n/a",
    "#n/a",
    "n.a.",
    "nan",
    "nd",
}
_NO_VALUE |= {"null", "none", "nat", "<na>", "missing", "unknown"}


def is_blank(text: str) -> bool:
    """Whether a cell is empty, or says that it is."""
    return text.lower() in _NO_VALUE


@dataclass(frozen=True)
class Column:
    """Row i holds `texts[codes[i]]`, without padding."""

    texts: list[str]
    codes: Ints

    @classmethod
    def of(cls, cells: Sequence[str]) -> Self:
        codes, texts = pd.factorize(np.array(cells, dtype=object))
        return cls([text.strip() for text in texts], codes)

    @classmethod
    def repeated(cls, rows: int, text: str = "") -> Self:
        return cls([text], np.zeros(rows, dtype=np.int8))

    @classmethod
    def joined(cls, columns: Sequence[Self]) -> Self:
        """The columns, one under the other."""
        offsets = np.cumsum([0, *(len(column.texts) for column in columns)])
        codes = [column.codes + offset for column, offset in zip(columns, offsets, strict=False)]
        return cls([text for column in columns for text in column.texts], np.concatenate(codes))

    def __getitem__(self, row: int) -> str:
        return self.texts[int(self.codes[row])]

    def take(self, rows: Ints) -> Self:
        """These rows, forgetting texts that only other rows held."""
        codes = self.codes.take(rows)
        used = np.bincount(codes, minlength=len(self.texts)) > 0
        texts = list(compress(self.texts, used.tolist()))
        renumbered: Ints = (np.cumsum(used) - 1).astype(
            np.int16 if len(texts) < 2**15 else np.int32
        )
        return type(self)(texts, renumbered.take(codes))

    def map(self, convert: Callable[[str], object], dtype: DTypeLike = float) -> np.ndarray:
        """`convert` of each row's text."""
        return np.array(list(map(convert, self.texts)), dtype=dtype).take(self.codes)

    def filled(self) -> Bools:
        return ~self.map(is_blank, bool)


@dataclass(frozen=True)
class Sheet:
    """A text file, or one sheet of a workbook, before anything is known of its layout."""

    name: str
    columns: list[Column]
    widths: Ints | None = None
    """In a text file, how many cells each line has: a stray separator shifts the rest."""
    drops_blanks: bool = False
    """Whether an empty cell leaves no trace, as when spaces separate the cells."""
    encoding: str | None = None
    """How a text file was decoded."""
    hidden: bool = False
    notes: tuple[str, ...] = ()
    """What the user should know about how it was opened."""

    def __len__(self) -> int:
        return len(self.columns[0].codes) if self.columns else 0

    def rows(self, indices: Ints) -> list[list[str]]:
        cells = (
            [column.texts[code] for code in column.codes[indices].tolist()]
            for column in self.columns
        )
        return list(map(list, zip(*cells, strict=True)))
