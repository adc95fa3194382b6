"""What was read and what was added to the farm, in words."""

import pandas as pd

from ..farm.imports import HerdChange
from ..records.reader import Records
from ..records.timeline.pooling import as_tests
from ..units import counted


def tests_in_words(table: pd.DataFrame) -> str:
    """The cows, tests and dates of a checked table."""
    dates = table.loc[~table["date_estimated"], "test_date"].agg(["min", "max"])
    when = " to ".join(dict.fromkeys(f"{day.day} {day:%b %Y}" for day in dates.dropna()))
    herds, tests = table["herd"].nunique(), as_tests(table)
    where = f" in {herds} herds" if herds > 1 else ""
    dated = tests.loc[~tests["date_estimated"], "herd_test"].nunique()
    cows = counted(table["animal"].nunique(), "cow")
    pooled = " Daily counts were pooled into monthly tests." if tests["counts_pooled"].any() else ""
    return f"{cows}{where}, {counted(dated, 'test')}, {when}.{pooled}"


def records_in_words(tests: pd.DataFrame, events: pd.DataFrame) -> str:
    logged = f"{counted(len(events), 'event')}." if len(events) or tests.empty else ""
    return f"{tests_in_words(tests) if len(tests) else ''} {logged}".strip()


def reading_in_words(records: Records) -> str:
    """The units that the files were read in, and how much of them was used."""
    units = sorted(
        {reading.scc_unit.in_words for reading in records.readings if not reading.table.is_events}
    )
    guessed = {reading.milk_unit for reading in records.readings if reading.milk_unit_guessed}
    yields = [
        f"{unit} (judged by its size)" if unit in guessed else unit
        for unit in sorted({reading.milk_unit for reading in records.readings if reading.milk_unit})
    ]
    milk = f", milk as {' and '.join(yields)}" if yields else ""
    read_as = f"SCC read as {' and '.join(units)}{milk}. " if units else ""
    return f"{read_as}{records.rows_used:,} of {counted(records.rows_read, 'row')} used."


def summary(records: Records) -> str:
    return f"{records_in_words(records.table, records.events)} {reading_in_words(records)}"


def corrections_in_words(records: Records) -> list[str]:
    return [
        f"Cow {fix.cow}'s count of {fix.test_date:%d %b %Y} was corrected from "
        f"{1000 * fix.was:,.0f} to {1000 * fix.now:,.0f} cells/mL."
        for fix in records.corrections.itertuples()
    ]


def herd_in_words(herd: str) -> str:
    return f"herd {herd}" if herd else "your herd"


def changes_in_words(changes: list[HerdChange]) -> str:
    """
    >>> changes_in_words([HerdChange("Hill", False, 95, 1, 0)])
    'Added to herd Hill: 95 new rows, 1 changed, 0 repeated.'
    """
    if not changes:
        return "Nothing was added."
    started = sum(change.is_new_herd for change in changes)
    if len(changes) == 1:
        where = f"{'Started' if started else 'Added to'} {herd_in_words(changes[0].herd)}"
    else:
        where = f"Added to {counted(len(changes), 'herd')}, {started:,} of them new"
    new = counted(sum(change.new for change in changes), "new row")
    changed, repeated = sum(c.changed for c in changes), sum(c.repeated for c in changes)
    events, new_events = sum(c.events for c in changes), sum(c.new_events for c in changes)
    parts = {
        f"{new}, {changed:,} changed, {repeated:,} repeated": any(c.has_tests for c in changes),
        f"{counted(new_events, 'new event')}, {events - new_events:,} repeated": events,
    }
    return f"{where}: {'; '.join(filter(parts.get, parts))}."
