"""When each test was: read from its column, worked out, or asked for."""

import datetime
from dataclasses import replace

import numpy as np
import pandas as pd

from ...units import Floats, Ints, counted
from ..choices import Choices, DateOrder, FutureTests, Question
from ..fields import POSSIBLE
from ..layout.table import Table
from ..text.cells import Column
from ..text.dates import date_in_words, day_number, read_date, read_dates
from ..timeline.runs import dates_of, day_numbers
from .date_order import order_giving, order_of_calvings, order_of_tests
from .parts import part_columns
from .reading import Reading

# Up to this share, a cow on two rows is a slip in one test's list.
REPEATED_SHARE = 0.1
DATES_NAMED = 3
LONGEST_PERIOD_DAYS = 31


def with_test_dates(table: Table, choices: Choices) -> Table:
    """The table, once it is clear where its test dates come from. Raises a `Question` if not."""
    if "test_date" in table.fields or can_derive(table):
        return table
    if not cows_repeat([table]):
        if choices.test_date:
            return table
        raise Question("No single column gives the test date. When was this test?", "test_date")
    found = [header for header, column in table.unused().items() if _dates_tests(table, column)]
    if len(found) != 1 or "test_date" in choices.columns:
        raise Question(
            "Cows have several rows each, but no column was recognised as the test date, so their "
            f"tests cannot be put in order. {table.columns_in_words()}",
            "columns",
        )
    note = f"“{found[0]}” was taken as the test date."
    return replace(table, fields=table.fields | {"test_date": found[0]}, notes=(*table.notes, note))


def can_derive(table: Table) -> bool:
    return {"calving_date", "dim"} <= set(table.fields)


def cows_repeat(tables: list[Table]) -> bool:
    """Whether these tables hold more than one test of their cows."""
    rows = pd.concat(map(_identities, tables))
    return bool(rows.duplicated().mean() > REPEATED_SHARE)


def _identities(table: Table) -> pd.Series:
    columns = [*filter(None, map(table.column, ("herd", "cow"))), *part_columns(table)]
    joined = np.sum([column.map("{}|".format, object) for column in columns], axis=0)
    return pd.Series(joined, index=range(len(table.lines)))[table.sound]


def _dates_tests(table: Table, column: Column) -> bool:
    """Dates that herd mates share and that tell each cow's rows apart, as no birth date does."""
    written = [text for text in column.texts[:50] if text and not text.isdecimal()]
    dated = [any(np.isfinite(read_date(text, order)) for order in DateOrder) for text in written]
    if not dated or np.mean(dated) < 0.9 or 2 * len(column.texts) > len(column.codes):
        return False
    rows = pd.DataFrame({"cow": _identities(table), "date": column.codes[table.sound]})
    return bool(rows.duplicated().mean() <= REPEATED_SHARE)


def read_test_dates(reading: Reading, derive: bool) -> None:
    """Store the test and calving dates. `derive` allows calving date + days in milk."""
    table, choices = reading.table, reading.choices
    test, calving = table.column("test_date"), table.column("calving_date")
    if not test and choices.test_date and not ("cow" in table.fields and cows_repeat([table])):
        test = Column.repeated(len(table.lines), choices.test_date.isoformat())
    others = table.unused().values()
    if test:
        reading.date_order = (
            choices.date_order
            or (choices.test_date and order_giving(test, choices.test_date))
            or order_of_tests(test, calving, others, reading.values.get("dim"), table.column("cow"))
        )
    elif derive and calving:
        reading.date_order = choices.date_order or order_of_calvings(
            calving, others, reading["dim"]
        )
    else:
        return
    for name, column in (("test_date", test), ("calving_date", calving)):
        if column:
            days = read_dates(column, reading.date_order or DateOrder.DAY_FIRST)
            reading.store(name, column, days, "date")
    if not test:
        _derive(reading)
    if choices.future_tests == FutureTests.YEAR_EARLIER:
        _move_back_a_year(reading)


def last_possible_day() -> int:
    """The user's day may be one ahead of this computer's."""
    return day_number(datetime.date.today()) + 1


def _move_back_a_year(reading: Reading) -> None:
    days = reading["test_date"]
    earlier = day_numbers(pd.Series(dates_of(days)) - pd.DateOffset(years=1))
    reading.values["test_date"] = np.where(days > last_possible_day(), earlier, days)


def _derive(reading: Reading) -> None:
    dim = np.where(reading["dim"] <= POSSIBLE["dim"][1], reading["dim"].round(), np.nan)
    days = reading.values["test_date"] = (
        reading["calving_date"] + dim - reading.table.dim_at_calving
    )
    found = np.unique(days[~np.isnan(days)])
    if len(found) > DATES_NAMED:
        span = f"{date_in_words(found[0])} to {date_in_words(found[-1])}"
        dates = f"{counted(len(found), 'date')} from {span}"
    else:
        dates = ", ".join(map(date_in_words, found))
    reading.notes.append(
        f"There is no test date, so it was worked out from calving date and days in milk: {dates}. "
        "Check this: some programs count days in milk up to the day of export."
    )


def days_of_period(reading: Reading) -> Floats | None:
    """Takes out a "days in milk" column that counts the days that each row sums up.

    Such a column does not grow from row to row, and would have her calve every week.
    """
    cow, dim = reading.table.column("cow"), reading["dim"]
    if not cow or "calving_date" in reading.values or not (dim <= LONGEST_PERIOD_DAYS).any():
        return None
    order: Ints = np.lexsort((reading["test_date"], cow.codes, reading.tags("herd").codes))
    gap, later = np.diff(reading["test_date"][order]), dim[order][1:]
    pairs = (np.diff(cow.codes[order]) == 0) & (gap > 0) & (gap <= LONGEST_PERIOD_DAYS + 5)
    pairs &= ~np.isnan(later)
    if not pairs.any() or (later[pairs] <= gap[pairs]).mean() < 0.8:
        return None
    reading.notes.append(
        f"“{reading.table.fields['dim']}” counts the days in each period, not the days since "
        "calving, so no calving dates were taken from it."
    )
    return reading.values.pop("dim")


def reconcile_calving(reading: Reading) -> None:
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
