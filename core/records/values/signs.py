"""Clinical signs and paddle tests, as files record them.

A cell counts as absent only if all of it is understood to say so. The words are in signs.toml.
"""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from statistics import median
from typing import NamedTuple

import numpy as np

from ...assets import ASSETS
from ...units import Floats
from ..choices import Choices, PaddleScale, Question
from ..fields import OBSERVED
from ..layout.table import Table
from ..text.cells import Column, is_blank
from ..text.vocabulary import ANSWERS, plain

SIGNS = ["abnormal_milk", "swollen_udder", "sick_cow", "vet_treated"]
# In this order, so that the greatest of several cells is the one to act on.
ABSENT, UNCLEAR, SUSPECTED, PRESENT = 0.0, 0.5, 0.75, 1.0
# Degrees Celsius. Fever starts at 39.5, or 103 Fahrenheit. A colder cow is a slip or very sick.
COLDEST, WARMEST, HOTTEST = 37.0, 39.4, 43.0
# A column that is typically colder than this holds the air's or the sample's temperature.
COLDEST_HERD = 35.0

_FILE = tomllib.loads((ASSETS / "signs.toml").read_text(encoding="utf-8"))
_TOKEN = re.compile(r"[a-zа-я]+|\d+(?:[.,]\d+)?|[^\s\-–—_./:|'’°=!\"]")
_LONGEST_PHRASE = 5
_NORMAL_KINDS = {
    "milk_normal": "abnormal_milk",
    "udder_normal": "swollen_udder",
    "cow_normal": "sick_cow",
}
# Each kind of column and its sign. A header that names several kinds is the first of them.
_SIGN_OF = {
    "cmt": "cmt",
    "vet_treated": "vet_treated",
    "sick_cow": "sick_cow",
    "abnormal_milk": "abnormal_milk",
    **_NORMAL_KINDS,
    "suspected": "clinical_case",
    "grade": "clinical_case",
    "clinical_case": "clinical_case",
    "temperature": "sick_cow",
    "notes": "",
    "swollen_udder": "swollen_udder",
}


class SignColumn(NamedTuple):
    header: str
    kind: str
    cells: Column


def _phrases(*groups: Mapping[str, list[str]]) -> dict[tuple[str, ...], str]:
    """What each run of tokens stands for. A later group overrules an earlier one."""
    return {
        tuple(_TOKEN.findall(plain(phrase))): meaning
        for group in groups
        for meaning, phrases in group.items()
        for phrase in phrases
    }


_WORDS = _FILE["words"]
_HEADER_PHRASES = _phrases(
    {"spare": [*_WORDS["fillers"], *_WORDS["quarters"], *"012345()[]?&,+"]},
    _FILE["headers"],
    _FILE["fields"],
)
_CELL_PHRASES = _phrases(
    _WORDS, {k: _FILE["answers"][k] for k in ("yes", "no", "trace")}, _FILE["signs"]
)
# A statement is matched as one letter a word: "no clots" is "NS".
_LETTERS = {
    **dict.fromkeys(_FILE["signs"], "S"),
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


def read_signs(table: Table, choices: Choices) -> dict[str, Floats]:
    """Each of `OBSERVED` that the table has, from `ABSENT` to `PRESENT`, with NaN for unknown.

    A sign that only a further column holds, such as a fever under "Temp", is added to
    `table.fields`, so that the user sees where it came from.
    """
    found: dict[str, Floats] = {}
    for column, sign, levels in _read_columns(table, choices):
        table.fields.setdefault(sign, column.header)
        found[sign] = np.fmax(found.get(sign, levels), levels)
    return found


def unclear_cells(table: Table, choices: Choices) -> Iterator[tuple[str, int, str]]:
    """The sign, row and a description of each cell that was not understood."""
    for column, sign, levels in _read_columns(table, choices):
        for row in np.flatnonzero(levels == UNCLEAR).tolist():
            yield sign, row, f"“{column.cells[row]}” under “{column.header}”"


def sign_headers(table: Table, choices: Choices) -> list[str]:
    """The columns that `read_signs` took a sign from."""
    return [
        column.header
        for column in sign_columns(table, choices)
        if _SIGN_OF[column.kind] in table.fields or column.header in table.fields.values()
    ]


def sign_columns(table: Table, choices: Choices) -> list[SignColumn]:
    """Every column that holds a sign, but for the signs that the user left out."""
    assigned = {header: name for name, header in table.fields.items() if name in OBSERVED}
    chosen = {plain(h): name for name, h in choices.columns.items() if h and name in OBSERVED}
    found = []
    for header, cells in free_columns(table).items():
        kind = _kind_of(header, cells) or assigned.get(header)
        if (name := chosen.get(plain(header))) and _SIGN_OF.get(kind or "") != name:
            kind = name
        if kind and choices.columns.get(_SIGN_OF[kind], header):
            found.append(SignColumn(header, kind, cells))
    return found


def free_columns(table: Table) -> dict[str, Column]:
    """The columns that are unused, or that only a sign is read from."""
    taken = {header for name, header in table.fields.items() if name not in OBSERVED}
    return {header: column for header, column in table.columns.items() if header not in taken}


def answer_in(text: str) -> str:
    """A cell as `ANSWERS` lists it."""
    return re.sub(r"[.,]0+$|\.$", "", plain(text))


def _read_columns(table: Table, choices: Choices) -> Iterator[tuple[SignColumn, str, Floats]]:
    columns = sign_columns(table, choices)
    paddles = [column for column in columns if column.kind == "cmt"]
    negative = 0 if table.is_history else _negative_figure(paddles, choices.paddle_scale)
    for column in columns:
        own = _SIGN_OF[column.kind]
        if own:
            levels = column.cells.map(_cell_reader(column, negative))
            # A history file holds the levels themselves.
            figures = column.cells.map(_number) if table.is_history else levels
            yield column, own, np.where(np.isin(figures, (UNCLEAR, SUSPECTED)), figures, levels)
        # "Fever" under "Symptoms" or "Notes" is a sick cow.
        named = [_signs_named(text) for text in column.cells.texts]
        for sign, level in sorted(set().union(*named)):
            if sign != own and choices.columns.get(sign, column.header):
                levels = np.array([level if (sign, level) in s else ABSENT for s in named])
                yield column, sign, levels[column.cells.codes]


def _meanings(text: str, phrases: Mapping[tuple[str, ...], str]) -> Iterator[str]:
    """What each word or phrase stands for, taking the longest phrase first."""
    tokens, start = _TOKEN.findall(plain(text)), 0
    while start < len(tokens):
        runs = (tuple(tokens[start : start + size]) for size in range(_LONGEST_PHRASE, 0, -1))
        run = next((run for run in runs if run in phrases), None)
        figure = _number(tokens[start])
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


def _number(text: str) -> float:
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+(?:[.,]\d+)?", text) else np.nan


def _kind_of(header: str, cells: Column) -> str | None:
    """Every word must be accounted for, so that "Previous mastitis" is not a sign."""
    named = set(_meanings(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header), _HEADER_PHRASES))
    kind = next((kind for kind in _SIGN_OF if kind in named), None)
    if named - {*_SIGN_OF, "spare", "date"} or (kind == "cmt" and "date" in named):
        return None
    # A bare "Grade" is her breeding, and "Udder signs" are about the udder.
    if kind == "grade" and "clinical_case" not in named:
        return "swollen_udder" if "swollen_udder" in named else None
    if kind in ("notes", "clinical_case") and "swollen_udder" in named:
        return "swollen_udder"
    if kind == "temperature":
        degrees = [d for text in cells.texts if (d := _celsius(text)) > 0]
        return None if degrees and median(degrees) < COLDEST_HERD else kind
    return kind


def _cell_reader(column: SignColumn, negative: int) -> Callable[[str], float]:
    if column.kind == "cmt":
        # A dash is a blank, unless the column writes its positives as pluses.
        dashes = any("+" in text for text in column.cells.texts)
        return partial(_paddle_level, negative=negative, dash_is_negative=dashes)
    if column.kind == "clinical_case":
        answers = set(map(answer_in, column.cells.texts))
        return partial(_case_level, numbered=answers in ({"1", "2"}, {"1", "3"}, {"1", "2", "3"}))
    return partial(_level, kind=column.kind)


def _statements(text: str) -> list[list[str]]:
    statements: list[list[str]] = [[]]
    for meaning in _meanings(text, _CELL_PHRASES):
        if meaning == "breaks":
            statements.append([])
        elif meaning != "fillers":
            statements[-1].append(meaning)
    return statements


def _letters(statement: list[str]) -> str:
    return "".join(_LETTERS[meaning] for meaning in statement)


def _signs_named(text: str) -> set[tuple[str, float]]:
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


def _level(text: str, kind: str) -> float:
    """
    >>> [_level(text, "abnormal_milk") for text in ("LF", "no clots", "not normal", "hmm", "")]
    [1.0, 0.0, 1.0, 0.5, nan]
    """
    if is_blank(text) and text not in _WORDS["unsure"]:
        return np.nan
    if _SIGN_OF[kind] == "sick_cow" and COLDEST <= (degrees := _celsius(text)) <= HOTTEST:
        named = any(sign == "sick_cow" for sign, _ in _signs_named(text))
        return PRESENT if degrees > WARMEST or named else ABSENT
    level = max(_statement_level(_letters(statement), kind) for statement in _statements(text))
    return min(level, SUSPECTED) if kind == "suspected" else level


def _statement_level(letters: str, kind: str) -> float:
    if kind in _NORMAL_KINDS and letters in ("Y", "N"):
        return PRESENT if letters == "N" else ABSENT
    if _ALL_CLEAR.fullmatch(letters):
        return ABSENT
    if "NG" in letters:
        return PRESENT
    if letters.startswith("N") or (kind == "temperature" and "Y" in letters):
        return UNCLEAR
    if "U" in letters:
        return SUSPECTED if _SIGN_OF[kind] == "clinical_case" else UNCLEAR
    # Any other word under "Treatment" is a drug's name.
    stated = "SDQYX" if kind == "vet_treated" else "SDQY"
    return PRESENT if set(letters) & set(stated) else UNCLEAR


def _case_level(text: str, numbered: bool) -> float:
    """A "Mastitis" column may hold the farm's own codes.

    If it is `numbered` 1 to 3 throughout, 1 and 2 are codes I and II or the grades of a case.
    """
    answer = answer_in(text).removeprefix("code ")
    if answer.isdecimal():
        return UNCLEAR if numbered and answer != "3" else _level(text, "clinical_case")
    if answer in ANSWERS["I"] | ANSWERS["II"]:
        return ABSENT if answer in ANSWERS["I"] else SUSPECTED
    return _level(text, "clinical_case")


def _celsius(text: str) -> float:
    """The one figure in a cell, as a temperature.

    >>> _celsius("39,5 °C"), _celsius("104F")
    (39.5, 40.0)
    """
    figures = re.findall(r"\d+(?:[.,]\d+)?", text)
    degrees = _number(figures[0]) if len(figures) == 1 else np.nan
    return (degrees - 32) * 5 / 9 if degrees > 2 * HOTTEST else degrees


def _paddle_figures(text: str) -> list[float]:
    """One score, or one for each quarter, as in "0,0,2,0", "0020" or "LF 2"."""
    scores = re.sub(r"q[1-4]", "", answer_in(text))
    return [float(digit) for digit in re.findall(r"\d", scores)]


def _negative_figure(paddles: list[SignColumn], scale: PaddleScale | None) -> int:
    """The score of a negative test. Asks if there is a 1, and nothing shows what it means."""
    if scale:
        return int(scale == PaddleScale.FROM_ONE)
    texts = {text for column in paddles for text in column.cells.texts}
    figures = {figure for text in texts if "+" not in text for figure in _paddle_figures(text)}
    # A file that writes its negatives in words has no figure for them.
    worded = any(_paddle_level(text, 0, False) == ABSENT for text in texts)
    if 1 in figures and 0 not in figures and not worded:
        raise Question(
            f"What does 1 mean under “{paddles[0].header}”? Some paddle-test scales start at 0 "
            "and others at 1.",
            "paddle_scale",
            {
                PaddleScale.FROM_ZERO: "1 is positive (0 is negative)",
                PaddleScale.FROM_ONE: "1 is negative (the scale is 1 to 5)",
            },
        )
    return 0


def _paddle_level(text: str, negative: int, dash_is_negative: bool) -> float:
    if dash_is_negative and text in ("-", "–", "−"):
        return ABSENT
    meanings = set(_meanings(text, _CELL_PHRASES))
    if (is_blank(text) and "unsure" not in meanings) or "not_looked" in meanings or not meanings:
        return np.nan
    figures = _paddle_figures(text)
    if meanings & {"yes", "trace"} or max(figures, default=0) > negative:
        return PRESENT
    if figures:
        return UNCLEAR if meanings & {"unknown", "unsure"} else ABSENT
    return _level(text, "cmt")
