"""Turns a table's text into values in Herdlens' own units, noting every decision."""

import numpy as np

from ...errors import InputError
from ..choices import Choices
from ..fields import COMPONENTS, POSSIBLE, Kind, fields_of
from ..layout.table import Table
from ..text.numbers import read_numbers
from .components import convert_component
from .counts import read_counts
from .dating import days_of_period, read_test_dates, reconcile_calving
from .parts import milk_shares
from .reading import Reading
from .sign_headers import sign_headers
from .signs import read_signs
from .tags import check_tags
from .yields import convert_yields


def read_values(table: Table, choices: Choices, dated: bool = True) -> Reading:
    """Read every field. A value that is unreadable or impossible is blanked, not its row."""
    check_tags(table)
    reading = Reading(table, choices, notes=list(table.notes))
    for name in fields_of(Kind.NUMBER, Kind.COMPONENT):
        if column := table.column(name):
            reading.store(name, column, read_numbers(column, ".," if name == "dim" else ""))
            if name not in ("dim", "milk"):
                reading.values[name][reading[name] == 0] = np.nan
    read_test_dates(reading, derive=dated)
    read_counts(reading)
    if "milk" in reading.values:
        reading.values["milk"] = milk_shares(reading, reading["milk"])
    convert_yields(reading, days_of_period(reading))
    for name in COMPONENTS:
        if name in reading.values and not table.is_history:
            convert_component(reading, name)
    _blank_impossible(reading)
    if table.is_history:
        _check_history(reading)
    reconcile_calving(reading)
    _read_signs(reading)
    if dated and np.isnan(reading["scc"]).all():
        reading.notes.append("There are no counts in it, so it is not a herd test.")
    _note_encoding(reading)
    return reading


def _blank_impossible(reading: Reading) -> None:
    for name, values in list(reading.values.items()):
        lowest, highest = POSSIBLE.get(name.rstrip("_0123456789"), (-np.inf, np.inf))
        values.round(2, out=values)
        reading.blank(name, (values < lowest) | (values > highest), "is not possible")


def _read_signs(reading: Reading) -> None:
    table, choices = reading.table, reading.choices
    for name, seen in read_signs(table, choices).items():
        reading.store(name, table.columns[table.fields[name]], seen, "clear result")
    if (headers := sign_headers(table, choices)) and not table.is_history:
        reading.notes.append(f"Signs were read from: {', '.join(f'“{h}”' for h in headers)}.")


def _check_history(reading: Reading) -> None:
    """Herdlens writes no bad value, so a few mean that the others cannot be trusted either."""
    if len(reading.blanked) > min(2, len(reading.table.lines) // 50):
        row, why = reading.blanked[0]
        raise InputError(
            f"This history file has been changed, probably by being saved in Excel: on line "
            f"{reading.table.lines[row]}, {why}. Use the file as Herdlens wrote it."
        )


def _note_encoding(reading: Reading) -> None:
    table = reading.table
    if reading.choices.encoding or not table.encoding or table.encoding.startswith("utf"):
        return
    names = [text for f in ("cow", "herd") if (c := table.column(f)) for text in c.texts]
    if example := next((name for name in names if not name.isascii()), None):
        reading.notes.append(
            f"The text was read as {table.encoding}. If “{example}” is not what was typed, choose "
            "another encoding."
        )
