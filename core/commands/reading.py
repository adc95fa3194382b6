"""The options that say how to read files, and the account of what was read."""

import argparse
import datetime
import shlex
from functools import partial
from pathlib import Path

import pandas as pd

from ..errors import InputError
from ..events.kinds import SKIP, EventKind
from ..events.reading.values import NO_MEDICINE
from ..farm.backups import as_tables
from ..farm.farm import Farm
from ..farm.opening import files_at, read_farm
from ..records.choices import (
    MAPPINGS,
    Choices,
    DateOrder,
    FutureTests,
    MilkUnit,
    Nines,
    PaddleScale,
    Question,
    Repeats,
    SccUnit,
    UnreadDoses,
)
from ..records.event_fields import EVENT_LABELS
from ..records.fields import LABELS
from ..records.limits import Limits
from ..records.merging.repeats import REPEAT
from ..records.opening import Answers, Upload, open_files
from ..records.reader import Records
from ..report.event_words import unknown_cows_in_words
from ..report.keep_out_words import add_again_in_words
from ..report.records_words import corrections_in_words, records_in_words, summary
from .options import positive, settings_from
from .output import tell

LINES_SHOWN = 10
OPTIONS_OF_PAIRS = dict(zip(MAPPINGS, ["column", "event", "herd_is"], strict=True))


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
        ("--future-tests", FutureTests, "what a test that is dated in the future is"),
        ("--unread-doses", UnreadDoses, "for cases and treatments that have no cow or no date"),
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
    reading.add_argument(
        "--herd-is",
        action="append",
        default=[],
        type=_herd,
        metavar="NAME=HERD",
        help="the herd that a new name in a file stands for; NAME=NAME starts one",
    )
    reading.add_argument(
        "--new-herds", action="store_const", const=True, help="every new name starts a herd"
    )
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


def _herd(text: str) -> tuple[str, str]:
    name, equals, herd = text.partition("=")
    if not (name and equals):
        raise argparse.ArgumentTypeError("use NAME=HERD, or NAME= for a herd with no name")
    return name.strip(), herd.strip()


def choices_from(options: argparse.Namespace) -> Choices:
    answers = {name: value for name, value in vars(options).items() if name in vars(Choices())}
    answers |= {setting: dict(vars(options)[name]) for setting, name in OPTIONS_OF_PAIRS.items()}
    return Choices(**answers)


def limits_from(options: argparse.Namespace) -> Limits:
    return Limits(options.max_megabytes, options.max_rows, options.max_columns)


def upload_from(options: argparse.Namespace) -> Upload:
    limits = limits_from(options)
    files = as_tables(files_at(options.files, limits))
    return open_files(files, Answers(for_all=choices_from(options)), limits)


def farm_from(options: argparse.Namespace, milk_matters: bool = False) -> Farm:
    """Read the files, and say on standard error what was understood and what was not used."""
    choices, limits = choices_from(options), limits_from(options)
    farm = read_farm(options.files, choices=choices, limits=limits, milk_matters=milk_matters)
    if farm.records:
        tell_about(farm.records)
    else:
        tell(records_in_words(farm.tests, farm.events))
    if len(farm.events) and (unknown := unknown_cows_in_words(farm.diary)):
        tell(unknown)
    if farm.files_to_add_again:
        tell(add_again_in_words(farm.files_to_add_again))
    return farm.with_settings(partial(settings_from, options))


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
        problems = problems[problems["Reason"] != NO_MEDICINE]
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
    if error.setting == "columns" and not error.options:
        return " Name it with --column FIELD=HEADER."
    flag = OPTIONS_OF_PAIRS.get(error.setting, error.setting).replace("_", "-")
    if list(error.options) == [True]:
        return f" Answer with --{flag}."
    answers = [
        f"{o[0][0]}={o[0][1] or ''}" if error.setting in MAPPINGS else o for o in error.options
    ]
    return f" Answer with --{flag} {' or '.join(map(shlex.quote, answers)) or 'YYYY-MM-DD'}."
