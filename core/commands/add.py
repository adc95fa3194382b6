"""`herdlens add`: the one command that changes a farm."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from ..farm.opening import files_at, own_farm_path
from ..farm.store import FarmStore
from ..records.opening import Answers
from ..report.records_words import changes_in_words
from .output import tell
from .reading import add_files, choices_from, limits_from, tell_about

if TYPE_CHECKING:
    from .options import Commands


def add_to(commands: "Commands") -> None:
    summary = "add files to your farm, which the dashboard opens on"
    parser = commands.add_parser("add", help=summary, description=summary)
    add_files(parser)
    parser.add_argument("--farm", type=Path, metavar="FILE", help="made if it does not exist")
    parser.set_defaults(run=_add)


def _add(options: argparse.Namespace) -> None:
    path, limits = options.farm or own_farm_path(), limits_from(options)
    files = list(files_at(options.files, limits))
    added = FarmStore.at(path).add(files, Answers(for_all=choices_from(options)), limits)
    for name in added.already_in:
        tell(f"{name} is already in the farm, so it changed nothing.")
    if added.restored:
        tell(f"Restored {files[0].name} into {path}.")
    if added.records and added.saved:
        tell_about(added.records)
        tell(f"{changes_in_words(added.saved.changes)} Saved in {path}.")
