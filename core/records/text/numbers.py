"""Numbers as people write them: 3,84 and 45,000 and 55* and <5."""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np

from ...units import Floats
from .cells import Column

_NUMBER = re.compile(
    r"[<>≤≥~*'=]{0,2}\s*([-+−]?[\d.,][\d.,'’\s]*(?:e[-+]?\d{1,3})?)\s*(?:[*#!?%+]{1,2}|kg|lbs?|l)?",
    re.IGNORECASE,
)
# Most columns hold nothing else, and leave nothing to decide.
_PLAIN = re.compile(r"(?:\d{1,12}(?:\.\d\d?)?)?")
_SPACED = re.compile(r"[-+]?\d{1,3}(?:['’\s]\d{3})+(?:[.,]\d+)?")
_GROUPED = {
    mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(?:\{mark}\d{{3}})+(?:\{other}\d*)?")
    for mark, other in (".,", ",.")
}


def read_numbers(column: Column, grouping: str = "") -> Floats:
    """Each row's number, or NaN.

    In 1,234 or 1.234 the mark may group thousands or start decimals. The column's other values
    decide; where they cannot, the marks in `grouping` group thousands.

    >>> read_numbers(Column.of(["1.234", "2,5", "<5", "55*", "x"])).tolist()
    [1234.0, 2.5, 5.0, 55.0, nan]
    """
    if all(map(_PLAIN.fullmatch, column.texts)):
        return np.array([float(text or "nan") for text in column.texts])[column.codes]
    figures = [figure_in(text) for text in column.texts]
    if decimals := decimal_marks(figures):
        grouping = "".join({".", ","} - decimals)
    return np.array([_value(figure, grouping) for figure in figures], dtype=float)[column.codes]


def decimal_marks(figures: Iterable[str]) -> set[str]:
    """The marks that some figure proves to be a decimal mark."""
    marks = set()
    for figure in figures:
        last = figure.rstrip("0123456789")[-1:]
        if last in (".", ",") and last not in marks and not _GROUPED[last].fullmatch(figure):
            marks.add(last)
    return marks


def figure_in(text: str) -> str:
    """The cell's figure without flags, units or spaces, or "" if it has none."""
    if text.isdecimal():
        return text
    text = text if text.isascii() else unicodedata.normalize("NFKC", text)
    match = _NUMBER.fullmatch(text) if len(text) < 40 else None
    figure = match[1].strip().replace("−", "-") if match else ""
    if _SPACED.fullmatch(figure):
        return re.sub(r"['’\s]", "", figure)
    return figure if any(map(str.isdecimal, figure)) else ""


def _value(figure: str, grouping: str) -> float:
    marks = figure.count(".") + figure.count(",")
    for mark in ".," if marks > 1 else grouping if marks else "":
        if _GROUPED[mark].fullmatch(figure):
            figure = figure.replace(mark, "")
            break
    try:
        value = float(figure.replace(",", "."))
    except ValueError:
        return np.nan
    return value if abs(value) < 1e15 else np.nan


def typical(values: Floats) -> float:
    """The median of the positive values, from an even sample where there are very many."""
    positive = values[values > 0]
    return float(np.median(positive[:: 1 + len(positive) // 5000])) if len(positive) else np.nan
