"""NMR's Datastream (UK). Its statement section has each animal's tests and events.

The layout is that of github.com/barnettben/Datastream. A record is one line, and its first cell
says what kind it is.
"""

import re
from collections.abc import Iterator

from ...errors import InputError
from ..limits import Allowance
from ..text.cells import Column, Sheet
from ..text.dates import YEARS

OPENING = re.compile(r"H1,\d+,.*[\r\n]+H2,")
TEST_HEADERS = ["Herd", "Cow", "Test date", "Calving date", "Lactation number"]
TEST_HEADERS += ["Milk (kg)", "Fat (%)", "Protein (%)", "Lactose (%)", "SCC (x1000)"]
EVENT_HEADERS = ["Herd", "Cow", "Date", "Event"]
HERD, ANIMAL, TEST, CALVINGS = "S0", "S1", "S3", ("S5", "S7")
EVENTS = {
    "S4": "Service",
    "S5": "Calving",
    "S7": "Calving",
    "S8": "No sample",
    "S9": "Milked once a day",
    "SA": "Milked once a day",
    "SB": "Assumed dry",
    "SC": "Dry",
    "SD": "Suckling",
    "SE": "Absent",
    "SF": "Barren",
    "SG": "Abortion",
    "SH": "Sick",
    "SI": "Lame",
    "SJ": "Mastitis",
    "SK": "Dead",
    "SL": "Sold in previous herd",
    "SM": "Sold",
}
Record = list[str]


def read_datastream(name: str, text: str, allowance: Allowance) -> list[Sheet]:
    """A sheet of tests and a sheet of events, where there are any."""
    allowance.check_sheet(name, text.count("\nS"), len(TEST_HEADERS))
    tests: list[Record] = []
    events: list[Record] = []
    try:
        for herd, animal, *records in _statements(text):
            who = ["/".join(herd[1:4]), animal[2]]
            tests += ([*who, *test] for test in _tests(animal, records))
            events += ([*who, _date(r[1]), EVENTS[r[0]]] for r in records if r[0] in EVENTS)
    except (IndexError, ValueError) as error:
        raise InputError(f"{name} is damaged or was cut short. Download it again.") from error
    sheets = []
    for title, headers, rows in (("tests", TEST_HEADERS, tests), ("events", EVENT_HEADERS, events)):
        if rows:
            allowance.spend_sheet(name, len(rows), len(headers))
            columns = [Column.of(cells) for cells in zip(headers, *rows, strict=True)]
            sheets.append(Sheet(f"{name} [{title}]", columns))
    return sheets


def _statements(text: str) -> Iterator[list[Record]]:
    """For each animal: her herd's record, her own, and those that follow it."""
    statement: list[Record] = []
    herd: Record = []
    for line in text.splitlines():
        record = [cell.strip() for cell in line.split(",")] if line.startswith("S") else [""]
        if record[0] == HERD:
            herd = record
        elif record[0] == ANIMAL:
            if statement:
                yield statement
            statement = [herd, record]
        elif statement and record[0]:
            statement.append(record)
    if statement:
        yield statement


def _tests(animal: Record, records: list[Record]) -> Iterator[Record]:
    """Her record gives her latest lactation's number, so earlier ones are counted back from it."""
    parity = (int(animal[5]) or int(animal[6])) - sum(r[0] in CALVINGS for r in records)
    calved = _date(animal[9])
    for record in records:
        if record[0] in CALVINGS:
            calved, parity = _date(record[1]), parity + 1
        elif record[0] == TEST:
            contents = (f"{int(cell) / 100:.2f}" for cell in record[6:9])
            yield [
                _date(record[1]),
                calved,
                str(max(parity, 0)),
                f"{int(record[5]) / 10:.1f}",
                *contents,
                str(int(record[11])),
            ]


def _date(yymmdd: str) -> str:
    if not int(yymmdd):
        return ""
    year, month, day = (int(yymmdd) // 100**place % 100 for place in (2, 1, 0))
    return f"{YEARS[(year - YEARS[0]) % 100]}-{month:02}-{day:02}"
