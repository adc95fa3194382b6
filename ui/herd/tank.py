"""The tank: where it stands, who drives it, and what withholding would do."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from core.herd.review import Review
from core.herd.tank import in_tank, least_to_withhold, tank_scc
from core.report.herd_words import (
    NEEDS_MILK,
    tank_in_words,
)
from core.report.lists import headed
from core.scc.bands import Band
from core.units import cells, counted

from ..charts import BAND_COLOURS, BLUE, SCC_UNIT, show_chart
from ..events.cow_lists import cow_list
from ..work import remembered
from .settings import ask_tank_limit, current_settings

TOP_COWS = 10


def show_tank(review: Review) -> None:
    if not review.has_milk:
        st.info(NEEDS_MILK)
        return
    limit = current_settings().tank_limit
    cows = in_tank(review.cows).sort_values("tank_share", ascending=False)
    standing, chart = st.columns(2)
    with standing:
        now, next_test = tank_in_words(review, limit)
        st.markdown(f"**{now}**\n\n{next_test}")
        st.caption(
            f"From the {len(cows):,} of {counted(len(review.cows), 'cow')} with a count and a "
            f"yield, "
            "as if all of their milk went in. The dairy's own figure will differ."
        )
        ask_tank_limit()
    with chart:
        _without_top_cows(cows, limit)
    _withholding(review, cows, limit)


def _without_top_cows(cows: pd.DataFrame, limit: float) -> None:
    numbers = list(range(min(TOP_COWS + 1, len(cows))))
    tanks = [tank_scc(cows.iloc[number:]) for number in numbers]
    show_chart(
        [
            go.Bar(
                x=numbers,
                y=tanks,
                name="Tank",
                marker_color=BLUE,
                texttemplate="%{y:,.0f}",
                textangle=0,
            ),
            go.Scatter(
                x=[-0.5, numbers[-1] + 0.5],
                y=[limit] * 2,
                name="Your limit",
                mode="lines",
                line={"color": BAND_COLOURS[Band.RED], "dash": "dash"},
            ),
        ],
        "The tank without the cows that add the most cells",
        height=260,
        xaxis={"title": "Without this many of the top cows", "dtick": 1},
        yaxis_title=SCC_UNIT,
    )


def _withholding(review: Review, cows: pd.DataFrame, limit: float) -> None:
    st.header("What if I withhold some cows?", anchor=False)
    least = remembered("least_milk", (review, limit), lambda: least_to_withhold(cows, limit))
    if least is None:
        st.markdown(
            "Every cow is at or over the limit, so withholding cannot bring the tank under it."
        )
    elif len(least):
        st.markdown(
            f"The least milk that gets you under the limit is "
            f"**{cows.loc[least, 'milk'].sum():,.0f} kg a "
            f"day**, from {counted(len(least), 'cow')}. They are ticked to start with."
        )
    suggested = [] if least is None else cows.index.get_indexer(least).tolist()
    # The table forgets its ticks when it is off screen.
    rows = remembered("withheld", (review, limit), lambda: suggested)
    outcome = st.container()
    ticked = cow_list(
        headed(cows, ["cow", "tank_share", "scc", "milk", "status", "forecast"]),
        review.diary,
        "Cows by their share of the tank's cells",
        on_select="rerun",
        selection_default={"selection": {"rows": list(rows)}},
        key=f"withheld_{id(review)}_{limit}",
    )
    st.caption(f"Counts are in {SCC_UNIT}.")
    rows[:] = ticked.selection.rows
    withheld = cows.iloc[rows]
    if 0 < len(withheld) < len(cows):
        outcome.info(
            f"Without {counted(len(withheld), 'ticked cow')} the tank is "
            f"**{cells(round(tank_scc(cows.drop(withheld.index))))}**. "
            f"You give up **{withheld['milk'].sum():,.0f} kg a day**, "
            f"{withheld['milk'].sum() / cows['milk'].sum():.1%} of the milk."
        )
    else:
        outcome.markdown("Tick some of the cows to see the tank without them.")
