"""Which field a column header names, and in what unit.

A header matches only when every word in it is accounted for, so "SCC average" is not SCC.
"""

import re
from dataclasses import dataclass

from .memo import once_per_upload
from .vocabulary import FIELD_NAMES, WORDS, plain, words_of

LONGEST_HEADER = 120
_THOUSAND = r"1[.,' ]?000"
_UNITS = {
    "millions": rf"{_THOUSAND}[.,' ]?000|10 ?[\^e]? ?6|1e6|milli?on(?:s|es|en|i)?|mio|百万",
    "ten-thousands": r"10[.,' ]?000|10 ?[\^e]? ?4|1e4|ten.thousands?|万",
    "thousands": rf"{_THOUSAND}s?|000s?|10 ?[\^e]? ?3|1e3|thousands?|k|tsd|tausend|milliers?"
    r"|mille|miles|mil|milhares|migliaia|duizend|[uμ]l|mm3|千",
    "cells": r"ml|毫升",
    "g/kg": r"g ?/ ?(?:kg|l)|‰",
    "percent": r"%|pct|percent|percentage|prozent",
    "mg/dl": r"mg ?/? ?(?:dl|100 ?(?:ml|g))",
    "mg/l": r"mg ?/? ?(?:l|kg)|ppm",
    "mmol/l": r"mmol(?: ?/? ?l)?",
    "pounds": r"lbs?|pounds?|libras?|磅",
    "kg": r"kgs?|kilos?|kilograms?|公斤|千克",
    "litres": r"l|lts?|ltr|lit(?:re|er|ro)s?|litri|升",
}
_UNIT_PATTERNS = {
    # A Latin unit must stand as a word; a symbol or a Chinese one can touch its neighbours.
    unit: re.compile(
        rf"(?:(?<![a-z0-9])x ?|(?<![a-z0-9])|(?=[^a-z0-9])|x?(?=1))(?:{pattern})(?![a-z0-9])"
    )
    for unit, pattern in _UNITS.items()
}
_COUNTED = re.compile(r"(?:cells?|cel|cellules?|zellen|cellen|celulas|c|个) ?(?:/|per) ?(?=[muμ]l)")
_BRACKETS = re.compile(r"[(\[{【]([^)\]}】]*)[)\]}】]?")
_MASSES = {"pounds", "kg", "litres"}


@dataclass(frozen=True)
class Meaning:
    """What a header names. A lower `rank` is a surer name."""

    field: str
    rank: int = 0
    tests_ago: int = 1


def _keys(words: list[str]) -> tuple[str, str]:
    telling = [word for word in words if word not in WORDS["fillers"]] or words
    return "".join(words), " ".join(sorted(telling))


_NAMES = {
    key: Meaning(field, rank)
    for field, names in reversed(FIELD_NAMES.items())
    for rank, name in reversed(list(enumerate(names)))
    for key in _keys(words_of(name))
}
_BARE_DATE_RANK = FIELD_NAMES["test_date"].index("date")


def _split_units(header: str) -> tuple[str, list[str]]:
    text, units = _COUNTED.sub(" ", plain(header).replace("千克", "kg")), []
    for unit, pattern in _UNIT_PATTERNS.items():
        text, found = pattern.subn(" ", text)
        if found:
            units.append(unit)
    return text, units


@once_per_upload
def stated_unit(header: str) -> str | None:
    """
    >>> [stated_unit(h) for h in ("SCC x1000/mL", "体细胞数(万/ml)", "Milk (lbs)", "SCC")]
    ['thousands', 'ten-thousands', 'pounds', None]
    """
    return next(iter(_split_units(header)[1]), None)


@once_per_upload
def is_unit(text: str) -> bool:
    """Whether a cell holds a unit and nothing else, as under a two-row header."""
    rest, units = _split_units(text)
    return bool(units) and not set(words_of(rest)) - {"x", "day", "d"}


def is_bare_date(header: str) -> bool:
    """Whether a header says "date" without saying of what."""
    meaning = meaning_of(header)
    return meaning is not None and meaning.field == "test_date" and meaning.rank >= _BARE_DATE_RANK


@once_per_upload
def meaning_of(header: str) -> Meaning | None:
    """
    >>> meaning_of("Zellzahl (Tsd.)").field, meaning_of("SCC_2").tests_ago, meaning_of("SCC (avg)")
    ('scc', 2, None)
    """
    if len(header) > LONGEST_HEADER or not any(map(str.isalpha, header)):
        return None
    text, _ = _split_units(_BRACKETS.sub(_kept_if_qualifying, header.replace("#", " no ")))
    if earlier := re.fullmatch(r"(.+?)(?:_| ?-)([1-9])", text.strip()):
        counted = _named(words_of(earlier[1]))
        is_count = counted is not None and counted.field == "scc"
        return Meaning("previous_scc", tests_ago=int(earlier[2])) if is_count else None
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header)
    meaning = _named(words_of(text) or words_of(header)) or _previous_count(words_of(text))
    if meaning is None:
        return meaning_of(spaced) if spaced != header else None
    # "Fat kg" is a yield, not a content, and "SCC %" is a share of the tank.
    unit = stated_unit(header)
    wrong_kind = (unit in _MASSES and meaning.field in ("fat", "protein", "lactose")) or (
        unit == "percent" and meaning.field in ("scc", "milk")
    )
    # A misread count or date is worse than a question, so their brackets must be understood.
    vital = meaning.field in ("scc", "test_date")
    doubtful = vital and not all(_harmless(text, meaning) for text in _BRACKETS.findall(header))
    return None if wrong_kind or doubtful else meaning


def _harmless(bracketed: str, meaning: Meaning) -> bool:
    words = words_of(_split_units(bracketed)[0])
    unknown = set(words) - WORDS["harmless"] - WORDS["fillers"] - WORDS["occasions"]
    return not unknown or getattr(_named(words), "field", None) == meaning.field


def _kept_if_qualifying(bracket: re.Match[str]) -> str:
    qualifies = set(words_of(bracket[1])) & (WORDS["qualifiers"] | WORDS["previous"])
    return f" {bracket[1]} " if qualifies or re.fullmatch(r"(?:\w ?)?-\d", bracket[1]) else " "


def _named(words: list[str]) -> Meaning | None:
    # "Sample ID" and "Test number" are not the cow, so each kind of word is spared only by some.
    for spare, numbered in (
        (frozenset[str](), None),
        (WORDS["occasions"], False),
        (WORDS["numbering"], True),
    ):
        for key in _keys([word for word in words if word not in spare]):
            meaning = _NAMES.get(key)
            if meaning and numbered in (None, meaning.field in ("herd", "cow", "parity")):
                return meaning
    return None


def _previous_count(words: list[str]) -> Meaning | None:
    if words in (["pscc"], ["prevscc"]):
        return Meaning("previous_scc")
    rest = _named([word for word in words if word not in WORDS["previous"]])
    return Meaning("previous_scc") if rest and rest.field == "scc" else None
