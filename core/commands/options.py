"""Options that several commands share."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ..farm.farm import SHIPPED_FORECASTERS
from ..farm.settings import Settings
from ..herd.dry_off import DryOffRule
from ..records.sheets.containers import File
from ..scc.bands import PRESETS, Bands
from ..scc.bp.forecaster import BpForecaster
from ..scc.forecaster import Forecaster, GruForecaster
from .file_content import Content

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]


def add_bands(parser: argparse.ArgumentParser) -> None:
    lights = parser.add_argument_group("traffic lights, in thousands of cells/mL")
    lights.add_argument("--bands", choices=list(PRESETS))
    for flag in ("--limits", "--heifer-limits"):
        lights.add_argument(flag, nargs=2, type=float, metavar=("AMBER", "RED"))


def add_csv_out(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="FILE", help="instead of standard output")


def add_training(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="MODEL")
    parser.add_argument("--seed", type=_seed, default=0, metavar="N")
    parser.set_defaults(writes=Content.MODEL)


def _seed(text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise argparse.ArgumentTypeError("must be a whole number of up to nine digits")
    return int(text)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number from 1")
    return int(text)


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", help="tbeso-bp, or a file from `herdlens train scc`")


def model_from(options: argparse.Namespace) -> Forecaster | None:
    """None leaves the choice to the farm."""
    named = options.model
    if named is None:
        return None
    if named in SHIPPED_FORECASTERS:
        return SHIPPED_FORECASTERS[named]()
    data = File.at(named).data
    return GruForecaster(data) if named.endswith(".onnx") else BpForecaster.from_file(data)


def settings_from(options: argparse.Namespace, saved: Settings) -> Settings:
    """The farm's settings, but for those that an option changes."""
    given = {name: value for name, value in vars(options).items() if value is not None}
    bands = (
        Bands(*given["limits"])
        if "limits" in given
        else PRESETS.get(given.get("bands", ""), saved.bands)
    )
    if "heifer_limits" in given:
        bands = replace(bands, heifers=tuple(given["heifer_limits"]))
    rule = DryOffRule(
        given.get("dry_off_from", saved.dry_off.from_dim),
        given.get("dry_off_tests", saved.dry_off.last_tests),
        given.get("dry_off_limit", saved.dry_off.limit),
    )
    return replace(
        saved,
        bands=bands,
        tank_limit=given.get("tank_limit", saved.tank_limit),
        milk_price=given.get("milk_price", saved.milk_price),
        dry_off=rule,
    )
