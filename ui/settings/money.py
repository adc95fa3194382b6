"""The tank's limit, and the buyer's prices."""

from typing import Any

import streamlit as st

from core.errors import InputError
from core.farm.settings import Settings
from core.herd.money import MOST_BANDS, Prices
from core.report.display import Display

from ..widgets.charts import SCC_UNIT
from ..widgets.fields import Fields
from .herd import FROM_ONE

FEWEST_ROWS, PRICE = 3, (0, 1e6)


def ask_limit_and_prices(fields: Fields, settings: Settings) -> dict[str, Any]:
    display = Display.of(settings)
    limit = "buffalo_tank_limit" if settings.is_buffalo else "tank_limit"
    return {
        limit: fields.number(
            f"The tank's limit or bonus line ({SCC_UNIT})",
            limit,
            settings.limit_of_tank,
            FROM_ONE,
            blank="None" if settings.is_buffalo else None,
        ),
        "prices": _ask_bands(fields, settings.prices, display),
        "milk_price": fields.number(
            f"Or one milk price, per {display.priced_per}",
            "milk_price",
            settings.milk_price,
            PRICE,
            blank="In your currency",
            per=display.kg_priced,
            help="It values the milk that raised counts cost.",
        ),
    }


def _ask_bands(fields: Fields, prices: Prices | None, display: Display) -> Prices | None:
    st.markdown(
        "**Your buyer's SCC bands.** Give each band's full price, with its bonus or penalty."
    )
    saved = list(zip(prices.starts, prices.per_kg, strict=True)) if prices else [(0.0, None)]
    bands: list[tuple[float | None, float | None]] = []
    for row in range(MOST_BANDS):
        start, price = saved[row] if row < len(saved) else (None, None)
        label = f"Band {row + 1}"
        with st.container(horizontal=True):
            start = fields.number(
                f"{label} from (thousands)", f"start{row}", start, (0, 5000), blank=" ", width=150
            )
            price = fields.number(
                f"{label}, per {display.priced_per}",
                f"price{row}",
                price,
                PRICE,
                blank=" ",
                per=display.kg_priced,
                width=150,
            )
        bands.append((start, price))
        if row + 1 >= max(FEWEST_ROWS, len(saved) + 1) and (start, price) == (None, None):
            break
    if all(price is None and not start for start, price in bands):
        return None
    try:
        return _prices([band for band in bands if band != (None, None)])
    except InputError as error:
        fields.refuse(error)
        return prices


def _prices(bands: list[tuple[float | None, float | None]]) -> Prices:
    whole = sorted((start, price) for start, price in bands if not (start is None or price is None))
    if len(whole) < len(bands):
        raise InputError("Each band needs the count that it starts from, and its price.")
    return Prices(*zip(*whole, strict=True))
