"""`herdlens add`: the one command that changes a farm."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from ..farm.opening import files_at, own_farm_path
from ..farm.store import Added, FarmStore
from ..records.opening import Answers
from ..report.keep_out_words import add_again_in_words, cleared_in_words
from ..report.records_words import changes_in_words
from .keep_out import withdrawal_question
from .options import add_milk_rules, settings_from
from .output import tell
from .reading import add_files, choices_from, limits_from, tell_about

if TYPE_CHECKING:
    from .options import Commands


def add_to(commands: "Commands") -> None:
    summary = "add files to your farm, which the dashboard opens on"
    parser = commands.add_parser("add", help=summary, description=summary)
    add_files(parser)
    parser.add_argument("--farm", type=Path, metavar="FILE", help="made if it does not exist")
    add_milk_rules(parser)
    parser.set_defaults(run=_add)


def _add(options: argparse.Namespace) -> None:
    path, limits = options.farm or own_farm_path(), limits_from(options)
    files = list(files_at(options.files, limits))
    store = FarmStore.at(path)
    before = store.farm().keep_out()
    added = store.add(files, Answers(for_all=choices_from(options)), limits)
    for name in added.already_in:
        tell(f"{name} is already in the farm, so it changed nothing.")
    if added.restored:
        tell(f"Restored {files[0].name} into {path}.")
    if added.records and added.saved:
        tell_about(added.records)
        tell(f"{changes_in_words(added.saved.changes)} Saved in {path}.")
    _save_milk_rules(store, options, added)
    listed = (farm := store.farm()).keep_out()
    for said in filter(
        None, [cleared_in_words(listed.cleared_since(before)), withdrawal_question(listed)]
    ):
        tell(said)
    if farm.files_to_add_again:
        tell(add_again_in_words(farm.files_to_add_again))


def _save_milk_rules(store: FarmStore, options: argparse.Namespace, added: Added) -> None:
    """For the herds of these files, also if the farm had them already."""
    farm, names = store.farm(), {file.name for file in options.files}
    uploads = [added.saved] if added.saved else [i for i in farm.imports if names & set(i.files)]
    for herd in {change.herd for upload in uploads for change in upload.changes}:
        own = farm.settings_of(herd)
        wanted = settings_from(options, own)
        if changes := {name: value for name, value in wanted.items() if value != vars(own)[name]}:
            store.change_settings(herd, **changes)
