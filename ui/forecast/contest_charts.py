"""The paper's three charts for a contest of models."""

from typing import TYPE_CHECKING

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from core.scc.bands import Bands

from ..widgets.charts import BLUE, GREY, band_stripes, scc_axis, show_chart

if TYPE_CHECKING:
    from core.scc.bp.contest import Contest

MOST_POINTS = 2000
RADAR = {"r2": "R²", "mae": "MAE", "rmse": "RMSE", "mape": "MAPE", "seconds": "Time"}


def show(contest: "Contest", name: str, bands: Bands) -> None:
    scatter, curves, radar = st.columns(3)
    with scatter:
        st.markdown(f"**{name}: forecast and actual**")
        _actual_against_forecast(contest, name, bands)
    with curves:
        st.markdown("**Search for a starting point**")
        _convergence(contest)
    with radar:
        st.markdown("**The six compared (further out is better)**")
        _radar(contest)


def _actual_against_forecast(contest: "Contest", name: str, bands: Bands) -> None:
    shown = slice(None, None, 1 + len(contest.actual) // MOST_POINTS)
    ends = [5, 10_000]
    limits = {"range": np.log10(ends), "tickvals": [10, 100, 1000]}
    show_chart(
        [
            go.Scatter(x=ends, y=ends, mode="lines", line={"color": GREY, "dash": "dot"}),
            go.Scatter(
                x=contest.guesses[name][shown],
                y=contest.actual[shown],
                mode="markers",
                marker={"color": BLUE, "size": 5, "opacity": 0.6},
                name="",
            ),
        ],
        "Actual counts against their forecasts, over the bands",
        height=340,
        showlegend=False,
        xaxis=scc_axis("Forecast") | limits,
        yaxis=scc_axis("Actual") | limits,
        shapes=band_stripes(bands.amber, bands.red, *ends),
    )


def _convergence(contest: "Contest") -> None:
    show_chart(
        [
            go.Scatter(y=model.curve, name=name, mode="lines")
            for name, model in contest.models.items()
        ],
        "Each search's lowest error by iteration",
        height=340,
        xaxis_title="Iteration",
        yaxis={"title": "Squared error (scaled)", "type": "log"},
    )


def _radar(contest: "Contest") -> None:
    scores = contest.ranking.loc[list(contest.models), list(RADAR)]
    # As a share of the best, so that differences within noise look as small as they are.
    scores["r2"] = 1 - scores["r2"]
    shares = scores.min() / scores
    spokes = [*RADAR.values(), RADAR["r2"]]
    show_chart(
        [
            go.Scatterpolar(r=[*row, row["r2"]], theta=spokes, name=name, mode="lines")
            for name, row in shares.iterrows()
        ],
        "Each model's five measures as a share of the best",
        height=340,
        polar={
            "radialaxis": {"range": [0, 1.05], "showticklabels": False},
            "bgcolor": "rgba(0,0,0,0)",
        },
        margin={"l": 45, "r": 35, "t": 80, "b": 25},
        legend={"orientation": "h", "yanchor": "bottom", "y": 1.12},
    )
