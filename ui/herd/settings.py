"""The manager's own limit, price and rule. Each is set on its tab, and saved in her farm."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from core.farm.settings import Settings

from ..charts import SCC_UNIT
from ..farm.changing import change_settings
from ..visit import current_farm, saved_setting

HIGHEST = 5000


def current_settings() -> Settings:
    return current_farm().settings


def ask_tank_limit() -> None:
    limit = _in_range(current_settings().tank_limit)
    setting = saved_setting("tank_limit", limit, lambda new: change_settings(tank_limit=new))
    label = f"Your limit or bonus line ({SCC_UNIT})"
    st.number_input(label, 1, HIGHEST, step=10, width=290, **setting)


def ask_milk_price() -> None:
    price = current_settings().milk_price
    st.number_input(
        "Your milk price, per kg",
        0.0,
        1e6,
        value=None,
        step=0.01,
        placeholder="In your currency",
        width=240,
        **saved_setting("milk_price", price, lambda new: change_settings(milk_price=new)),
    )


def ask_dry_off_rule() -> None:
    rule = current_settings().dry_off
    with st.container(horizontal=True):
        for label, name, blank in (
            ("From this many days in milk", "from_dim", None),
            ("Look at her last tests", "last_tests", "Whole lactation"),
            (f"Flag from ({SCC_UNIT})", "limit", "The red limit"),
        ):
            value = _in_range(getattr(rule, name))
            st.number_input(
                label,
                1,
                HIGHEST,
                None if blank else "min",
                placeholder=blank,
                width=230,
                **saved_setting(f"dry_off_{name}", value, partial(_change_rule, name)),
            )


def _change_rule(name: str, value: Any) -> None:  # noqa: ANN401
    change_settings(dry_off=replace(current_settings().dry_off, **{name: value}))


def _in_range(value: float | None) -> int | None:
    return None if value is None else min(max(int(value), 1), HIGHEST)
