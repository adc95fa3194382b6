"""The species, the units, the targets and the dry-off rule."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from core.farm.settings import Species
from core.herd.dry_off import RuleName
from core.herd.figures import Figure
from core.records.choices import MilkUnit
from core.report.decision_words import RULE_NAMES, SEALANT_ONLY_IF
from core.report.display import Display
from core.report.figure_words import FIGURE_NAMES

from ..charts import SCC_UNIT
from ..farm.changing import change_settings
from ..visit import current_farm, saved_setting

HIGHEST = 5000
COUNT_WORDS = {False: "Cell counts", True: "Linear score"}
TARGET_UNITS = {
    Figure.DRY_PERIOD_CURE: "% or more",
    Figure.CLINICAL_CASES: "most per 100 cows a year",
}


def in_range(value: float | None) -> int | None:
    """A command or Python may have saved what the input cannot show."""
    return None if value is None else min(max(int(value), 1), HIGHEST)


def ask_species(herd: str | None) -> None:
    if herd is None:
        return

    def save(kind: Species) -> None:
        change_settings(species={**current_farm().settings.species, herd: kind})

    kind = current_farm().settings.species.get(herd, Species.CATTLE)
    options: dict[str, Any] = {"format_func": str.capitalize, "horizontal": True}
    st.radio("This herd is", list(Species), **options, **saved_setting("species", kind, save))


def ask_display() -> None:
    settings = current_farm().settings
    display = Display.of(settings)
    st.radio(
        "Show milk in", list(MilkUnit), horizontal=True, **_setting("show_milk", display.milk_unit)
    )
    st.radio(
        "Show each cow's SCC as",
        COUNT_WORDS,
        format_func=COUNT_WORDS.__getitem__,
        horizontal=True,
        **_setting("show_scores", display.scores),
    )
    st.number_input(
        "Most cows in a list",
        1,
        HIGHEST,
        step=5,
        help="On the page and in the PDF, the most important first. The workbook has them all.",
        **_setting("most_listed", in_range(settings.most_listed)),
    )


def _setting(name: str, value: object) -> dict[str, Any]:
    return saved_setting(name, value, lambda new: change_settings(**{name: new}))


def _change_part(setting: str, name: str, value: Any) -> None:  # noqa: ANN401
    changed = replace(getattr(current_farm().settings, setting), **{name: value})
    change_settings(**{setting: changed})


def ask_targets() -> None:
    shares = dict(vars(current_farm().settings.targets))
    limit = saved_setting(
        "target_limit", in_range(shares.pop("limit")), partial(_change_part, "targets", "limit")
    )
    st.caption("The starting targets are for cattle, at a limit of 200,000 cells/mL.")
    st.number_input(
        f"For the targets, a cow is high from ({SCC_UNIT})", 1, HIGHEST, step=10, **limit
    )
    for name, share in shares.items():
        setting = saved_setting(
            f"target_{name}",
            min(max(round(100 * share, 1), 0.1), 99.9),
            partial(_change_target, name),
        )
        unit = TARGET_UNITS.get(name, "% at most")  # type: ignore[call-overload]
        st.number_input(
            f"{FIGURE_NAMES[name]} ({unit})", 0.1, 99.9, step=1.0, format="%g", **setting
        )


def _change_target(name: str, percent: float) -> None:
    _change_part("targets", name, round(percent / 100, 4))


def ask_dry_off_rule() -> None:
    rule = current_farm().settings.dry_off
    st.radio(
        "Sealant only if",
        RULE_NAMES,
        format_func=RULE_NAMES.__getitem__,
        captions=[
            SEALANT_ONLY_IF.get(name, "her counts are low, as you set below") for name in RULE_NAMES
        ],
        **saved_setting("dry_off_rule", rule.name, partial(_change_part, "dry_off", "name")),
    )
    own = [
        ("Look at her last tests", "last_tests", "Whole lactation"),
        (f"A count is high from ({SCC_UNIT})", "limit", "The red limit"),
    ]
    listed = ("With no due date, list her from this many days in milk", "from_dim", None)
    for label, name, blank in [*(own if rule.name == RuleName.OWN else []), listed]:
        save = partial(_change_part, "dry_off", name)
        setting = saved_setting(f"dry_off_{name}", in_range(getattr(rule, name)), save)
        st.number_input(label, 1, HIGHEST, None if blank else "min", placeholder=blank, **setting)
