"""The herd's figures now and over twelve months."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from core.herd.review import Review
from core.herd.status import Status
from core.report.figure_words import figure_table
from core.report.herd_words import (
    calvings_in_words,
    loss_in_words,
    origin_in_words,
    red_in_words,
    splits_in_words,
)
from core.scc.bands import Band

from ..charts import BAND_COLOURS, BLUE, GREY, chart_text, scc_axis, show_chart
from ..visit import lasting
from .settings import ask_milk_price, current_settings

MOST_HEALTHY_POINTS = 400
QUADRANTS = {
    Status.HEALTHY: (BAND_COLOURS[Band.GREEN], "circle"),
    Status.NEW: ("#D9822B", "triangle-up"),
    Status.CHRONIC: (BAND_COLOURS[Band.RED], "square"),
    Status.CURED: (BLUE, "triangle-down"),
}


def show_trends(review: Review) -> None:
    if origin := origin_in_words(review):
        st.markdown(f"**{origin}**")
    latest = figure_table(review)
    shown = {"name": "Figure", "rate": "Your herd", "reference": "Reference"}
    left, right = st.columns(2)
    with left:
        st.table(
            latest[list(shown)].rename(columns=shown),
            hide_index=True,
            alt="The herd's figures at the latest test",
        )
        st.caption(f"High is {red_in_words(review.bands)}. " + calvings_in_words(review))
    with right:
        names = latest["name"].to_dict()
        figure = st.selectbox("Twelve months of", names, 1, names.__getitem__, **lasting("trend"))
        _twelve_months(review.trends[review.trends["figure"] == figure], names[figure])
        st.caption(
            f"Counted as: {latest.at[figure, 'rule']}. Reference: {latest.at[figure, 'reference']}."
        )
    left, right = st.columns(2)
    with left:
        st.markdown("**Each cow's last test against this one**")
        _quadrants(review)
    with right:
        for split in splits_in_words(review):
            st.table(split, hide_index=True, alt=f"High cows by {split.columns[0].lower()}")
        st.markdown(loss_in_words(review, current_settings().milk_price))
        ask_milk_price()


def _twelve_months(trend: pd.DataFrame, name: str) -> None:
    if trend["share"].isna().all():
        st.info("These records have nothing to count for this figure yet.")
        return
    counts = [f"{n:,}/{total:,}" for n, total in zip(trend["n"], trend["N"], strict=True)]
    line = go.Scatter(
        x=trend["date"],
        y=trend["share"],
        text=counts,
        mode="lines+markers+text",
        textposition="top center",
        textfont_size=10,
        line_color=BLUE,
        cliponaxis=False,
        hovertemplate="%{x|%d %b %Y}: %{y:.0%} (%{text})<extra></extra>",
    )
    show_chart(
        [line],
        f"{name} at each test",
        height=250,
        yaxis={"tickformat": ".0%", "range": [0, 1.2 * trend["share"].max() + 0.01]},
    )


def _quadrants(review: Review) -> None:
    cows = review.cows.dropna(subset=["scc", "previous_scc"])
    if cows.empty:
        st.info("This needs two tests of the same cows.")
        return
    traces = []
    for status, (colour, symbol) in QUADRANTS.items():
        group = cows[cows["status"] == status]
        name = f"{status.capitalize()}: {len(group):,}"
        if status == Status.HEALTHY:  # A solid cloud says no more than a sample, and draws slowly.
            group = group.iloc[:: 1 + len(group) // MOST_HEALTHY_POINTS]
        traces.append(
            go.Scatter(
                x=group["previous_scc"],
                y=group["scc"],
                text=[chart_text(tag) for tag in group["cow"]],
                name=name,
                mode="markers",
                marker={"color": colour, "symbol": symbol, "size": 8 if len(cows) < 500 else 4},
                hovertemplate="Cow %{text}: %{x:,.0f}, then %{y:,.0f}<extra></extra>",
            )
        )
    red, axis = (
        review.bands.red,
        {"range": np.log10([2, 15_000]), "tickvals": [10, 50, 200, 1000, 5000]},
    )
    line = {"type": "line", "line": {"color": GREY, "dash": "dot"}}
    show_chart(
        traces,
        "Each cow's previous count against her current one, in four quadrants",
        height=420,
        xaxis=scc_axis("Last test") | axis,
        yaxis=scc_axis("This test") | axis,
        shapes=[
            line | {"x0": red, "x1": red, "y0": 2, "y1": 15_000},
            line | {"y0": red, "y1": red, "x0": 2, "x1": 15_000},
        ],
    )
