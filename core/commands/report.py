"""`herdlens report` and `herdlens history`."""

import argparse
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from ..errors import InputError
from ..farm.settings import Species
from ..records.choices import MilkUnit
from ..records.history import history_file
from ..records.reader import PROBLEM_COLUMNS, Records, read_records
from ..records.values.details import detail_headers
from ..report.month import Month, months_of
from . import options as shared
from .file_content import Content, content_of
from .output import is_same_file, terminal_progress, write, write_csv
from .reading import add_files, farm_from, upload_from

if TYPE_CHECKING:
    from .options import Commands


def add_to(commands: "Commands") -> None:
    report = commands.add_parser("report", help="the monthly report, as PDF or Excel")
    add_files(report)
    shared.add_bands(report)
    shared.add_model(report)
    report.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="X.pdf|X.xlsx",
        help="its ending picks the format",
    )
    report.add_argument("--herd", help="only this herd, of a file with several")
    report.add_argument(
        "--tank-limit",
        type=shared.positive,
        metavar="N",
        help="in thousands; default 400, and none for buffalo",
    )
    report.add_argument(
        "--milk-price", type=float, metavar="PER_KG", help="to put lost milk in money"
    )
    report.add_argument(
        "--price", action="append", type=_price, metavar="FROM=PER_KG", help="a buyer's SCC band"
    )
    report.add_argument(
        "--species", type=Species, choices=list(Species), help="buffalo drops the cattle references"
    )
    report.add_argument(
        "--show-milk", type=MilkUnit, choices=list(MilkUnit), help="default as in the first file"
    )
    report.add_argument(
        "--show-scores",
        action=argparse.BooleanOptionalAction,
        help="linear scores in place of cows' counts",
    )
    report.add_argument(
        "--most-listed",
        type=shared.positive,
        metavar="N",
        help="cows in each list of the PDF; default 30",
    )
    shared.add_targets(report)
    shared.add_dry_off_rule(report)
    shared.add_milk_rules(report)
    report.set_defaults(run=_report)

    history = commands.add_parser("history", help="merge files into one history file")
    add_files(history)
    shared.add_csv_out(history)
    history.add_argument("--problems", type=Path, metavar="FILE", help="the rows not used, and why")
    history.set_defaults(run=_history, writes=Content.HISTORY)


def _report(options: argparse.Namespace) -> None:
    from ..report.pdf import pdf_report
    from ..report.workbook import excel_report

    make = {".pdf": pdf_report, ".xlsx": excel_report}.get(options.out.suffix.lower())
    if make is None:
        raise InputError("--out must end in .pdf or .xlsx.")
    model, farm = shared.model_from(options), farm_from(options)
    progress, herds = terminal_progress(), 1 if options.herd is not None else len(farm.herds)

    def with_progress() -> Iterator[Month]:
        for done, month in enumerate(months_of(farm, options.herd, model)):
            progress(done / (herds + 1), "Making the report")
            yield month

    untested = [] if options.herd is not None else farm.all_herds[len(farm.herds) :]
    report = make(with_progress(), farm.keep_out().of_herds(untested) if untested else None)
    progress(1, "Making the report")
    write(report, options.out)


def _price(text: str) -> tuple[float, float]:
    start, price = map(float, text.split("="))
    return start, price


def _history(options: argparse.Namespace) -> None:
    farm = farm_from(options)
    if farm.tests.empty:
        raise InputError("A history holds tests, and these records have none.")
    history, out = history_file(farm.tests), options.out
    if out and out.is_file() and content_of(out) is Content.HISTORY:
        given = [file for file in options.files if is_same_file(out, file)]
        if given and farm.records:
            _check_read_in_full(given[0], farm.records, options)
        else:
            _check_kept(out, history, options.files)
    write(history, out)
    if options.problems:
        none = pd.DataFrame(columns=PROBLEM_COLUMNS)
        write_csv(farm.records.problems() if farm.records else none, options.problems)


def _check_kept(old: Path, new: bytes, files: list[Path]) -> None:
    """A history that was not read may go only if the new one has its every line."""
    if not set(old.read_bytes().splitlines()) <= set(new.splitlines()):
        safe = shlex.join(map(str, ["herdlens", "history", old, *files, "--out", old]))
        raise InputError(
            f"{old} is a history file, and tests in it would be lost. To add to it, run: {safe}"
        )


def _check_read_in_full(old: Path, records: Records, options: argparse.Namespace) -> None:
    """What was not read from a history would be missing from the one that replaces it."""
    # By itself, because beside other files its rows are also set aside for being repeated there.
    alone = argparse.Namespace(**vars(options) | {"files": [old], "column": []})
    before = read_records(upload_from(alone))
    problems = before.problems()
    # New files can also make one of its dates look mistyped.
    fewer = _rows_by_day(before).sub(_rows_by_day(records), fill_value=0)
    tables = [reading.table for reading in records.readings if reading.table.name == str(old)]
    unread = [
        *(
            f"its column “{h}”"
            for t in tables
            for h, c in t.unused().items()
            if c.filled().any() and h not in detail_headers(t).values()
        ),
        *(f"line {line} ({why})" for line, why in problems[["Line", "Reason"]].to_numpy()[:1]),
        *(f"a row dated {day:%Y-%m-%d}" for day in fewer.index[fewer > 0]),
    ]
    if unread or not tables:
        raise InputError(
            f"Replacing {old} would lose {unread[0] if unread else 'its rows'}. "
            "Write to another name, or correct that file first."
        )


def _rows_by_day(records: Records) -> pd.Series:
    return records.table.loc[~records.table["date_estimated"], "test_date"].value_counts()
