"""What a culture's result, in the lab's or the user's own words, amounts to, and how long for."""

import re
from enum import StrEnum, auto
from typing import NamedTuple

import pandas as pd

from ..records.text.vocabulary import EVENTS_FILE, plain

# Staph. aureus is shed on and off, so one clean culture does not clear her.
CLEAN_CULTURES = 2


class Growth(StrEnum):
    PENDING = auto()
    NONE = auto()
    UNUSABLE = auto()
    """Contaminated or doubtful: the sample must be taken again."""
    CONTAGIOUS = auto()
    OTHER = auto()


class Culture(NamedTuple):
    growth: Growth
    organism: str
    """Our own name for a contagious one, and otherwise the text as it was written."""


_PATTERNS = {name: re.compile(pattern) for name, pattern in EVENTS_FILE["cultures"].items()}
_CONTAGIOUS = {name: re.compile(rf"\b(?:{p})\b") for name, p in EVENTS_FILE["contagious"].items()}
_ANY = "|".join(EVENTS_FILE["contagious"].values())
_RULED_OUT = re.compile(
    rf"\b(?:no|non|not|neg\w* for|other than) (?:{_ANY})(?: (?:n?or) (?:{_ANY}))*\b"
    rf"|\b(?:{_ANY}) (?:neg\w*|not (?:found|detected|isolated))$"
)


def culture_of(result: str) -> Culture:
    """
    >>> [culture_of(text).growth.value for text in ("S.aureus", "non-aureus staph", "NG", "")]
    ['contagious', 'other', 'none', 'pending']
    """
    words = " ".join(re.findall(r"\w+", plain(result)))
    if not result or _PATTERNS["pending"].fullmatch(words):
        return Culture(Growth.PENDING, "")
    clauses = (" ".join(re.findall(r"\w+", part)) for part in re.split("[,;]", plain(result)))
    found = " ".join(_RULED_OUT.sub("", clause) for clause in clauses).strip()
    if named := [name for name, pattern in _CONTAGIOUS.items() if pattern.search(found)]:
        return Culture(Growth.CONTAGIOUS, " and ".join(named))
    if not words or _PATTERNS["unusable"].search(words):
        return Culture(Growth.UNUSABLE, result)
    if not found or _PATTERNS["no_growth"].fullmatch(words):
        return Culture(Growth.NONE, result)
    return Culture(Growth.OTHER, result)


def uncleared(events: pd.DataFrame) -> pd.DataFrame:
    """The contagious cultures that later cultures of the same quarter have not cleared."""
    found = events[events["growth"] == Growth.CONTAGIOUS]
    if found.empty:
        return found
    facts = events[["holder", "quarter", "date"]]
    clean = facts[events["growth"].isin([Growth.NONE, Growth.OTHER])]
    pairs = facts.loc[found.index].reset_index(names="label")
    pairs = pairs.merge(clean, on="holder", suffixes=("", "_next"))
    since = pairs[covers(pairs) & (pairs["date_next"] > pairs["date"])]
    days = since.groupby("label")["date_next"].nunique()
    return found.drop(days.index[days >= CLEAN_CULTURES])


def covers(pairs: pd.DataFrame) -> pd.Series:
    """Whether the next event is about the first's quarter. One with none is about them all."""
    return (pairs["quarter_next"] == pairs["quarter"]) | (pairs["quarter_next"] == "")
