"""Paddle-test (CMT) scores, on a scale that starts at 0 or at 1."""

import re
from collections.abc import Collection

import numpy as np

from ..choices import PaddleScale, Question
from ..text.cells import is_blank
from .sign_cells import ABSENT, CELL_PHRASES, PRESENT, UNCLEAR, cell_level
from .sign_words import answer_in, meanings_in


def _paddle_figures(text: str) -> list[float]:
    """One score, or one for each quarter, as in "0,0,2,0", "0020" or "LF 2"."""
    scores = re.sub(r"q[1-4]", "", answer_in(text))
    return [float(digit) for digit in re.findall(r"\d", scores)]


def negative_figure(header: str, texts: Collection[str], scale: PaddleScale | None) -> int:
    """The score of a negative test. Asks if there is a 1, and nothing shows what it means."""
    if scale:
        return int(scale == PaddleScale.FROM_ONE)
    figures = {figure for text in texts if "+" not in text for figure in _paddle_figures(text)}
    # A file that writes its negatives in words has no figure for them.
    worded = any(paddle_level(text, 0, False) == ABSENT for text in texts)
    if 1 in figures and 0 not in figures and not worded:
        raise Question(
            f"What does 1 mean under “{header}”? Some paddle-test scales start at 0 "
            "and others at 1.",
            "paddle_scale",
            {
                PaddleScale.FROM_ZERO: "1 is positive (0 is negative)",
                PaddleScale.FROM_ONE: "1 is negative (the scale is 1 to 5)",
            },
        )
    return 0


def paddle_level(text: str, negative: int, dash_is_negative: bool) -> float:
    if dash_is_negative and text in ("-", "–", "−"):
        return ABSENT
    meanings = set(meanings_in(text, CELL_PHRASES))
    if (is_blank(text) and "unsure" not in meanings) or "not_looked" in meanings or not meanings:
        return np.nan
    figures = _paddle_figures(text)
    if meanings & {"yes", "trace"} or max(figures, default=0) > negative:
        return PRESENT
    if figures:
        return UNCLEAR if meanings & {"unknown", "unsure"} else ABSENT
    return cell_level(text, "cmt")
