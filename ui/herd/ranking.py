"""A farm of several herds: ranking them, and opening one."""

from typing import Any

import pandas as pd
import streamlit as st

from core.farm.farm import Farm
from core.report.figure_words import FIGURE_NAMES, FIGURE_WORDS
from core.units import cells

from ..farm.changing import change_settings
from ..farm.open_herd import herds_in_order, move_to, ranking_of
from ..state.farm import current_farm
from ..widgets.tables import show_table
from ..widgets.window import close_window, open_window, show_window


class OpenRanking:
    """The subject of the ranking's window."""


def herds_button(farm: Farm) -> None:
    if farm.all_herds[1:]:
        label = f"{len(farm.all_herds):,} herds"
        st.button(
            label,
            icon=":material/leaderboard:",
            type="primary",
            on_click=open_window,
            args=(OpenRanking(),),
        )


def show_ranking(farm: Farm) -> None:
    show_window(
        OpenRanking,
        lambda _: "Your herds, the worst first",
        lambda _: _ranking(farm),
        width="large",
    )


def _ranking(farm: Farm) -> None:
    herds, ranking = herds_in_order(farm), ranking_of(farm)

    def choose() -> None:
        move_to(farm, herd := herds[st.session_state["herd_clicked"].row])
        change_settings(open_herd=farm.herd_called(herd).id)
        close_window()
        st.rerun()

    limit = cells(current_farm().settings.targets.limit)
    st.caption(f"By the share of tests at {limit} or more over 12 months. Tap a herd to open it.")
    listing = pd.DataFrame({"Herd": [herd or "No name" for herd in herds]})
    if ranking is not None:
        listing = listing.join(_figures(ranking.reindex(herds).reset_index(drop=True)))
    button = st.column_config.ButtonColumn(on_click=choose, key="herd_clicked", pinned=True)
    show_table(listing, 12, "The herds over 12 months", column_config=_formats() | {"Herd": button})


def _figures(ranking: pd.DataFrame) -> pd.DataFrame:
    """Rates are numbers, so that a click on a heading sorts them."""
    problems = {figure: words.problem.capitalize() for figure, words in FIGURE_WORDS.items()}
    return pd.DataFrame(
        {
            FIGURE_NAMES["high"]: 100 * ranking["high"],
            "Change": 100 * ranking["change"],
            "Main problem": ranking["problem"]
            .map(problems)
            .astype(str)
            .fillna("None that is clear")
            .where(ranking["tests"].notna()),
            "High": ranking["high_tests"],
            "Out of": ranking["tests"],
            "Latest test": ranking["date"],
        }
    )


def _formats() -> dict[str, Any]:
    column = st.column_config
    return {
        FIGURE_NAMES["high"]: column.ProgressColumn(
            format="%.0f%%", min_value=0, max_value=60, color="red"
        ),
        "Change": column.NumberColumn("Change on the year before", format="%+.0f points"),
        **dict.fromkeys(["High", "Out of"], column.NumberColumn(format="%,d")),
        "Latest test": column.DateColumn(format="D MMM YYYY"),
    }
