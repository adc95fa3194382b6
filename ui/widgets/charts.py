"""The look that every chart shares."""

import html
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from core.scc.bands import Band
from core.units import Ints

BAND_COLOURS = {
    Band.GREEN: "#2E7D4F",
    Band.AMBER: "#F0B429",
    Band.RED: "#C8372D",
    Band.UNSAMPLED: "#6B7280",
}
BAND_LABELS = {
    Band.GREEN: "● Green",
    Band.AMBER: "▲ Amber",
    Band.RED: "■ Red",
    Band.UNSAMPLED: "No sample",
}
BLUE, PALE_BLUE, GREY = "#2878B5", "rgba(40, 120, 181, 0.25)", "#8A929C"
SCC_UNIT = "thousand cells/mL"
SCC_TICKS = [1, 3, 10, 25, 50, 100, 200, 400, 1000, 3000, 10000]


def scc_axis(title: str = "SCC") -> dict[str, Any]:
    return {
        "type": "log",
        "title": f"{title} ({SCC_UNIT})",
        "tickvals": SCC_TICKS,
        "tickformat": ",",
    }


def band_stripes(amber: float, red: float, lowest: float, highest: float) -> list[dict[str, Any]]:
    """Background shapes for a chart with SCC on its y axis."""
    edges = [lowest, amber, red, highest]
    stripe = {
        "type": "rect",
        "xref": "paper",
        "x0": 0,
        "x1": 1,
        "layer": "below",
        "opacity": 0.16,
        "line_width": 0,
    }
    return [
        stripe | {"y0": low, "y1": high, "fillcolor": colour}
        for low, high, colour in zip(edges, edges[1:], BAND_COLOURS.values(), strict=False)
    ]


def show_chart(traces: list[Any], alt: str, height: int = 300, **layout: Any) -> None:  # noqa: ANN401
    """Draw without zoom or toolbar, so that a finger scrolls the page rather than the chart."""
    defaults = {
        "height": height,
        "margin": {"l": 0, "r": 8, "t": 8, "b": 0},
        "legend": {"orientation": "h", "yanchor": "bottom", "y": 1.0, "x": 0},
        "dragmode": False,
    }
    st.plotly_chart(go.Figure(traces, defaults | layout), config={"displayModeBar": False}, alt=alt)


def chart_text(text: str) -> str:
    """Users' text, safe from Plotly's own small dialect of HTML."""
    return html.escape(text, quote=False)


def show_confusion(
    counts: Ints, actual: list[str], given: list[str], actual_title: str, given_title: str
) -> None:
    """(actual, given) counts, each shaded by its share of its row."""
    shares = counts / counts.sum(axis=1, keepdims=True).clip(1)
    cells = go.Heatmap(
        z=shares,
        x=list(map(chart_text, given)),
        y=list(map(chart_text, actual)),
        text=counts,
        texttemplate="%{text:,}",
        colorscale=["#F3F6F8", "#1D6189"],
        zmin=0,
        zmax=1,
        showscale=False,
        hoverinfo="skip",
    )
    show_chart(
        [cells],
        f"{actual_title} against {given_title.lower()}",
        height=max(300, 120 + 32 * len(actual)),
        xaxis={"title": given_title, "type": "category"},
        yaxis={"title": actual_title, "type": "category", "autorange": "reversed"},
    )
