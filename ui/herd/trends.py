"""The herd's figures now and over twelve months."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from core.herd import figures
from core.herd.review import NEEDS_CALVING, Review
from core.herd.status import Status
from core.scc.bands import Band

from ..charts import BAND_COLOURS, BLUE, GREY, chart_text, scc_axis, show_chart
from .settings import ask_milk_price, current_settings

MOST_HEALTHY_POINTS = 400
QUADRANTS = {
    Status.HEALTHY: (BAND_COLOURS[Band.GREEN], "circle"),
    Status.NEW: ("#D9822B", "triangle-up"),
    Status.CHRONIC: (BAND_COLOURS[Band.RED], "square"),
    Status.CURED: (BLUE, "triangle-down"),
}


def show_trends(review: Review) -> None:
    if origin := figures.origin_of_infections(review.standing):
        st.markdown(f"**{origin}**")
    latest = figures.latest_figures(review.trends, review.bands.red)
    rates = {
        "Your herd": list(map(figures.rate_in_words, latest["n"], latest["N"])),
        "Reference": latest["reference"],
    }
    left, right = st.columns(2)
    with left:
        st.table(
            pd.DataFrame(rates).reset_index(names="Figure"),
            hide_index=True,
            alt="The herd's figures at the latest test",
        )
        st.caption(
            f"High is {review.bands.red_in_words}. " + NEEDS_CALVING * (not review.has_calvings)
        )
    with right:
        name = st.selectbox("Twelve months of", latest.index, index=1)
        _twelve_months(review.trends[review.trends["figure"] == name], name)
        st.caption(
            f"Counted as: {latest.at[name, 'rule']}. Reference: {latest.at[name, 'reference']}."
        )
    left, right = st.columns(2)
    with left:
        st.markdown("**Each cow's last test against this one**")
        _quadrants(review)
    with right:
        for title, split in figures.splits(review.today).items():
            rows = {
                title: split.index.astype(str),
                "High now": list(map(figures.rate_in_words, split["n"], split["N"])),
            }
            st.table(pd.DataFrame(rows), hide_index=True, alt=f"High cows by {title.lower()}")
        st.markdown(review.loss_in_words(current_settings().milk_price))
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
        hers = cows[cows["status"] == status]
        name = f"{status.capitalize()}: {len(hers):,}"
        if status == Status.HEALTHY:  # A solid cloud says no more than a sample, and draws slowly.
            hers = hers.iloc[:: 1 + len(hers) // MOST_HEALTHY_POINTS]
        traces.append(
            go.Scatter(
                x=hers["previous_scc"],
                y=hers["scc"],
                text=[chart_text(tag) for tag in hers["cow"]],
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
