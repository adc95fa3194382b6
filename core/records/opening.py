"""From uploaded files to readings, asking wherever a file is ambiguous."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import InputError
from .choices import Choices, MilkUnit, Question, SccUnit
from .event_fields import EVENT_LABELS, REQUIRED_OF_EVENTS
from .fields import LABELS
from .layout.events import as_events
from .layout.pcdart import as_pcdart
from .layout.table import Table, find_table
from .layout.wide import unpivot
from .limits import LONGEST_CELL, Allowance, Limits, cell_too_long
from .sheets.containers import File, sheets_in
from .text.cells import Sheet
from .text.memo import one_upload
from .text.vocabulary import plain
from .values.counts import fits_its_unit
from .values.dating import can_derive, cows_repeat, with_test_dates
from .values.interpret import read_values
from .values.reading import Reading

Read = Callable[[Table, Choices], Reading]
HISTORY_VERSION = 1
HIDDEN, NO_RECORDS = "it is hidden", "it has no cow and SCC columns"


@dataclass(frozen=True)
class Answers:
    """The user's choices, from the most particular to the most general."""

    per_file: Mapping[str, Choices] = field(default_factory=dict)
    for_all: Choices = field(default_factory=Choices)
    per_layout: Mapping[str, Choices] = field(default_factory=dict)

    def about(self, name: str, layout: str = "") -> Choices:
        if not (self.per_file or self.per_layout):
            return self.for_all
        # A farm's names for its events hold whichever items an export has.
        events = {n: kind for c in self.per_layout.values() for n, kind in c.events.items()}
        general = self.for_all.over(replace(self.per_layout.get(layout, Choices()), events=events))
        return self.per_file.get(name, Choices()).over(general)


@dataclass(frozen=True)
class Upload:
    """The tables found in some files, before their values are read."""

    tables: list[Table]
    """Those that hold tests."""
    answers: Answers
    skipped: dict[str, str]
    """The sheets that were passed over, and why."""
    spare: list[Table]
    """Those of them that the user could have read by naming their columns."""
    event_tables: list[Table]

    def read(self, required: Collection[str]) -> list[Reading]:
        """Read every table. Raises the first `Question` that one of them leaves open."""
        dated = "test_date" in required

        def read(table: Table, choices: Choices) -> Reading:
            choices = _checked(table, choices, required)
            return read_values(with_test_dates(table, choices) if dated else table, choices, dated)

        return _read_all(self.tables, self._without_shared_date() if dated else self.answers, read)

    def read_events(self, read_values: Read) -> list[Reading]:
        def read(table: Table, choices: Choices) -> Reading:
            return read_values(table, _checked(table, choices, REQUIRED_OF_EVENTS))

        return _read_all(self.event_tables, self.answers, read)

    def _without_shared_date(self) -> Answers:
        """One date for all files cannot be right if the same cows are in several undated ones."""
        undated = [t for t in self.tables if "test_date" not in t.fields and "cow" in t.fields]
        if not (self.answers.for_all.test_date and undated[1:] and cows_repeat(undated)):
            return self.answers
        if not all(map(can_derive, undated)):
            raise InputError(
                f"{undated[0].name} and {undated[1].name} have no test dates and hold the same "
                "cows, so one date cannot be right for both. Add them one at a time, each with "
                "its own date."
            )
        return replace(self.answers, for_all=replace(self.answers.for_all, test_date=None))


@one_upload()
def _read_all(tables: list[Table], answers: Answers, read: Read) -> list[Reading]:
    readings, questions = [], []
    for table in tables:
        try:
            readings.append(_read_remembering(table, answers, read))
        except Question as question:
            questions.append((table, question))
        except InputError as error:
            raise InputError(f"{table.name}: {error}") from error
    if questions:
        table, first = questions[0]
        first.args = (f"{table.name}: {first}",)
        # Exports with the same columns share their habits, but not their date or SCC unit.
        alike = [other.name for other in tables if other.layout == table.layout]
        own = first.setting in ("test_date", "scc_unit", "unread_doses")
        first.files = [table.name] if own else alike
        first.files = sorted(first.files, key=table.name.__ne__)
        raise first
    return readings


def _read_remembering(table: Table, answers: Answers, read: Read) -> Reading:
    """An answer about an earlier file gives way where this one shows that the habit has changed."""
    given, choices = answers.about(table.name), answers.about(table.name, table.layout)
    if choices.date_order != given.date_order:
        try:
            return _read_remembering(table, _forgetting(answers, table, "date_order"), read)
        except Question as question:
            if question.setting != "date_order":
                raise
    reading = read(table, choices)
    if choices.scc_unit != given.scc_unit and not fits_its_unit(reading):
        return _read_remembering(table, _forgetting(answers, table, "scc_unit"), read)
    return reading


def _forgetting(answers: Answers, table: Table, setting: str) -> Answers:
    blank: dict[str, Any] = {setting: None}
    forgotten = {table.layout: replace(answers.per_layout[table.layout], **blank)}
    return replace(answers, per_layout={**answers.per_layout, **forgotten})


def _checked(table: Table, choices: Choices, required: Collection[str]) -> Choices:
    """The choices to read it with, once it is known to have rows and the required columns."""
    if table.is_history:
        _check_version(table)
        choices = replace(choices, scc_unit=SccUnit.THOUSANDS, milk_unit=MilkUnit.KG)
    missing = [name for name in required if not _has(table, name)]
    if set(missing) - {"test_date"}:
        missing = [
            n for n in missing if n != "test_date" or not (choices.test_date or can_derive(table))
        ]
        labels = EVENT_LABELS | LABELS
        names = " or ".join(labels[n] if n == "scc" else labels[n].lower() for n in missing)
        raise Question(
            f"No single column was recognised as {names}. {table.columns_in_words()}", "columns"
        )
    if not len(table.lines):
        raise InputError("There are headers, but no rows under them.")
    return choices


def _check_version(table: Table) -> None:
    texts = table.columns[table.fields["history_version"]].texts
    if any(text.isdecimal() and int(text[:9]) > HISTORY_VERSION for text in texts):
        raise InputError("This history file is from a newer Herdlens. Upgrade to open it.")


@one_upload()
def open_files(
    files: Iterable[File], answers: Answers | None = None, limits: Limits | None = None
) -> Upload:
    """Find the tables that hold records."""
    answers, allowance = answers or Answers(), Allowance(limits or Limits())
    tables: list[Table] = []
    skipped: dict[str, str] = {}
    spare: list[Table] = []
    for file in files:
        inside, unopened = _tables_in(file, answers, allowance)
        if not inside:
            hidden = HIDDEN in unopened.values()
            cause = "its only records are on hidden sheets" if hidden else "it holds no table"
            raise InputError(f"{file.name} is empty: {cause}.")
        useful = _with_records(inside, answers)
        others = [table for table in inside if not any(table is kept for kept in useful)]
        tables, spare = tables + useful, spare + others
        skipped |= unopened | {table.name: NO_RECORDS for table in others}
    if not tables:
        raise InputError("No file was given.")
    headers = {plain(header) for table in tables for header in table.columns}
    for header in answers.for_all.columns.values():
        if header and plain(header) not in headers:
            raise InputError(f"No column is headed “{header}”. {tables[0].columns_in_words()}")
    tests, events = ([t for t in tables if t.is_events is wanted] for wanted in (False, True))
    return Upload(tests, answers, skipped, spare, events)


def _tables_in(
    file: File, answers: Answers, allowance: Allowance
) -> tuple[list[Table], dict[str, str]]:
    """A file's tables, and why any other sheet of it was not opened."""
    tables, unopened = [], {}
    for sheet in sheets_in(file, allowance, lambda name: answers.about(name).encoding):
        if sheet.hidden:
            unopened[sheet.name] = HIDDEN
        elif table := _table_in(sheet, answers, allowance):
            tables.append(table)
        elif sheet.notes:
            unopened[sheet.name] = "it holds no table"
    # An encoding that was chosen for a layout is known only once the headers have been read.
    encodings = {
        table.name: replace(answers.about(table.name), encoding=encoding)
        for table in tables
        if (encoding := answers.about(table.name, table.layout).encoding)
        and not answers.about(table.name).encoding
        and table.encoding
        and not table.encoding.startswith("utf")
    }
    if encodings:
        again = replace(answers, per_file={**answers.per_file, **encodings})
        return _tables_in(file, again, Allowance(allowance.limits))
    return tables, unopened


def _table_in(sheet: Sheet, answers: Answers, allowance: Allowance) -> Table | None:
    if any(max(map(len, column.texts), default=0) > LONGEST_CELL for column in sheet.columns):
        raise cell_too_long(sheet.name)
    table = find_table(sheet, {})
    if table is None:
        return None
    if chosen := answers.about(sheet.name, table.layout).columns:
        table = replace(find_table(sheet, chosen) or table, layout=table.layout)
    # Each previous count becomes a row of its own.
    earlier = (
        table.columns[h] for name, h in table.fields.items() if name.startswith("previous_scc")
    )
    allowance.spend_sheet(table.name, sum(int(column.filled().sum()) for column in earlier), 0)
    return as_events(table, chosen) or unpivot(as_pcdart(table, chosen, allowance), allowance)


def _with_records(tables: list[Table], answers: Answers) -> list[Table]:
    """A workbook or zip may hold notes too. If none has records, the likeliest is asked about."""
    counted = [table for table in tables if _has(table, "scc")]
    useful = [table for table in counted if "cow" in table.fields] or counted
    events = [table for table in tables if table.is_events]
    if events and not useful:
        return events
    useful = useful or [max(tables, key=lambda table: (len(table.fields), len(table.lines)))]
    picked = [t for t in tables if any(answers.per_file.get(t.name, Choices()).columns.values())]
    if picked and not all(_has(table, "scc") and "cow" in table.fields for table in useful):
        useful = []
    layouts = {table.layout for table in (*useful, *picked, *events)}
    return [table for table in tables if table.layout in layouts]


def _has(table: Table, name: str) -> bool:
    return name in table.fields or (name == "scc" and "score" in table.fields)
