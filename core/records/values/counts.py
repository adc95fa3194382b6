"""The SCC columns: their figures, their unit, and the cells that do not fit the rest."""

import re

import numpy as np
import pandas as pd

from ...units import Bools, Floats
from ..choices import Nines, Question, SccUnit
from ..text.cells import Column
from ..text.headers import stated_unit
from ..text.numbers import figure_in, read_numbers
from .reading import Reading
from .scc_units import HIGHEST_USUAL_COUNT, POSSIBLE_MEDIANS, decide_scc_unit, to_thousands

NINES = (9_999, 99_999, 999_999, 9_999_999)
# No test of the 75 French herds has more than two cows at the ceiling.
FEWEST_NINES, NINES_SHARE = 3, 0.03
# Below this share, cells written with decimals are slips in a column of whole numbers.
DECIMALS_SHARE = 0.25
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")
_FRACTION = re.compile(r"\d*([.,])(\d*[1-9]\d*)")
_SMALL_UNITS = (SccUnit.LINEAR_SCORE, SccUnit.NATURAL_LOG, SccUnit.MILLIONS)


def read_counts(reading: Reading) -> None:
    """Store `scc` and any earlier counts, in thousands of cells/mL."""
    table, chosen = reading.table, reading.choices.scc_unit
    counts, scores = table.column("scc"), table.column("score")
    use_scores = scores is not None and (counts is None or not counts.filled().any())
    header = table.fields.get("score" if use_scores else "scc")
    if header is None:
        return
    written_in = SccUnit.LINEAR_SCORE if use_scores else chosen or stated_unit(header)
    _store_figures(reading, "scc", table.columns[header], written_in)
    if chosen:
        reading.scc_unit = chosen
    else:
        measured = np.where(np.isin(reading["scc"], NINES[1:]), np.nan, reading["scc"])
        beside = read_numbers(scores) if scores and not use_scores else None
        reading.scc_unit, reading.scc_unit_reason = decide_scc_unit(header, measured, beside)
    _convert(reading, "scc", reading.scc_unit)
    for name, earlier in table.fields.items():
        if name.startswith("previous_scc"):
            stated = next((unit for unit in SccUnit if unit == stated_unit(earlier)), None)
            own_unit = stated if stated_unit(earlier) != stated_unit(header) else None
            unit = own_unit or (SccUnit.THOUSANDS if use_scores else reading.scc_unit)
            _store_figures(reading, name, table.columns[earlier], unit)
            _convert(reading, name, unit)


def fits_its_unit(reading: Reading) -> bool:
    """Whether most of the counts that were written came out as those of a possible herd."""
    column = reading.table.column("scc") or reading.table.column("score")
    lowest, highest = POSSIBLE_MEDIANS
    possible = np.count_nonzero((reading["scc"] >= lowest) & (reading["scc"] <= highest))
    return column is None or bool(2 * possible >= np.count_nonzero(read_numbers(column) > 0))


def _store_figures(reading: Reading, name: str, column: Column, unit: str | None) -> None:
    """The column as a whole says whether 1.250 is a large count, and odd cells are left blank."""
    figures = [figure_in(text) for text in column.texts]
    marked = {i: f for i, f in enumerate(figures) if not f.isdecimal() and f.strip("0.,")}
    if unit in _SMALL_UNITS or not marked:
        reading.store(name, column, read_numbers(column))
        return
    grouped = {i: found[1] for i, f in marked.items() if (found := _GROUPED.fullmatch(f))}
    fractions = {
        i: found
        for i, f in marked.items()
        if i not in grouped and (found := _FRACTION.fullmatch(f))
    }
    cells = np.bincount(column.codes, minlength=len(figures)) * [
        bool(f.strip("0.,")) for f in figures
    ]
    if cells[list(fractions)].sum() > DECIMALS_SHARE * cells.sum():
        # 1.250 among figures such as 62.5 could be either.
        short = all(len(found[2]) < 3 for found in fractions.values())
        marks = {found[1] for found in fractions.values()}
        odd = [i for i, mark in grouped.items() if short and mark in marks]
        values = read_numbers(column, ".,")
    else:
        odd = [i for i, f in fractions.items() if f[1] in grouped.values() or _under_ten(f[0])]
        rest = Column(
            ["" if i in odd else text for i, text in enumerate(column.texts)], column.codes
        )
        values = read_numbers(rest, "" if _all_three_decimals(figures, unit) else ".,")
        values[np.isin(column.codes, odd)] = 0
    reading.store(name, column, values)
    reading.blank(name, np.isin(column.codes, odd), "is not written like the rest of its column")


def _under_ten(figure: str) -> bool:
    return float(figure.replace(",", ".")) < 10


def _all_three_decimals(figures: list[str], unit: str | None) -> bool:
    """1.234 beside 45 is a large count; among nothing but three-decimal figures it may be small."""
    written = [figure for figure in figures if figure.strip("0")]
    alike = all(re.fullmatch(r"\d+\.\d{3}", figure) for figure in written)
    return alike and len(written) > 2 and unit != SccUnit.CELLS


def _convert(reading: Reading, name: str, unit: SccUnit) -> None:
    if not reading.table.is_history:
        _settle_nines(reading, name)
        reading.blank(name, _in_other_unit(reading[name], unit), f"is not in {unit.in_words}")
    reading.values[name] = to_thousands(reading[name], unit)


def _in_other_unit(values: Floats, unit: SccUnit) -> Bools:
    """Stray counts in thousands among cells/mL, or the reverse."""
    round_figure = values % 1000 == 0
    if unit == SccUnit.THOUSANDS:
        return round_figure & (values > HIGHEST_USUAL_COUNT)
    small = (values > 0) & (values < 10_000) & (unit == SccUnit.CELLS)
    if not small.any():
        return small
    large = values >= 10_000
    labs_figures = large.any() and round_figure[large].mean() > 0.9
    others_are = (values[small] < 1000).any()
    return small & ~round_figure & (labs_figures | others_are | (values < 3000))


def _settle_nines(reading: Reading, name: str) -> None:
    values, answer = reading[name], reading.choices.nines
    nines = np.isin(values, NINES)
    if answer == Nines.MISSING:
        reading.blank(name, nines, "stands for a missing count")
    if answer or nines.sum() < FEWEST_NINES:
        return
    herd = column.codes if (column := reading.table.column("herd")) else np.zeros(len(values))
    tests = (
        pd.Series(nines).groupby([herd, np.nan_to_num(reading["test_date"])]).agg(["sum", "mean"])
    )
    if ((tests["sum"] >= FEWEST_NINES) & (tests["mean"] >= NINES_SHARE)).any():
        figure = f"{values[nines][0]:.0f}"
        raise Question(
            f"{nines.sum():,} counts are exactly {figure}. That can be the most that the lab's "
            "instrument shows, or its code for a missing count. Which is it?",
            "nines",
            {Nines.COUNT: "Very high counts", Nines.MISSING: "No sample"},
        )
