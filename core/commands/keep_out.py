"""`herdlens keep-out`: the cows whose milk stays out of the tank."""

import argparse
import datetime
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from ..errors import InputError
from ..events.doses import product_key
from ..events.keep_out import KeepOut
from ..report.keep_out_words import NOBODY, undated_questions, with_reasons
from .options import add_milk_rules
from .output import tell, write, write_csv
from .reading import add_files, farm_from

if TYPE_CHECKING:
    from .options import Commands


def add_to(commands: "Commands") -> None:
    summary = "the cows whose milk stays out of the tank today, and until when"
    parser = commands.add_parser("keep-out", help=summary, description=summary)
    add_files(parser)
    parser.add_argument(
        "--on", type=datetime.date.fromisoformat, metavar="YYYY-MM-DD", help="instead of today"
    )
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help="instead of standard output; X.pdf prints it"
    )
    add_milk_rules(parser)
    parser.set_defaults(run=_keep_out)


def _keep_out(options: argparse.Namespace) -> None:
    farm = farm_from(options, milk_matters=True)
    listed = farm.keep_out(options.on and pd.Timestamp(options.on))
    if asked := withdrawal_question(listed):
        raise InputError(asked)
    if not listed.cows:
        tell(NOBODY)
    if options.out and options.out.suffix.lower() == ".pdf":
        from ..report.pdf import keep_out_pdf

        write(keep_out_pdf(listed, farm.all_herds), options.out)
    else:
        cows = with_reasons(listed)
        write_csv(cows.assign(dry=cows["dry"].map({True: "true", False: "false"})), options.out)


def withdrawal_question(listed: KeepOut) -> str:
    """Blank unless the list is waiting for an answer."""
    products = {product_key(row.product): row.product for row in listed.undated}.values()
    answer = " ".join(f"--withdrawal {shlex.quote(f'{name}=DAYS')}" for name in products)
    return answer and "\n".join([*undated_questions(listed), f"Answer with {answer}."])
