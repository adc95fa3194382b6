"""Tables with a column for each test, turned into a row for each test."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ...units import Ints
from ..limits import Allowance
from ..text.cells import Column
from ..text.dated_headers import dated_header
from .table import Table

MOST_OTHER_COLUMNS = 20
TestColumns = Mapping[tuple[str, str], str]
"""One test's headers, by their field and the name that they will share."""


def unpivot(table: Table, allowance: Allowance) -> Table:
    """A table with dated headers as one row for each filled count; any other table unchanged."""
    dated = {header: found for header in table.columns if (found := dated_header(header))}
    counted = "scc" if any(found.field == "scc" for found in dated.values()) else "score"
    dates = [found.date for found in dated.values() if found.field == counted]
    if not dates or "scc" in table.fields:
        return table
    names = {found.field: found.name for found in dated.values()}
    tests = [
        {(found.field, names[found.field]): h for h, found in dated.items() if found.date == date}
        for date in dates
    ]
    table, test = stacked(table, tests, counted, allowance)
    return replace(
        table,
        columns=table.columns | {"column headers": Column(dates, test)},
        fields=table.fields | {"test_date": "column headers"},
    )


def stacked(
    table: Table, tests: Sequence[TestColumns], counted: str, allowance: Allowance
) -> tuple[Table, Ints]:
    """A row for each test whose `counted` field is filled, and which of `tests` each row is."""
    counts = (header for test in tests for (field, _), header in test.items() if field == counted)
    filled = sum(int(table.columns[header].filled().sum()) for header in counts)
    allowance.spend_sheet(table.name, max(0, filled - len(table.lines)), 0)
    rows, blank = len(table.lines), Column.repeated(len(table.lines))
    long = {
        key: Column.joined([table.columns[test[key]] if key in test else blank for test in tests])
        for key in dict.fromkeys(key for test in tests for key in test)
    }
    kept = np.flatnonzero(next(c for (field, _), c in long.items() if field == counted).filled())
    # Other fields, such as milk, describe the latest test alone.
    lasting = (
        ["herd", "cow", "calving_date", "parity"]
        if "calving_date" in table.fields
        else ["herd", "cow"]
    )
    fields = {field: header for field, header in table.fields.items() if field in lasting}
    used = {header for test in tests for header in test.values()}
    # A few of the rest stay, so that the user can pick the cow from among them.
    others = [header for header in table.columns if header not in used][:MOST_OTHER_COLUMNS]
    columns = {h: table.columns[h].take(kept % rows) for h in [*others, *fields.values()]}
    return replace(
        table,
        columns=columns | {name: column.take(kept) for (_, name), column in long.items()},
        fields=fields | dict(long.keys()),
        lines=table.lines[kept % rows],
        faults=table.faults.take(kept % rows),
    ), kept // rows
