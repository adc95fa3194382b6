"""Decides what a file's SCC figures mean: by its header, then its score column, then size."""

import numpy as np

from ...errors import InputError
from ...units import Floats, linear_score, scc_from_score
from ..choices import Question, SccUnit
from ..fields import POSSIBLE
from ..text.headers import meaning_of, stated_unit
from ..text.numbers import typical
from ..text.vocabulary import words_of

POSSIBLE_COUNTS = POSSIBLE["scc"]
THOUSANDS_PER = {
    SccUnit.CELLS: 0.001,
    SccUnit.THOUSANDS: 1.0,
    SccUnit.TEN_THOUSANDS: 10.0,
    SccUnit.MILLIONS: 1000.0,
}
# In thousands of cells/mL. The medians of 4,154 French herd tests ran from 14 to 574.
LOWEST_USUAL_MEDIAN = 15
POSSIBLE_MEDIANS = (3, 10_000)
# Laboratory instruments stop at 10,000; in-line and research counts go further.
HIGHEST_USUAL_COUNT = 15_000
# ln(cells/mL) starts here; ln(thousands) hardly ever has its median so high.
LOG_OF_CELLS_FROM = 8.5


def to_thousands(values: Floats, unit: SccUnit) -> Floats:
    """Counts in thousands of cells/mL, with NaN for "not sampled"."""
    known = values[~np.isnan(values)]
    # Whole-number scores use 0 for the cleanest cows. Everywhere else it means no sample.
    if not (unit == SccUnit.LINEAR_SCORE and len(known) and np.mean(known % 1 == 0) > 0.9):
        values, known = np.where(values == 0, np.nan, values), known[known != 0]
    if unit == SccUnit.LINEAR_SCORE:
        return scc_from_score(np.clip(values, -50, 50))
    if unit == SccUnit.NATURAL_LOG:
        of_cells = len(known) > 0 and np.median(known) > LOG_OF_CELLS_FROM
        return np.exp(np.clip(values, -50, 50)) / (1000 if of_cells else 1)
    return values * THOUSANDS_PER[unit]


def decide_scc_unit(header: str, values: Floats, scores: Floats | None) -> tuple[SccUnit, str]:
    """The unit and how it was known. Raises a `Question` when two readings are plausible."""
    counts = values[values > 0]
    meaning = meaning_of(header)
    if meaning and meaning.field == "score":
        return _log_unit(header, counts), "the header says so"
    stated = next((unit for unit in THOUSANDS_PER if unit == stated_unit(header)), None)
    if not len(counts):
        return stated or SccUnit.THOUSANDS, "assumed"
    _refuse_mixed_units(header, counts)
    scored = _unit_by_scores(values, scores) if scores is not None else None
    median = typical(counts)
    if stated:
        lowest, highest = POSSIBLE_MEDIANS if len(counts) > 2 else POSSIBLE_COUNTS
        if lowest <= median * THOUSANDS_PER[stated] <= highest and scored in (None, stated):
            return stated, "the header says so"
    if scored and not (stated and stated != SccUnit.CELLS):
        return scored, "it matches the score column"
    plausible = [scored] if scored else _units_by_size(header, counts)
    if len(plausible) == 1 and not stated:
        return plausible[0], "the size of the figures shows it"
    raise _ask(header, counts, list(dict.fromkeys([*plausible, *filter(None, [stated])])))


def _log_unit(header: str, values: Floats) -> SccUnit:
    words = "".join(words_of(header))
    if len(values) and np.median(values) > 20:
        raise _ask(header, values, list(THOUSANDS_PER))
    if words.startswith("ln") or words.endswith("ln") or "natural" in words:
        return SccUnit.NATURAL_LOG
    if "log" in words:
        raise _ask(header, values, [SccUnit.LINEAR_SCORE, SccUnit.NATURAL_LOG])
    return SccUnit.LINEAR_SCORE


def _unit_by_scores(values: Floats, scores: Floats) -> SccUnit | None:
    both = (values > 0) & (scores > 0)
    if not both.any():
        return None
    for unit, factor in THOUSANDS_PER.items():
        if np.median(np.abs(linear_score(values[both] * factor) - scores[both])) < 0.7:
            return unit
    return None


def _units_by_size(header: str, counts: Floats) -> list[SccUnit]:
    counts = counts[:: 1 + len(counts) // 20_000]
    # In all but the shortest lists, the highest figure may be a slip and decides nothing.
    highest = np.sort(counts)[:-1] if len(counts) > 10 else counts
    median, top = typical(counts), np.quantile(highest, 0.995)
    if median >= POSSIBLE_MEDIANS[1] or (median > 2000 and top > POSSIBLE_COUNTS[1]):
        one_sick_cow = top <= 2 * HIGHEST_USUAL_COUNT and len(counts) < 3
        return [SccUnit.CELLS, SccUnit.THOUSANDS] if one_sick_cow else [SccUnit.CELLS]
    # Thousands come as whole numbers, and ten-thousands are a Chinese and Japanese custom.
    unlike_thousands = np.mean(counts % 1 != 0) > 0.5 or any(ord(c) > 0x2E80 for c in header)
    too_clean = median < LOWEST_USUAL_MEDIAN and len(counts) > 2
    if top * 10 > HIGHEST_USUAL_COUNT or median > 80 or not (too_clean or unlike_thousands):
        return [SccUnit.THOUSANDS]
    if top > 20:
        return [SccUnit.THOUSANDS, SccUnit.TEN_THOUSANDS]
    return list(SccUnit)[1:]


def _refuse_mixed_units(header: str, counts: Floats) -> None:
    cells, thousands = np.sum(counts > POSSIBLE_COUNTS[1]), np.sum(counts < 500)
    if min(cells, thousands) >= max(5, 0.005 * len(counts)):
        raise InputError(
            f"“{header}” mixes cells/mL ({counts.max():,.0f}) with thousands ({counts.min():,.0f})."
            " Put each unit in a file of its own and upload them together."
        )


def _ask(header: str, values: Floats, units: list[SccUnit]) -> Question:
    example = np.sort(values)[len(values) // 2 :][:1] if len(values) else np.array([4.0])
    options = {
        unit: f"{1000 * to_thousands(example, unit)[0]:,.0f} cells/mL ({unit.in_words})"
        for unit in units
    }
    return Question(
        f"What does {example[0]:,g} in “{header}” mean: {' or '.join(options.values())}?",
        "scc_unit",
        options,
    )
