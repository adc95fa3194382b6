"""The species, the units, the targets, the dry-off rule and how long milk is kept out."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core.farm.settings import LONGEST_WITHDRAWAL_DAYS, Settings, Species
from core.herd.dry_off import RuleName
from core.herd.figures import Figure
from core.herd.verdicts import Targets
from core.records.choices import MilkUnit
from core.report.decision_words import RULE_NAMES, SEALANT_ONLY_IF
from core.report.display import Display
from core.report.figure_words import FIGURE_NAMES

from ..widgets.charts import SCC_UNIT
from ..widgets.fields import Fields
from ..widgets.text import inert

FROM_ONE = (1, 5000)
TARGET_UNITS: dict[str, str] = {
    Figure.DRY_PERIOD_CURE: "% or more",
    Figure.CLINICAL_CASES: "most per 100 cows a year",
}


def ask_species_and_display(fields: Fields, settings: Settings) -> dict[str, Any]:
    display, kinds = Display.of(settings), {kind: kind.capitalize() for kind in Species}
    species = fields.choice("The animals are", "species", settings.species, kinds, horizontal=True)
    units = {unit: unit.value for unit in MilkUnit}
    unit = fields.choice("Show milk in", "unit", display.milk_unit, units, horizontal=True)
    scales = {False: "Cell counts", True: "Linear score"}
    scores = fields.choice(
        "Show each cow's SCC as", "scores", display.scores, scales, horizontal=True
    )
    return {
        "species": species,
        "show_milk": settings.show_milk if unit == display.milk_unit else unit,
        "show_scores": settings.show_scores if scores == display.scores else scores,
        "most_listed": fields.number(
            "Most cows in a list, for every herd",
            "most_listed",
            settings.most_listed,
            FROM_ONE,
            whole=True,
            help="The workbook has them all, and so does the list of milk to keep out.",
        ),
    }


def ask_targets(fields: Fields, settings: Settings) -> dict[str, Any]:
    shares = dict(vars(settings.targets))
    st.caption("The starting targets are for cattle, at a limit of 200,000 cells/mL.")
    label = f"For the targets, a cow is high from ({SCC_UNIT})"
    typed: dict[str, Any] = {"limit": fields.number(label, "limit", shares.pop("limit"), FROM_ONE)}
    for name, share in shares.items():
        label = f"{FIGURE_NAMES[name]} ({TARGET_UNITS.get(name, '% at most')})"
        typed[name] = fields.number(label, name, share, (0.1, 99.9), per=100)
    return {"targets": Targets(**typed)}


def ask_dry_off_rule(fields: Fields, settings: Settings) -> dict[str, Any]:
    rule = settings.dry_off
    captions = [SEALANT_ONLY_IF.get(n, "her counts are low, as you set below") for n in RULE_NAMES]
    name = fields.choice("Sealant only if", "rule", rule.name, RULE_NAMES, captions=captions)
    own = [
        ("Look at her last tests", "last_tests", "Whole lactation"),
        (f"A count is high from ({SCC_UNIT})", "limit", "The red limit"),
    ]
    listed = ("With no due date, list her from this many days in milk", "from_dim", None)
    typed: dict[str, Any] = {
        part: fields.number(label, part, vars(rule)[part], FROM_ONE, blank=blank, whole=True)
        for label, part, blank in [*(own if name == RuleName.OWN else []), listed]
    }
    return {"dry_off": replace(rule, name=name, **typed)}


def ask_milk_rules(fields: Fields, settings: Settings) -> dict[str, Any]:
    days = (0, LONGEST_WITHDRAWAL_DAYS)
    label = "Keep colostrum out for this many days after calving"
    colostrum = fields.number(label, "colostrum", settings.colostrum_days, days, whole=True)
    if settings.withdrawals:
        st.markdown("**Each product's milk withdrawal in days,** for doses that have no milk date.")
    typed = {
        product: fields.number(
            inert(product) or "Old treatments that name no product",
            f"product/{product}",
            period,
            days,
            blank="Keep her out until I give a date",
            whole=True,
        )
        for product, period in settings.withdrawals.items()
    }
    withdrawals = {product: period for product, period in typed.items() if period is not None}
    return {"colostrum_days": colostrum, "withdrawals": withdrawals}
