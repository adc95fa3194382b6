"""The tank's limit, and the buyer's prices."""

import pandas as pd
import streamlit as st

from core.errors import InputError
from core.herd.money import Prices
from core.report.display import Display

from ..charts import SCC_UNIT
from ..farm.changing import change_settings
from ..tables import forget_table, lasting_table
from ..text import inert
from ..visit import current_farm, saved_setting
from .herd import HIGHEST, in_range

BLANK_BANDS = {"start": [0, None, None], "price": [None] * 3}


def ask_tank_limit(herd: str | None) -> None:
    settings = current_farm().settings
    buffalo = herd is not None and settings.is_buffalo(herd)
    name = "buffalo_tank_limit" if buffalo else "tank_limit"
    setting = saved_setting(
        name, in_range(getattr(settings, name)), lambda new: change_settings(**{name: new})
    )
    label = f"The tank's limit or bonus line ({SCC_UNIT})"
    st.number_input(
        label, 1, HIGHEST, None if buffalo else "min", 10, placeholder="None", **setting
    )


def ask_prices() -> None:
    settings = current_farm().settings
    display = Display.of(settings)
    _ask_bands(settings.prices, display)
    price = settings.milk_price and min(round(settings.milk_price * display.kg_priced, 6), 1e6)
    st.number_input(
        f"Or one milk price, per {display.priced_per}",
        0.0,
        1e6,
        value=None,
        step=0.01,
        placeholder="In your currency",
        help="It values the milk that raised counts cost.",
        **saved_setting(
            "milk_price",
            price,
            lambda new: change_settings(milk_price=new and new / display.kg_priced),
        ),
    )


def _ask_bands(prices: Prices | None, display: Display) -> None:
    st.markdown(
        "**Your buyer's SCC bands.** Give each band's full price, with its bonus or penalty."
    )
    saved = pd.DataFrame(
        {"start": prices.starts, "price": prices.per_kg} if prices else BLANK_BANDS, dtype=float
    )
    name = f"prices/{display.milk_unit}/{prices}"
    column = st.column_config.NumberColumn
    typed = lasting_table(
        name,
        saved.assign(price=(saved["price"] * display.kg_priced).round(6)),
        {"start": float, "price": float},
        column_config={
            "start": column(f"From ({SCC_UNIT})", min_value=0),
            "price": column(
                f"Price per {display.priced_per}", min_value=0, step=0.0001, format="%g"
            ),
        },
        alt="The buyer's bands and prices",
    )
    if st.button("Save the bands", type="primary"):
        bands = typed.dropna(how="all").sort_values("start")
        per_kg = bands["price"] / display.kg_priced
        try:
            new = Prices(tuple(bands["start"]), tuple(per_kg)) if per_kg.notna().any() else None
        except InputError as error:
            st.error(inert(error), icon=":material/error:")
            return
        change_settings(prices=new)
        forget_table(name)
        st.rerun()
