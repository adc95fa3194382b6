"""Where the user's own farm is, and a farm from any files without changing them."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from ..errors import InputError
from ..events.log import log_of
from ..records.choices import Choices
from ..records.limits import Limits
from ..records.opening import Answers, open_files
from ..records.sheets.containers import File
from .adding import read_beside
from .backups import as_tables
from .database import SQLITE_MAGIC, is_database
from .farm import Farm
from .imports import units_in
from .store import FarmStore

Place = str | os.PathLike[str]


def own_farm_path() -> Path:
    """HERDLENS_FARM, or else a file in the user's data folder."""
    from platformdirs import user_data_path

    named = os.environ.get("HERDLENS_FARM")
    return Path(named) if named else user_data_path("herdlens", False) / "farm.herdlens"


def read_farm(
    *files: Place | Sequence[Place],
    choices: Choices | None = None,
    limits: Limits | None = None,
    milk_matters: bool = False,
) -> Farm:
    """A farm from files of tests or events, history files or a farm file. Nothing is saved.

    A farm file brings its settings, answers and models. `choices` answer what a file leaves open:
    without them, two plausible readings raise a `Question`, which is an `InputError`. `limits`
    bound their size. The result's `records` say how the files were understood. Where
    `milk_matters`, a recent event with an unknown name is a question too.
    """
    lists = ([file] if isinstance(file, str | os.PathLike) else file for file in files)
    paths = [Path(path) for listed in lists for path in listed]
    saved = next(filter(_is_farm_file, paths), None)
    farm = FarmStore.at(saved).farm() if saved else Farm()
    others = [path for path in paths if path is not saved]
    if saved and not others:
        if not farm.has_records:
            raise InputError(f"{saved} has no tests yet. Add some with `herdlens add`.")
        return _with_only_herds_settings(farm)
    answers = Answers(for_all=choices or Choices(), per_layout=farm.answers)
    upload = open_files(as_tables(files_at(others, limits)), answers, limits)
    records, farm, _ = read_beside(farm, upload, saving=False, milk_matters=milk_matters)
    news = records.events.drop(farm.ledger.overruled(records.events).index)
    events = log_of(pd.concat([farm.ledger.standing, news], ignore_index=True)).events
    units = units_in(records)
    farm = replace(farm, records=records, events=events).with_settings(
        lambda own: {name: unit for name, unit in units.items() if vars(own)[name] is None}
    )
    return _with_only_herds_settings(farm)


def _with_only_herds_settings(farm: Farm) -> Farm:
    """So that `farm.settings` is what applies, wherever there is one herd."""
    if len(farm.all_herds) != 1:
        return farm
    roster = [replace(herd, settings={}) for herd in farm.roster]
    return replace(farm, settings=farm.settings_of(farm.all_herds[0]), roster=roster)


def saved_farm(paths: Sequence[Path]) -> Farm | None:
    """The first of them that is a farm file."""
    return next((FarmStore.at(path).farm() for path in paths if _is_farm_file(path)), None)


def files_at(paths: Sequence[Path], limits: Limits | None = None) -> Iterator[File]:
    most = (limits or Limits()).bytes_to_read
    return (File.at(path, -1 if _is_farm_file(path) else most) for path in paths)


def _is_farm_file(path: Path) -> bool:
    return path.is_file() and is_database(File.at(path, len(SQLITE_MAGIC)).data)
