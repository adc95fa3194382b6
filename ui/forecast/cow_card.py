"""One cow: her history, her forecast fan and why."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from core.report.explain import why
from core.scc.bands import Bands
from core.scc.outlook import Outlook
from core.units import cells, percent

from ..charts import BLUE, GREY, PALE_BLUE, SCC_UNIT, band_stripes, scc_axis, show_chart
from ..text import inert

USUAL_INTERVAL = pd.Timedelta(days=30)
HOVER = f"%{{x|%d %b %Y}}: %{{y:,.0f}} {SCC_UNIT}<extra></extra>"


def show_cow_card(outlook: Outlook, cow: pd.Series, bands: Bands) -> None:
    history = outlook.table[outlook.table["animal"] == cow["animal"]]
    facts = {
        "Lactation {:.0f}": cow["parity"],
        "{:.0f} days in milk": cow["dim"],
        "{:.1f} kg a day": cow["milk"],
    }
    known = [text.format(value) for text, value in facts.items() if pd.notna(value)]
    with st.container(border=True):
        st.markdown(" · ".join([f"**Cow {inert(cow['cow'])}**", *known]))
        st.markdown(
            f"Next test: about **{cells(cow['forecast'])}** (likely {1000 * cow['low']:,.0f} to "
            f"{1000 * cow['high']:,.0f}). Chance of red: **{percent(cow['p_high'])}**."
        )
        _chart(history, outlook.fan(cow.name), _interval(outlook.table), bands)
        st.markdown(why(history, cow["forecast"], bands))


def _interval(table: pd.DataFrame) -> pd.Timedelta:
    gaps = table.groupby("herd_test")["test_date"].min().tail(7).diff().dropna()
    return gaps.median() if len(gaps) else USUAL_INTERVAL


def _chart(history: pd.DataFrame, fan: pd.DataFrame, interval: pd.Timedelta, bands: Bands) -> None:
    today = history.iloc[-1]
    dates = [today["test_date"] + step * interval for step in range(len(fan) + 1)]
    ahead = {name: [today["scc"], *fan[name]] for name in fan}
    edge = {"x": dates, "mode": "lines", "line_width": 0, "hovertemplate": HOVER}
    traces = [
        go.Scatter(y=ahead["low"], showlegend=False, **edge),
        go.Scatter(y=ahead["high"], name="80% range", fill="tonexty", fillcolor=PALE_BLUE, **edge),
        go.Scatter(
            x=dates,
            y=ahead["forecast"],
            name="Forecast",
            mode="lines",
            line={"color": BLUE, "dash": "dot"},
            hovertemplate=HOVER,
        ),
    ]
    calvings = []
    for number, (_, tests) in enumerate(history.groupby("lactation")):
        counts = {
            "x": tests["test_date"],
            "y": tests["scc"],
            "connectgaps": True,
            "hovertemplate": HOVER,
        }
        traces.append(
            go.Scatter(
                name="Tests", showlegend=not number, mode="lines+markers", line_color=BLUE, **counts
            )
        )
        if number:
            calvings.append(tests["calving_date"].fillna(tests["test_date"]).iloc[0])
    amber, red = (float(limit) for limit in bands.limits(today["parity"]))
    lowest = 0.7 * np.nanmin([*history["scc"], *fan["low"], amber / 2])
    highest = 1.4 * np.nanmax([*history["scc"], *fan["high"], red * 2])
    marks = [
        {
            "type": "line",
            "x0": day,
            "x1": day,
            "yref": "paper",
            "y0": 0,
            "y1": 1,
            "line": {"color": GREY, "width": 1},
            "label": {
                "text": "calved",
                "textposition": "end",
                "font_size": 11,
                "xanchor": "right",
                "yanchor": "top",
                "textangle": 0,
            },
        }
        for day in calvings
    ]
    show_chart(
        traces,
        "Her past counts and her forecast for three tests, over the traffic-light bands",
        height=270,
        yaxis=scc_axis() | {"range": np.log10([lowest, highest])},
        shapes=[*band_stripes(amber, red, lowest, highest), *marks],
    )
