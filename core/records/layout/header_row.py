"""Finds the header among a sheet's first rows, under any titles."""

import re
from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

from ..text.dated_headers import dated_header
from ..text.headers import is_unit, meaning_of
from ..text.vocabulary import EVENTS_FILE, WORDS, plain, squeezed, words_of

_OF_EVENTS = {squeezed(n): f for f in ("event", "product") for n in EVENTS_FILE["fields"][f]}


class Candidate(NamedTuple):
    worth: float
    """Roughly, how many fields it names."""
    last_row: int
    headers: list[str]


def find_headers(top: list[list[str]], chosen: Mapping[str, str | None]) -> tuple[int, list[str]]:
    """The header's last row and its texts. A header may span two rows, or have none."""
    wanted = {plain(header) for header in chosen.values() if header}
    candidates: list[Candidate] = []
    for index, row in enumerate(top):
        if index and _is_data(row) and _best(candidates).worth > 1:
            break
        worth = _worth(row, wanted)
        candidates.append(Candidate(worth, index, row))
        if index and not _is_data(row):
            above = top[index - 1]
            joined = [f"{upper} {lower}".strip() for upper, lower in zip(above, row, strict=True)]
            units_below = any(map(is_unit, row)) and worth < 2
            candidates.append(Candidate(_worth(joined, wanted) + units_below / 2, index, joined))
            # A label merged over several columns is stored in the first of them only.
            spread = list(accumulate(above, _or_earlier))
            grouped = [_under(label, cell) for label, cell in zip(spread, row, strict=True)]
            candidates.append(Candidate(_worth(grouped, wanted), index, grouped))
    worth, index, headers = _best(candidates)
    if worth >= 1:
        return index, headers
    index = max(range(len(top)), key=lambda row: min(sum(map(bool, top[row])), 3))
    return (index - 1, [""] * len(top[0])) if _is_data(top[index]) else (index, top[index])


def _best(candidates: list[Candidate]) -> Candidate:
    return max(candidates, key=lambda candidate: candidate.worth)


def _or_earlier(earlier: str, label: str) -> str:
    return label or earlier


def _under(label: str, cell: str) -> str:
    qualifies = set(words_of(label)) & (WORDS["previous"] | WORDS["qualifiers"])
    return f"{label} {cell}" if cell and qualifies else cell or label


def _is_data(row: list[str]) -> bool:
    figures = (cell for cell in row if re.fullmatch(r"[\d.,]+", cell))
    return any(not is_unit(cell) and not dated_header(cell) for cell in figures)


def _worth(row: list[str], wanted: set[str]) -> float:
    fields = {(m.field, m.tests_ago) for m in map(meaning_of, row) if m}
    fields |= {(_OF_EVENTS[name], 0) for name in map(squeezed, row) if name in _OF_EVENTS}
    named = len(fields) + sum(plain(cell) in wanted for cell in row if wanted)
    dated = sum(dated_header(cell) is not None for cell in row) > 1
    return named + (dated and (named > 0 or not _is_data(row)))
