"""Options that several commands share."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from ..errors import InputError
from ..events.doses import product_key
from ..farm.farm import SHIPPED_FORECASTERS
from ..farm.settings import Settings
from ..herd.dry_off import DryOffRule, RuleName
from ..herd.money import Prices
from ..herd.verdicts import Targets
from ..records.sheets.containers import File
from ..scc.bands import PRESETS, Bands
from ..scc.bp.forecaster import BpForecaster
from ..scc.forecaster import Forecaster, GruForecaster
from .file_content import Content

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]

OWN_RULE = {"dry_off_tests", "dry_off_limit"}
AS_GIVEN = ["tank_limit", "milk_price", "show_milk", "show_scores", "most_listed", "species"]
AS_GIVEN += ["colostrum_days"]


def add_bands(parser: argparse.ArgumentParser) -> None:
    lights = parser.add_argument_group("traffic lights, in thousands of cells/mL")
    lights.add_argument(
        "--bands", choices=list(PRESETS), help="standard is 100 and 200; early-warning, 50 and 100"
    )
    for flag, help in (
        ("--limits", "where each starts"),
        ("--heifer-limits", "likewise, in a first lactation"),
    ):
        lights.add_argument(flag, nargs=2, type=float, metavar=("AMBER", "RED"), help=help)


def add_dry_off_rule(parser: argparse.ArgumentParser) -> None:
    rule = parser.add_argument_group("the dry-off rule")
    rule.add_argument(
        "--rule",
        type=RuleName,
        choices=list(RuleName),
        help="default own: no red count or case this lactation",
    )
    rule.add_argument(
        "--dry-off-from",
        type=positive,
        metavar="DAYS",
        help="list a cow with no due date from these days in milk; default 250",
    )
    rule.add_argument(
        "--dry-off-tests",
        type=positive,
        metavar="N",
        help="the own rule reads only her last N counts",
    )
    rule.add_argument(
        "--dry-off-limit",
        type=positive,
        metavar="N",
        help="the own rule's high count; default the red limit",
    )


def add_targets(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--target",
        dest="targets",
        action="append",
        type=_target,
        metavar="FIGURE=SHARE",
        help="such as chronic=0.05; limit=150 sets the count that they are judged at",
    )


def _target(text: str) -> tuple[str, float]:
    name, _, share = text.partition("=")
    if name not in (names := vars(Targets())):
        raise argparse.ArgumentTypeError(f"use FIGURE=SHARE, with one of: {', '.join(names)}")
    return name, float(share)


def add_milk_rules(parser: argparse.ArgumentParser) -> None:
    rules = parser.add_argument_group("milk to keep out")
    rules.add_argument(
        "--withdrawal",
        action="append",
        type=_withdrawal,
        metavar="PRODUCT=DAYS",
        help="its milk withdrawal, for doses that have no milk date; repeatable",
    )
    rules.add_argument("--colostrum-days", type=int, metavar="N", help="after calving; default 4")


def _withdrawal(text: str) -> tuple[str, int]:
    product, equals, days = text.rpartition("=")
    if not (equals and days.isdecimal()):
        raise argparse.ArgumentTypeError("use PRODUCT=DAYS, with a whole number from its label")
    return product_key(product), int(days)


def add_csv_out(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="FILE", help="instead of standard output")


def add_training(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, required=True, metavar="MODEL", help="the model file to write"
    )
    parser.add_argument(
        "--seed", type=_seed, default=0, metavar="N", help="the same seed gives the same model"
    )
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


def settings_from(options: argparse.Namespace, saved: Settings) -> dict[str, Any]:
    """Each of the saved settings, as the options leave it."""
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
        given.get("rule", RuleName.OWN if given.keys() & OWN_RULE else saved.dry_off.name),
    )
    if given.keys() & OWN_RULE and rule.name != RuleName.OWN:
        raise InputError("--dry-off-tests and --dry-off-limit are for --rule own.")
    prices = (
        Prices(*zip(*sorted(given["price"]), strict=True)) if "price" in given else saved.prices
    )
    changed = replace(
        saved,
        bands=bands,
        dry_off=rule,
        prices=prices,
        withdrawals={**saved.withdrawals, **dict(given.get("withdrawal", []))},
        targets=replace(saved.targets, **dict(given.get("targets", []))),
        buffalo_tank_limit=given.get("tank_limit", saved.buffalo_tank_limit),
        **{name: given[name] for name in AS_GIVEN if name in given},
    )
    return vars(changed)
