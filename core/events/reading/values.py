"""Turns a table of events into values. No row that may keep milk out is dropped unasked."""

import re
from collections.abc import Iterable
from functools import reduce

import numpy as np
import pandas as pd

from ...csv_export import restored
from ...errors import InputError
from ...records.choices import Choices, Question, UnreadDoses
from ...records.layout.events import cow_items
from ...records.layout.table import MISALIGNED, Table
from ...records.text.cells import Column
from ...records.text.vocabulary import EVENTS_FILE, plain, squeezed
from ...records.timeline.runs import dates_of
from ...records.values.reading import Reading
from ...records.values.tags import check_tags
from ...units import Bools, Floats, counted
from ..doses import is_dose
from ..kinds import EXITS, KINDS, SKIP, EventKind
from ..rows import cannot_have_happened
from . import dates
from .cells import ILLNESS, MEANINGS, Cells, grade_of, is_stated, product_of, quarters_of
from .medicine_columns import MedicineColumns

NO_MEDICINE, UNKNOWN = "not about udders, and no medicine is named", "unknown event"
NO_COW, NO_DATE, TO_COME = "no cow number", "no readable date", "dated in the future"
_AILING = [EventKind.CLINICAL, EventKind.TREATMENT, EventKind.DRY_OFF, ILLNESS, ""]
_SPEAKS_OF_MEDICINE = re.compile(EVENTS_FILE["products"]["in_a_note"])
_NAMES_A_MEDICINE = set(map(squeezed, EVENTS_FILE["products"]["as_the_event"]))
_SEVERAL_TAGS = re.compile(r"(?<=\d)(?:\s*[&;]\s*|,\s+|\s+and\s+)(?=\d)")


def read_event_values(table: Table, choices: Choices) -> Reading:
    """Its `events` has the table's rows, each with its own `name` and a `fault` if it is unusable.

    A row that tells of several events has a list for its `cow`, `event` or `quarter`, or for its
    `course`, which is otherwise its date.
    """
    check_tags(table)
    reading = Reading(table, choices, notes=list(table.notes))
    names, columns = table.columns[table.fields["event"]], MedicineColumns.of(reading)
    meanings, rows = _meanings(names, choices), len(table.lines)
    ailing = table.sound & np.isin(meanings, _AILING)
    milk_dates: dates.Columns = {header: table.columns[header] for header in columns.milk_ok_date}
    meat_dates = {
        header: table.columns[header] for header in [table.fields.get("meat_ok_date")] if header
    }
    day = dates.event_days(
        reading, [*milk_dates.values(), *meat_dates.values()], meanings == EventKind.DUE
    )
    milk_dates = dates.of_this_event(reading, milk_dates, day)
    known = dates.latest([day, *(dates.days_in(reading, c) for c in milk_dates.values())], rows)
    columns.ask_about_unread(reading, ailing, known)

    products = _products(table, columns.product, meanings)
    marks = [*milk_dates.values(), *(table.columns[header] for header in columns.withheld_from)]
    medicine = np.logical_or.reduce(
        [
            *(named != "" for named in products),
            *(column.map(is_stated, bool) for column in marks),
            ailing & _hints_at_medicine(table, meanings == ILLNESS),
        ]
    )
    is_ours = np.isin(meanings, list(KINDS))
    kinds = np.select([is_ours, medicine], [meanings, EventKind.TREATMENT.value], "")
    cells = Cells(reading, table.sound & (kinds != ""))
    last_dose = dates.latest(
        [day, *(dates.days_in(reading, table.columns[h]) for h in columns.last_dose)], rows
    )
    last_dose = np.where(medicine | (kinds == EventKind.TREATMENT), last_dose, day)
    diagnosis = cells.texts("diagnosis")
    events = pd.DataFrame(
        {
            **{name: reading.tags(name).map(restored).astype(str) for name in ("herd", "cow")},
            "date": dates_of(day),
            "event": kinds,
            "quarter": cells.read("quarter", quarters_of, "is not LF, RF, LH or RH"),
            "grade": cells.read("grade", grade_of, "is not 1, 2 or 3").astype(float),
            "result": cells.results(kinds == EventKind.PADDLE),
            "product": reduce(_both, products, np.full(rows, "", object)),
            "milk_ok_date": dates_of(
                _milk_ok(dates.ok_days(cells, milk_dates, last_dose), products, rows)
            ),
            "meat_ok_date": dates_of(
                dates.latest(dates.ok_days(cells, meat_dates, last_dose), rows)
            ),
            "diagnosis": np.where(is_ours | (diagnosis != ""), diagnosis, names.map(str, object)),
            **{name: cells.texts(name) for name in ("dose", "route", "batch", "by")},
        }
    )
    fault = _faults(table, events, names, meanings)
    may_hold = medicine | np.isin(kinds, [EventKind.CLINICAL, EventKind.TREATMENT])
    _ask_about_lost(reading, events, np.where(may_hold, fault, ""))
    reading.events = _with_lists(events, medicine, last_dose).assign(
        note=cells.notes, fault=fault, name=names.map(str, object)
    )
    return reading


def _with_lists(events: pd.DataFrame, medicine: Bools, last_dose: Floats) -> pd.DataFrame:
    """For several cows in a cell, the last dose of a course, and a dose that no field shows."""
    last = pd.Series(dates_of(last_dose), events.index)
    unseen, goes_on = medicine & ~is_dose(events), last > events["date"]
    several = {
        tag: tags for tag in events["cow"].unique() if (tags := _SEVERAL_TAGS.split(tag))[1:]
    }

    def listed(name: str, rows: pd.Series, lists: Iterable[list[object]]) -> pd.Series:
        column = events[name].astype(object) if rows.any() else events[name]
        return (
            column.mask(rows, pd.Series(list(lists), events.index[rows], object))
            if rows.any()
            else column
        )

    many = events["cow"].isin(list(several))
    return events.assign(
        cow=listed("cow", many, map(several.__getitem__, events["cow"][many])),
        event=listed(
            "event", unseen, ([kind, EventKind.TREATMENT.value] for kind in events["event"][unseen])
        ),
        course=listed(
            "date", goes_on, map(list, zip(events["date"][goes_on], last[goes_on], strict=True))
        ),
    )


def _meanings(names: Column, choices: Choices) -> np.ndarray:
    if strange := set(choices.events.values()) - {*KINDS, SKIP}:
        raise InputError(f"“{min(strange)}” is not a kind of event.")
    known = MEANINGS | {squeezed(name): str(kind) for name, kind in choices.events.items()}
    return names.map(lambda name: known.get(squeezed(name), ""), object)


def _products(table: Table, headers: list[str], meanings: np.ndarray) -> list[np.ndarray]:
    """One array for each column. DairyComp keeps a cause of death where it keeps medicines."""
    unused = np.isin(meanings, EXITS) & bool(cow_items(table))
    named = [np.where(unused, "", table.columns[h].map(product_of, object)) for h in headers]
    kinds = table.columns[table.fields["event"]]
    implied = kinds.map(lambda name: name * (squeezed(name) in _NAMES_A_MEDICINE), object)
    return [*named, np.where(reduce(_both, named, implied) == implied, implied, "")]


def _both(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    return np.where((one != "") & (other != ""), one + " + " + other, one + other)


def _hints_at_medicine(table: Table, is_illness: Bools) -> Bools:
    """A dose, a batch or a route, or a note that would otherwise be skipped with its illness."""
    details = (table.column(name) for name in ("dose", "batch", "route"))
    note = table.column("note") or Column.repeated(len(is_illness))
    noted = note.map(lambda text: bool(_SPEAKS_OF_MEDICINE.search(plain(text))), bool)
    stated = (column.map(is_stated, bool) for column in details if column)
    hinted: Bools = np.logical_or.reduce([noted & is_illness, *stated])
    return hinted


def _milk_ok(days: list[Floats], products: list[np.ndarray], rows: int) -> Floats:
    """Where each product has a column for its date, one of them cannot take another's."""
    dated, named = sum(~np.isnan(d) for d in days), sum(p != "" for p in products)
    return np.where((len(days) > 1) & (dated < named), np.nan, dates.latest(days, rows))


def _faults(table: Table, events: pd.DataFrame, names: Column, meanings: np.ndarray) -> np.ndarray:
    unused = (events["event"] == "").to_numpy()
    faults = {
        "no event named": unused & ~names.filled(),
        NO_MEDICINE: unused & (meanings != ""),
        NO_COW: events["cow"].isin(["", "All", "all", "ALL"]),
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
