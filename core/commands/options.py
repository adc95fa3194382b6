"""Options that several commands share."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ..scc.bands import PRESETS, Bands
from .output import Content

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]


def add_bands(parser: argparse.ArgumentParser) -> None:
    lights = parser.add_argument_group("traffic lights, in thousands of cells/mL")
    lights.add_argument("--bands", choices=list(PRESETS), default="standard")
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


def bands_from(options: argparse.Namespace) -> Bands:
    base = Bands(*options.limits) if options.limits else PRESETS[options.bands]
    heifers = tuple(options.heifer_limits) if options.heifer_limits else None
    return Bands(base.amber, base.red, heifers, base.over)
