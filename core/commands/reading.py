"""The options that say how to read files, and the account of what was read."""

import argparse
import datetime
import shlex
from dataclasses import replace
from pathlib import Path

import pandas as pd

from ..errors import InputError
from ..farm.backups import as_tables
from ..farm.farm import Farm
from ..farm.opening import files_at, read_farm
from ..records.choices import (
    Choices,
    DateOrder,
    MilkUnit,
    Nines,
    PaddleScale,
    Question,
    Repeats,
    SccUnit,
)
from ..records.event_fields import EVENT_LABELS, SKIP, EventKind
from ..records.fields import LABELS
from ..records.limits import Limits
from ..records.merging.repeats import REPEAT
from ..records.opening import Answers, Upload, open_files
from ..records.reader import Records
from ..records.values.events import NOT_ABOUT_UDDERS
from ..report.event_words import unknown_cows_in_words
from ..report.records_words import corrections_in_words, records_in_words, summary
from .options import positive, settings_from
from .output import tell

LINES_SHOWN = 10


def add_files(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="tests, events, a history or a farm file",
    )
    reading = parser.add_argument_group(
        "reading the files", "What is not given is worked out from each file."
    )
    reading.add_argument(
        "--column",
        action="append",
        default=[],
        type=_column,
        metavar="FIELD=HEADER",
        help="the column that holds a field; FIELD= leaves it out",
    )
    reading.add_argument(
        "--event",
        action="append",
        default=[],
        type=_event,
        metavar="NAME=KIND",
        help="what a file's own name for an event stands for",
    )
    for flag, kind, help in (
        ("--scc-unit", SccUnit, "what the counts are written in"),
        ("--milk-unit", MilkUnit, "what the yields are written in"),
        ("--date-order", DateOrder, "how to read a date such as 03/04/26"),
        ("--repeats", Repeats, "what several rows for one cow and day are"),
        ("--nines", Nines, "what many counts of 9999 stand for"),
        ("--paddle-scale", PaddleScale, "the score of a negative paddle test"),
    ):
        reading.add_argument(flag, type=kind, choices=list(kind), help=help)
    reading.add_argument(
        "--test-date",
        type=datetime.date.fromisoformat,
        metavar="YYYY-MM-DD",
        help="for a file that has none",
    )
    reading.add_argument("--encoding", metavar="NAME", help="of a text file, such as cp1251")
    reading.add_argument("--herd-name", metavar="NAME", help="for files that name no herd")
    for name, default in vars(Limits()).items():
        reading.add_argument(
            f"--max-{name}",
            type=positive,
            default=default,
            metavar="N",
            help=f"refuse files with more {name} than this; default {default:,}",
        )


def _column(text: str) -> tuple[str, str | None]:
    field, equals, header = text.partition("=")
    if not equals or field not in (fields := LABELS | EVENT_LABELS):
        raise argparse.ArgumentTypeError(f"use FIELD=HEADER, with one of: {', '.join(fields)}")
    return field, header.strip() or None


def _event(text: str) -> tuple[str, str]:
    name, _, kind = text.rpartition("=")
    if not name or kind not in (kinds := [*EventKind, SKIP]):
        raise argparse.ArgumentTypeError(f"use NAME=KIND, with one of: {', '.join(kinds)}")
    return name, kind


def choices_from(options: argparse.Namespace) -> Choices:
    answers = {name: value for name, value in vars(options).items() if name in vars(Choices())}
    return Choices(dict(options.column), events=dict(options.event), **answers)


def limits_from(options: argparse.Namespace) -> Limits:
    return Limits(options.max_megabytes, options.max_rows, options.max_columns)


def upload_from(options: argparse.Namespace) -> Upload:
    limits = limits_from(options)
    files = as_tables(files_at(options.files, limits))
    return open_files(files, Answers(for_all=choices_from(options)), limits)


def farm_from(options: argparse.Namespace) -> Farm:
    """Read the files, and say on standard error what was understood and what was not used."""
    farm = read_farm(options.files, choices=choices_from(options), limits=limits_from(options))
    if farm.records:
        tell_about(farm.records)
    else:
        tell(records_in_words(farm.tests, farm.events))
    if len(farm.events) and (unknown := unknown_cows_in_words(farm.diary)):
        tell(unknown)
    return replace(farm, settings=settings_from(options, farm))


def tell_about(records: Records) -> None:
    tell(summary(records))
    for name, why in records.skipped.items():
        tell(f"Skipped {name}: {why}.")
    for note in (*records.notes, *_first_few(corrections_in_words(records), "corrections")):
        tell(note)
    if records.unknown_events:
        example = shlex.quote(f"{next(iter(records.unknown_events))}=treatment")
        tell(f"Say what a name means with, for example, --event {example}, or =skip.")
    if records.problem_count:
        problems = records.problems()
        problems = problems[problems["Reason"] != NOT_ABOUT_UDDERS]
        # Harmless repeats come last, so that they never crowd out a real problem.
        problems = problems.iloc[(problems["Reason"] == REPEAT).argsort(kind="stable")]
        lines = [_problem(*found) for found in problems.groupby("Reason", sort=False)]
        for line in _first_few(lines, "problems: list them with `herdlens history --problems`"):
            tell(line)


def _problem(reason: str, rows: pd.DataFrame) -> str:
    more = f" and {len(rows) - 1:,} more" if len(rows) > 1 else ""
    return f"{rows['File'].iloc[0]}, line {rows['Line'].iloc[0]}{more}: {reason}."


def _first_few(lines: list[str], kind: str) -> list[str]:
    more = len(lines) - LINES_SHOWN
    return [*lines[:LINES_SHOWN], f"And {more:,} more {kind}."] if more > 0 else lines


def hint_for(error: InputError) -> str:
    """The option that answers what the page would ask."""
    if not isinstance(error, Question):
        return ""
    if error.setting == "columns":
        return " Name it with --column FIELD=HEADER."
    answers = " or ".join(map(shlex.quote, error.options)) or "YYYY-MM-DD"
    return f" Answer with --{error.setting.replace('_', '-')} {answers}."
