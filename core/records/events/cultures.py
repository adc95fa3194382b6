"""What a culture's result, in the lab's or the user's own words, amounts to."""

import re
from enum import StrEnum, auto
from typing import NamedTuple

from ..text.vocabulary import EVENTS_FILE, plain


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
