"""A file that holds several herds: ranking them, and opening one."""

from typing import Any

import pandas as pd
import streamlit as st

from core.farm.farm import Farm
from core.herd.ranking import rank_herds
from core.scc.bands import Bands

from ..charts import SCC_UNIT
from ..farm.changing import change_settings
from ..tables import pick_row
from ..text import inert
from ..visit import current_farm
from ..work import remembered

TANK = f"Tank ({SCC_UNIT})"
RATES = {"red": "Red", "new": "New infection", "chronic": "Chronic"}


def choose_herd(farm: Farm, bands: Bands) -> str:
    if len(farm.all_herds) <= 1:
        return next(iter(farm.all_herds), "")
    herds = remembered(
        "herd_ranking", (farm.tests, farm.events, bands), lambda: _ranked(farm, bands)
    )
    names, saved = list(herds.index), current_farm().settings.open_herd
    # Each page keeps its own herd open, so that two browsers can look at two. An upload moves it.
    opened = remembered("open_herd", (farm.tests, len(farm.imports)), lambda: [saved])
    start = names.index(opened[0]) if opened[0] in names else 0
    with st.expander(
        f"{len(herds)} herds, the highest share of red cows first. Tick one to open it.",
        expanded=True,
    ):
        key = f"herds_{id(herds)}"
        row = pick_row(
            _listing(herds), 5, "The herds at their latest tests", key, start, _formats()
        )
    herd = opened[0] = names[row]
    if row != start:
        change_settings(open_herd=herd)
    st.header(f"Herd {inert(herd) or 'without a name'}", anchor=False)
    return str(herd)


def _ranked(farm: Farm, bands: Bands) -> pd.DataFrame:
    """Herds that have only events come last."""
    ranked = rank_herds(farm.tests, bands, farm.events).rename(index=str)
    return ranked.reindex([*ranked.index, *(h for h in farm.all_herds if h not in farm.herds)])


def _listing(herds: pd.DataFrame) -> pd.DataFrame:
    """Rates are numbers, with their n/N beside them, so that a click on a heading sorts them."""
    columns = {"Herd": [name or "No name" for name in herds.index]}
    for name, heading in RATES.items():
        cases, among = herds[name], herds[f"{name}_of"]
        columns[heading] = 100 * cases / among.where(among > 0)
        columns[f"{heading} cows"], columns[f"{heading} out of"] = cases, among
    return pd.DataFrame(
        columns | {TANK: herds["tank"].round(), "Latest test": herds["date"].dt.date}
    )


def _formats() -> dict[str, Any]:
    number = st.column_config.NumberColumn
    formats = {TANK: number(format="%,d")}
    for heading in RATES.values():
        formats[heading] = number(format="%.0f%%")
        formats[f"{heading} cows"] = number("cows", width=55)
        formats[f"{heading} out of"] = number("out of", width=60)
    return formats
