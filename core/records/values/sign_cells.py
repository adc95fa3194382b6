"""What one cell says about a sign. It is absent only if all of the cell is understood to say so."""

import re

import numpy as np

from ..fields import OBSERVED
from ..text.cells import is_blank
from ..text.vocabulary import ANSWERS, SIGNS_FILE
from .sign_headers import NORMAL_KINDS, SIGN_OF
from .sign_words import (
    COLDEST,
    HOTTEST,
    WARMEST,
    WORDS,
    answer_in,
    celsius,
    meanings_in,
    phrase_table,
)

# In this order, so that the greatest of several cells is the one to act on.
ABSENT, UNCLEAR, SUSPECTED, PRESENT = 0.0, 0.5, 0.75, 1.0

CELL_PHRASES = phrase_table(
    WORDS, {k: SIGNS_FILE["answers"][k] for k in ("yes", "no", "trace")}, SIGNS_FILE["signs"]
)
# A statement is matched as one letter a word: "no clots" is "NS".
_LETTERS = {
    **dict.fromkeys(SIGNS_FILE["signs"], "S"),
    **dict.fromkeys(["descriptions", "trace"], "D"),
    **dict.fromkeys(["yes", "number"], "Y"),
    **dict.fromkeys(["no", "zero"], "N"),
    **dict.fromkeys(["normal", "not_looked"], "G"),
    "quarters": "Q",
    "suspected": "U",
    "unsure": "M",
    "unknown": "X",
}
# "Normal", "LF ok", "fever: no", "no clots or flakes"; but not "not normal" or "clots not treated".
_ALL_CLEAR = re.compile(r"(?:Q*S?G)*|(?:Q*S?N)+|(?:Q*G)*N[NSDQU]*")


def _statements(text: str) -> list[list[str]]:
    statements: list[list[str]] = [[]]
    for meaning in meanings_in(text, CELL_PHRASES):
        if meaning == "breaks":
            statements.append([])
        elif meaning != "fillers":
            statements[-1].append(meaning)
    return statements


def _letters(statement: list[str]) -> str:
    return "".join(_LETTERS[meaning] for meaning in statement)


def signs_named(text: str) -> set[tuple[str, float]]:
    """The signs that a text names and does not deny, with their levels."""
    named = set()
    for statement in _statements(text):
        if not _ALL_CLEAR.fullmatch(_letters(statement)):
            said = statement[: statement.index("no")] if "no" in statement else statement
            level = SUSPECTED if "suspected" in said else PRESENT
            named |= {
                (s, level if s == "clinical_case" else PRESENT) for s in said if s in OBSERVED
            }
    return named


def cell_level(text: str, kind: str) -> float:
    """
    >>> [cell_level(text, "abnormal_milk") for text in ("LF", "no clots", "not normal", "hmm", "")]
    [1.0, 0.0, 1.0, 0.5, nan]
    """
    if is_blank(text) and text not in WORDS["unsure"]:
        return np.nan
    if SIGN_OF[kind] == "sick_cow" and COLDEST <= (degrees := celsius(text)) <= HOTTEST:
        named = any(sign == "sick_cow" for sign, _ in signs_named(text))
        return PRESENT if degrees > WARMEST or named else ABSENT
    level = max(_statement_level(_letters(statement), kind) for statement in _statements(text))
    return min(level, SUSPECTED) if kind == "suspected" else level


def _statement_level(letters: str, kind: str) -> float:
    if kind in NORMAL_KINDS and letters in ("Y", "N"):
        return PRESENT if letters == "N" else ABSENT
    if _ALL_CLEAR.fullmatch(letters):
        return ABSENT
    if "NG" in letters:
        return PRESENT
    if letters.startswith("N") or (kind == "temperature" and "Y" in letters):
        return UNCLEAR
    if "U" in letters:
        return SUSPECTED if SIGN_OF[kind] == "clinical_case" else UNCLEAR
    # Any other word under "Treatment" is a drug's name.
    stated = "SDQYX" if kind == "vet_treated" else "SDQY"
    return PRESENT if set(letters) & set(stated) else UNCLEAR


def case_level(text: str, numbered: bool) -> float:
    """A "Mastitis" column may hold the farm's own codes.

    If it is `numbered` 1 to 3 throughout, 1 and 2 are codes I and II or the grades of a case.
    """
    answer = answer_in(text).removeprefix("code ")
    if answer.isdecimal():
        return UNCLEAR if numbered and answer != "3" else cell_level(text, "clinical_case")
    if answer in ANSWERS["I"] | ANSWERS["II"]:
        return ABSENT if answer in ANSWERS["I"] else SUSPECTED
    return cell_level(text, "clinical_case")
