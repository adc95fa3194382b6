"""Turns a table of events into values. No row that may keep milk out is dropped unasked."""

from functools import reduce

import numpy as np
import pandas as pd

from ...csv_export import restored
from ...errors import InputError
from ...records.choices import Choices, DateOrder, Question, UnreadDoses
from ...records.event_fields import EVENT_LABELS
from ...records.layout.events import cow_items
from ...records.layout.table import MISALIGNED, Table
from ...records.text.cells import Column
from ...records.text.dates import has_time_of_day, read_dates
from ...records.text.vocabulary import EVENTS_FILE, squeezed
from ...records.timeline.runs import dates_of
from ...records.values.date_order import order_of_events
from ...records.values.reading import Reading
from ...records.values.tags import check_tags
from ...units import Bools, Floats, counted
from ..kinds import EXITS, KINDS, SKIP, EventKind
from ..rows import cannot_have_happened
from .cells import Cells, grade_of, is_stated, product_of, quarters_of
from .medicine_columns import MedicineColumns

NO_MEDICINE, UNKNOWN = "not about udders, and no medicine is named", "unknown event"
NO_COW, NO_DATE, TO_COME = "no cow number", "no readable date", "dated in the future"
ILLNESS = "illness"
_MEANINGS = {
    squeezed(word): str(meaning)
    for meaning in (*KINDS, ILLNESS, SKIP)
    for word in (*EVENTS_FILE["kinds"][meaning], *([meaning] if meaning in KINDS else []))
}
_AILING = [EventKind.CLINICAL, EventKind.TREATMENT, EventKind.DRY_OFF, ILLNESS, ""]


def read_event_values(table: Table, choices: Choices) -> Reading:
    """Its `events` has the table's rows, each with its own `name` and a `fault` if it is unusable.

    A row's `event` and `quarter` can be lists.
    """
    check_tags(table)
    reading = Reading(table, choices, notes=list(table.notes))
    names, columns = table.columns[table.fields["event"]], MedicineColumns.of(reading)
    meanings = _meanings(names, choices)
    product = _products(table, columns.product, np.isin(meanings, EXITS))
    milk_dates = {header: table.columns[header] for header in columns.milk_ok_date}
    day = _days(reading, list(milk_dates.values()), meanings)
    columns.ask_about_unread(reading, table.sound & np.isin(meanings, _AILING), day)
    milk_dates = _of_this_event(reading, milk_dates, day)

    stated = [column.map(is_stated, bool) for column in milk_dates.values()]
    medicine = np.logical_or.reduce([product != "", *stated])
    is_ours = np.isin(meanings, list(KINDS))
    kinds = np.select([is_ours, medicine], [meanings, EventKind.TREATMENT.value], "")
    cells = Cells(reading, table.sound & (kinds != ""))
    diagnosis = cells.texts("diagnosis")
    meat_dates = {EVENT_LABELS["meat_ok_date"]: cells.column("meat_ok_date")}
    events = pd.DataFrame(
        {
            **{name: reading.tags(name).map(restored).astype(str) for name in ("herd", "cow")},
            "date": dates_of(day),
            "event": kinds,
            "quarter": cells.read("quarter", quarters_of, "is not LF, RF, LH or RH"),
            "grade": cells.read("grade", grade_of, "is not 1, 2 or 3").astype(float),
            "result": cells.results(kinds == EventKind.PADDLE),
            "product": product,
            "milk_ok_date": dates_of(_latest_day(cells, milk_dates, day)),
            "meat_ok_date": dates_of(_latest_day(cells, meat_dates, day)),
            "diagnosis": np.where(is_ours | (diagnosis != ""), diagnosis, names.map(str, object)),
            **{name: cells.texts(name) for name in ("dose", "route", "batch", "by")},
        }
    )
    fault = _faults(table, events, names, meanings)
    may_hold = medicine | np.isin(kinds, [EventKind.CLINICAL, EventKind.TREATMENT])
    _ask_about_lost(reading, events, np.where(may_hold, fault, ""))
    # Its only sign of a dose was a milk date that could not be read.
    hidden = medicine & (product == "") & events["milk_ok_date"].isna().to_numpy()
    also = pd.Series([[kind, EventKind.TREATMENT.value] for kind in kinds[hidden]], dtype=object)
    reading.events = events.assign(
        event=events["event"].astype(object).mask(hidden, also.set_axis(events.index[hidden])),
        note=cells.notes,
        fault=fault,
        name=names.map(str, object),
    )
    return reading


def _meanings(names: Column, choices: Choices) -> np.ndarray:
    if strange := set(choices.events.values()) - {*KINDS, SKIP}:
        raise InputError(f"“{min(strange)}” is not a kind of event.")
    known = _MEANINGS | {squeezed(name): str(kind) for name, kind in choices.events.items()}
    return names.map(lambda name: known.get(squeezed(name), ""), object)


def _products(table: Table, headers: list[str], leaves: Bools) -> np.ndarray:
    """DairyComp keeps a cause of death where it keeps medicines."""
    named = [table.columns[header].map(product_of, object) for header in headers]
    products = reduce(_both, named, np.full(len(table.lines), "", object))
    return np.where(leaves & bool(cow_items(table)), "", products)


def _both(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    return np.where((one != "") & (other != ""), one + " + " + other, one + other)


def _days(reading: Reading, milk_dates: list[Column], meanings: np.ndarray) -> Floats:
    table = reading.table
    date = table.columns[table.fields["date"]]
    reading.date_order = reading.choices.date_order or order_of_events(
        date,
        [*milk_dates, *filter(None, [table.column("meat_ok_date")])],
        table.unused().values(),
        table.sound & (meanings != EventKind.DUE),
    )
    return read_dates(date, reading.date_order or DateOrder.DAY_FIRST)


def _of_this_event(reading: Reading, columns: dict[str, Column], day: Floats) -> dict[str, Column]:
    """A date that DairyComp repeats on all of a cow's rows is of her last event before it."""
    for header in columns.keys() & cow_items(reading.table):
        column = columns[header]
        before = pd.Series(day).where(day <= _ok_days(reading, column))
        is_last = before == before.groupby(reading.tags("cow").codes).transform("max")
        columns[header] = Column.of(np.where(is_last, column.map(str, object), "").tolist())
    return columns


def _ok_days(reading: Reading, column: Column) -> Floats:
    """A time of day rounds up."""
    days = read_dates(column, reading.date_order or DateOrder.DAY_FIRST)
    rounded: Floats = days + column.map(has_time_of_day, bool)
    return rounded


def _latest_day(cells: Cells, columns: dict[str, Column], day: Floats) -> Floats:
    latest = np.full(len(day), np.nan)
    for label, column in columns.items():
        days = _ok_days(cells.reading, column)
        unusable = np.isnan(days) | (days < day)
        cells.give_up(label, column, unusable, "is not a date on or after the event's")
        latest = np.fmax(latest, np.where(unusable, np.nan, days))
    return latest


def _faults(table: Table, events: pd.DataFrame, names: Column, meanings: np.ndarray) -> np.ndarray:
    unused = (events["event"] == "").to_numpy()
    faults = {
        "no event named": unused & ~names.filled(),
        NO_MEDICINE: unused & (meanings != ""),
        NO_COW: events["cow"] == "",
        NO_DATE: events["date"].isna(),
        TO_COME: ~unused & cannot_have_happened(events),
    }
    unknown = names.map(lambda name: f"{UNKNOWN} “{name}”", object)
    return np.select(
        [~table.sound, *faults.values(), unused],
        [table.faults.map(str, object), *faults, unknown],
        "",
    )


def _ask_about_lost(reading: Reading, events: pd.DataFrame, fault: np.ndarray) -> None:
    """`fault` is blank for the rows that are neither a case nor a dose."""
    over = events["milk_ok_date"] <= pd.Timestamp.today()
    lost = np.flatnonzero(np.isin(fault, [MISALIGNED, NO_COW, NO_DATE, TO_COME]) & ~over)
    if len(lost) and not reading.choices.unread_doses:
        raise Question(
            f"{counted(len(lost), 'row')} with a case or a treatment cannot be used, so a cow's "
            f"milk could reach the tank. The first is line {reading.table.lines[lost[0]]}: "
            f"{fault[lost[0]]}. Correct the file and add it again.",
            "unread_doses",
            {UnreadDoses.LEAVE_OUT: "Leave those rows out: I will record them myself"},
        )
