"""The words and figures that headers and cells about signs are made of. See signs.toml."""

import re
from collections.abc import Iterator, Mapping

import numpy as np

from ..text.vocabulary import SIGNS_FILE, plain

# Degrees Celsius. Fever starts at 39.5, or 103 Fahrenheit. A colder cow is a slip or very sick.
COLDEST, WARMEST, HOTTEST = 37.0, 39.4, 43.0

WORDS = SIGNS_FILE["words"]
_TOKEN = re.compile(r"[a-zа-я]+|\d+(?:[.,]\d+)?|[^\s\-–—_./:|'’°=!\"]")
_LONGEST_PHRASE = 5


def phrase_table(*groups: Mapping[str, list[str]]) -> dict[tuple[str, ...], str]:
    """What each run of tokens stands for. A later group overrules an earlier one."""
    return {
        tuple(_TOKEN.findall(plain(phrase))): meaning
        for group in groups
        for meaning, phrases in group.items()
        for phrase in phrases
    }


def meanings_in(text: str, phrases: Mapping[tuple[str, ...], str]) -> Iterator[str]:
    """What each word or phrase stands for, taking the longest phrase first."""
    tokens, start = _TOKEN.findall(plain(text)), 0
    while start < len(tokens):
        runs = (tuple(tokens[start : start + size]) for size in range(_LONGEST_PHRASE, 0, -1))
        run = next((run for run in runs if run in phrases), None)
        figure = figure_in(tokens[start])
        yield (
            phrases[run]
            if run
            else "unknown"
            if np.isnan(figure)
            else "number"
            if figure
            else "zero"
        )
        start += len(run) if run else 1


def figure_in(text: str) -> float:
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+(?:[.,]\d+)?", text) else np.nan


def celsius(text: str) -> float:
    """The one figure in a cell, as a temperature.

    >>> celsius("39,5 °C"), celsius("104F")
    (39.5, 40.0)
    """
    figures = re.findall(r"\d+(?:[.,]\d+)?", text)
    degrees = figure_in(figures[0]) if len(figures) == 1 else np.nan
    return (degrees - 32) * 5 / 9 if degrees > 2 * HOTTEST else degrees


def answer_in(text: str) -> str:
    """A cell as `ANSWERS` lists it."""
    return re.sub(r"[.,]0+$|\.$", "", plain(text))
