"""`herdlens figures` and `herdlens dry-off`."""

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING

import pandas as pd

from ..farm.farm import herd_tests
from ..herd import verdicts
from ..herd.review import Review
from ..report.decision_words import dry_off_in_words, dry_off_reasons, dry_off_warnings
from ..report.month import Month
from ..scc.outlook import Outlook
from . import options as shared
from .output import tell, write_csv
from .reading import add_files, farm_from

if TYPE_CHECKING:
    from .options import Commands

DRY_OFF_COLUMNS = ["herd", "cow", "advice", "reason", "p_high_after_calving"]


def add_to(commands: "Commands") -> None:
    summary = "each herd's last 12 months against its targets, worst first"
    figures = commands.add_parser("figures", help=summary, description=summary)
    add_files(figures)
    shared.add_csv_out(figures)
    shared.add_targets(figures)
    figures.set_defaults(run=_figures)

    summary = "what each cow that is near drying off should get, for the vet"
    dry_off = commands.add_parser("dry-off", help=summary, description=summary)
    add_files(dry_off)
    shared.add_bands(dry_off)
    shared.add_csv_out(dry_off)
    shared.add_dry_off_rule(dry_off)
    dry_off.set_defaults(run=_dry_off)


def _figures(options: argparse.Namespace) -> None:
    farm = farm_from(options)
    found = farm.practice().verdicts(farm.events)
    write_csv(found[verdicts.COLUMNS], options.out)


def _dry_off(options: argparse.Namespace) -> None:
    farm, parts = farm_from(options), []
    model, listed = farm.forecaster(), farm.keep_out()
    for tests in [herd_tests(farm.tests, herd) for herd in farm.herds] or [farm.tests]:
        outlook = Outlook.of(tests, model, horizons=())
        settings = farm.settings_of(herd := tests["herd"].iloc[0])
        review = Review(outlook, settings.bands, farm.events)
        # A CSV keeps its documented units, whatever the farm shows.
        month = Month(review, replace(settings, show_scores=False), listed.of_herds([herd]))
        parts.append(month.dry_off.assign(reason=dry_off_reasons(month))[DRY_OFF_COLUMNS])
        said = [dry_off_in_words(month), *(dry_off_warnings(month) if len(parts[-1]) else [])]
        tell(" ".join([f"Herd {review.herd}:", *said] if review.herd else said))
    write_csv(pd.concat(parts), options.out)
