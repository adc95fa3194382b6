"""Turns a table's text into values in Herdlens' own units, noting every decision."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ..csv_export import restored
from ..units import Bools, Floats
from .cells import Column
from .choices import Choices, DateOrder, MilkUnit, SccUnit
from .date_order import decide_order, order_giving
from .dates import read_dates
from .headers import stated_unit
from .measures import KG_PER, LABELS, POSSIBLE, likely_milk_unit, rescaled, typical
from .numbers import read_numbers
from .scc_units import decide_scc_unit, to_thousands
from .signs import read_signs
from .table import Table
from .vocabulary import WORDS, plain

MEASURES = ("parity", "dim", "milk", "usual_milk", "fat", "protein", "lactose", "urea")
_SPREADSHEET_TAG = re.compile(r'(\d+)[.,]0|="(\w+)"')
_THREE_DECIMALS = re.compile(r"\d+[.,]\d{3}")


@dataclass
class Reading:
    """One table's values, and how they were understood."""

    table: Table
    values: dict[str, Floats] = field(default_factory=dict)
    """Each numeric field that was read. Dates are days since 1970."""
    scc_unit: SccUnit = SccUnit.THOUSANDS
    scc_unit_reason: str = "you chose it"
    milk_unit: MilkUnit | None = None
    date_order: DateOrder | None = None
    blanked: list[tuple[int, str]] = field(default_factory=list)
    """The row of each value that was left blank, and why."""

    def __getitem__(self, name: str) -> Floats:
        return self.values[name] if name in self.values else np.full(len(self.table.lines), np.nan)

    def store(self, name: str, column: Column, values: Floats, kind: str = "number") -> None:
        """Keep a column's values, naming each cell that held something else."""
        unread = np.isnan(values)
        values[~self.table.sound] = np.nan
        self.values[name] = values
        unread[unread] = column.take(np.flatnonzero(unread)).filled()
        self.blank(name, unread, f"is not a {kind}")

    def blank(self, name: str, rows: Bools, why: str) -> None:
        """Drop these rows' values, naming each."""
        column = self.table.column(name) or self.table.column("score")
        if column and rows.any():
            rows = rows & self.table.sound
            label = LABELS.get(name, "An earlier SCC")
            self.blanked += [
                (i, f"{label} “{column[i]}” {why}") for i in np.flatnonzero(rows).tolist()
            ]
            self.values[name] = np.where(rows, np.nan, self.values[name])

    def tags(self, name: str) -> pd.Categorical:
        """A text field, empty where the file has none."""
        column = self.table.column(name) or Column.repeated(len(self.table.lines))
        clean = restored if "history_version" in self.table.fields else _as_typed
        texts = list(map(clean, column.texts))
        codes, tags = pd.factorize(pd.Series(texts, dtype=str))
        return pd.Categorical.from_codes(codes[column.codes], pd.Index(tags))


def _as_typed(tag: str) -> str:
    """Spreadsheets turn 7 into 7.0, and exports guard 007 from them as ="007"."""
    marked = _SPREADSHEET_TAG.fullmatch(tag)
    return (marked[1] or marked[2]) if marked else tag


def read_values(table: Table, choices: Choices) -> Reading:
    """Read every field. A value that is unreadable or impossible is blanked, not its row."""
    reading = Reading(table)
    for name in MEASURES:
        if column := table.column(name):
            reading.store(name, column, read_numbers(column, ".," if name == "dim" else ""))
    _read_dates(reading, choices)
    _read_counts(reading, choices.scc_unit)
    _convert_measures(reading, choices.milk_unit)
    for name, values in list(reading.values.items()):
        lowest, highest = POSSIBLE.get(name.rstrip("_0123456789"), (-np.inf, np.inf))
        values.round(2, out=values)
        reading.blank(name, (values < lowest) | (values > highest), "is not possible")
    _reconcile_calving(reading)
    for name, seen in read_signs(table, choices).items():
        reading.store(name, table.columns[table.fields[name]], seen, "clear result")
    return reading


def _read_dates(reading: Reading, choices: Choices) -> None:
    table = reading.table
    test, calving = table.column("test_date"), table.column("calving_date")
    if not test and choices.test_date:
        test = Column.repeated(len(table.lines), choices.test_date.isoformat())
    if not test:
        return
    reading.date_order = (
        choices.date_order
        or (choices.test_date and order_giving(test, choices.test_date))
        or decide_order(
            test, calving, table.unused().values(), reading.values.get("dim"), table.column("cow")
        )
    )
    for name, column in (("test_date", test), ("calving_date", calving)):
        if column:
            days = read_dates(column, reading.date_order or DateOrder.DAY_FIRST)
            reading.store(name, column, days, "date")


def _read_counts(reading: Reading, chosen: SccUnit | None) -> None:
    table = reading.table
    counts, scores = table.column("scc"), table.column("score")
    use_scores = scores is not None and (counts is None or not counts.filled().any())
    header = table.fields.get("score" if use_scores else "scc")
    if header is None:
        return
    values = _count_figures(table.columns[header], chosen or stated_unit(header), use_scores)
    values[~table.sound] = np.nan
    if chosen:
        reading.scc_unit = chosen
    else:
        beside = read_numbers(scores) if scores and not use_scores else None
        reading.scc_unit, reading.scc_unit_reason = decide_scc_unit(header, values, beside)
    reading.store("scc", table.columns[header], values)
    reading.values["scc"] = to_thousands(values, reading.scc_unit)
    for name, earlier in table.fields.items():
        if name.startswith("previous_scc"):
            stated = next((unit for unit in SccUnit if unit == stated_unit(earlier)), None)
            own_unit = stated if stated_unit(earlier) != stated_unit(header) else None
            unit = own_unit or (SccUnit.THOUSANDS if use_scores else reading.scc_unit)
            reading.store(
                name,
                table.columns[earlier],
                _count_figures(table.columns[earlier], unit, False),
            )
            reading.values[name] = to_thousands(reading.values[name], unit)


def _count_figures(column: Column, unit: str | None, is_score: bool) -> Floats:
    """1.234 beside 45 is a large count; among nothing but three-decimal figures it may be small."""
    figures = [text for text in column.texts if text.strip("0")]
    all_decimals = all(map(_THREE_DECIMALS.fullmatch, figures))
    small = is_score or unit in (SccUnit.LINEAR_SCORE, SccUnit.NATURAL_LOG, SccUnit.MILLIONS)
    if small or (all_decimals and len(figures) > 2 and unit != SccUnit.CELLS and "." in figures[0]):
        return read_numbers(column)
    return read_numbers(column, ".,")


def _convert_measures(reading: Reading, chosen: MilkUnit | None) -> None:
    table, values = reading.table, reading.values
    for name in ("parity", "fat", "protein", "lactose", "urea", "usual_milk"):
        if name in values:
            values[name][values[name] == 0] = np.nan
            if name not in ("parity", "usual_milk") and "history_version" not in table.fields:
                values[name] = rescaled(name, values[name], stated_unit(table.fields[name]))
    yields = [name for name in ("milk", "usual_milk") if name in values]
    if not yields:
        return
    if not chosen and 150 < typical(values[yields[0]]) < 600 and len(table.lines) > 2:
        values |= {name: values[name] / 10 for name in yields}  # Tenths, kept as whole numbers.
    american = reading.date_order == DateOrder.MONTH_FIRST or any(
        plain(header) in WORDS["dairycomp"] for header in table.columns
    )
    stated = {n: u for n in yields for u in MilkUnit if u == stated_unit(table.fields[n])}
    reading.milk_unit = (
        chosen or next(iter(stated.values()), None) or likely_milk_unit(values[yields[0]], american)
    )
    for name in yields:
        values[name] = values[name] * KG_PER[chosen or stated.get(name, reading.milk_unit)]


def _reconcile_calving(reading: Reading) -> None:
    """Fill days in milk and the calving date from each other."""
    if "test_date" not in reading.values:
        return
    days = reading["test_date"] - reading["calving_date"]
    # Some exports stamp every test with the cow's latest calving and lactation number.
    later = days < 0
    reading.values["parity"] = np.where(later, np.nan, reading["parity"])
    dim = np.where((days >= 0) & (days <= POSSIBLE["dim"][1]), days, reading["dim"].round())
    reading.blank("calving_date", later, "is after the test")
    reading.values |= {"dim": dim, "calving_date": reading["test_date"] - dim}
