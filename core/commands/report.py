"""`herdlens report` and `herdlens history`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..herd.dry_off import DryOffRule
from ..herd.review import Review, Settings
from ..records.history import history_file
from ..scc.outlook import Outlook
from . import options as shared
from .forecast import add_model, model_from
from .output import write, write_csv
from .reading import add_files, records_from

if TYPE_CHECKING:
    from .options import Commands


def add_to(commands: "Commands") -> None:
    report = commands.add_parser("report", help="the monthly report, as PDF or Excel")
    add_files(report)
    shared.add_bands(report)
    add_model(report)
    report.add_argument("--out", type=Path, required=True, metavar="X.pdf|X.xlsx")
    report.add_argument("--herd", help="only this herd, of a file with several")
    report.add_argument(
        "--tank-limit", type=shared.positive, default=Settings().tank_limit, metavar="N"
    )
    report.add_argument("--milk-price", type=float, metavar="PER_KG")
    report.add_argument(
        "--dry-off-from", type=shared.positive, default=DryOffRule().from_dim, metavar="DAYS"
    )
    report.add_argument(
        "--dry-off-tests", type=shared.positive, metavar="N", help="her last N counts"
    )
    report.add_argument("--dry-off-limit", type=shared.positive, metavar="N")
    report.set_defaults(run=_report)

    history = commands.add_parser("history", help="merge files into one history file")
    add_files(history)
    shared.add_csv_out(history)
    history.add_argument("--problems", type=Path, metavar="FILE", help="the rows not used, and why")
    history.set_defaults(run=_history)


def _report(options: argparse.Namespace) -> None:
    from ..herd.pdf import pdf_report
    from ..herd.workbook import excel_report

    make = {".pdf": pdf_report, ".xlsx": excel_report}.get(options.out.suffix.lower())
    if make is None:
        raise InputError("--out must end in .pdf or .xlsx.")
    bands, model = shared.bands_from(options), model_from(options)
    herds = dict(list(records_from(options).table.groupby("herd", observed=True)))
    if options.herd and options.herd not in herds:
        raise InputError(f"There is no herd “{options.herd}” in these files.")
    chosen = [herds[options.herd]] if options.herd else herds.values()
    rule = DryOffRule(options.dry_off_from, options.dry_off_tests, options.dry_off_limit)
    reviews = [Review(Outlook.of(table, model), bands) for table in chosen]
    write(make(reviews, Settings(options.tank_limit, options.milk_price, rule)), options.out)


def _history(options: argparse.Namespace) -> None:
    records = records_from(options)
    write(history_file(records.table), options.out)
    if options.problems:
        write_csv(records.problems(), options.problems)
