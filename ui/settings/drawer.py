"""The window of settings, and the buttons that open it."""

from dataclasses import dataclass
from enum import StrEnum

import streamlit as st

from ..farm.status import follow_changes
from ..visit import lasting
from ..window import FIELDS, open_window, show_window
from . import herd, lights, money


class Section(StrEnum):
    HERD = "Herd and units"
    LIGHTS = "Traffic lights"
    TARGETS = "Targets"
    MONEY = "Tank and prices"
    DRY_OFF = "Dry-off rule"


@dataclass(frozen=True)
class OpenSettings:
    section: Section


def settings_button(label: str = "Settings", section: Section = Section.HERD) -> None:
    icon = ":material/tune:"
    st.button(
        label, f"settings_{label}", icon=icon, on_click=open_window, args=(OpenSettings(section),)
    )


def show_settings(own_herd: str | None) -> None:
    """`own_herd` is the open one, unless that is the example."""

    def draw(opened: OpenSettings) -> None:
        follow_changes()
        match st.pills(
            "Settings for",
            list(Section),
            required=True,
            label_visibility="collapsed",
            **lasting(f"{FIELDS}section_{id(opened)}", opened.section),
        ):
            case Section.HERD:
                herd.ask_species(own_herd)
                herd.ask_display()
            case Section.LIGHTS:
                lights.choose_bands()
            case Section.TARGETS:
                herd.ask_targets()
            case Section.MONEY:
                money.ask_tank_limit(own_herd)
                money.ask_prices()
            case Section.DRY_OFF:
                herd.ask_dry_off_rule()

    show_window(OpenSettings, lambda _: "Settings", draw, position="right")
