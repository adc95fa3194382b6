"""One cow's counts, forecast and events on one chart."""

from typing import Any

import numpy as np
import pandas as pd

from core.events.kinds import KINDS, EventKind
from core.report.display import Display
from core.report.event_words import KIND_NAMES, dated_in_words
from core.scc.bands import Bands
from core.units import scc_from_score

from ..widgets.charts import (
    BLUE,
    GREY,
    PALE_BLUE,
    SCC_UNIT,
    band_stripes,
    chart_text,
    scc_axis,
    show_chart,
)

# Plain, since Plotly checks each of its own classes once more when the figure is made.
Trace = dict[str, Any]
HOVER = f"%{{x|%d %b %Y}}: %{{y:,.0f}} {SCC_UNIT}<extra></extra>"
SCORES = list(range(-2, 11, 2))
SCORE_AXIS = {
    "type": "log",
    "title": "Linear score",
    "tickvals": scc_from_score(SCORES),
    "ticktext": SCORES,
}
MARK_COLOURS = {
    **dict.fromkeys([EventKind.PADDLE, EventKind.CULTURE], "#7B5EA7"),
    EventKind.CLINICAL: "#C8372D",
    EventKind.TREATMENT: "#1B9E8F",
}


def show_cow_chart(
    history: pd.DataFrame, fan: pd.DataFrame, events: pd.DataFrame, bands: Bands, display: Display
) -> None:
    """`fan` has the `date`, `low`, `forecast` and `high` of her coming tests, if she has any."""
    amber, red = (float(limit) for limit in bands.limits(history["parity"].iloc[-1]))
    lowest = 0.7 * np.nanmin([*history["scc"], *fan["low"], amber / 2])
    highest = 2.5 * np.nanmax([*history["scc"], *fan["high"], red])
    lactations = [tests for _, tests in history.groupby("lactation")]
    counts = [
        Trace(
            x=tests["test_date"],
            y=tests["scc"],
            showlegend=False,
            connectgaps=True,
            mode="lines+markers",
            line={"color": BLUE},
            hovertemplate=HOVER,
        )
        for tests in lactations
    ]
    calvings = [t["calving_date"].fillna(t["test_date"]).iloc[0] for t in lactations[1:]]
    show_chart(
        [*_fan(history.iloc[-1], fan), *counts, *_marks(events, lowest, highest)],
        "Her past counts, her events and her forecast, over the traffic-light bands",
        height=270,
        yaxis=(SCORE_AXIS if display.scores else scc_axis())
        | {"range": np.log10([lowest, highest])},
        shapes=[*band_stripes(amber, red, lowest, highest), *map(_calving, calvings)],
    )


def _fan(today: pd.Series, fan: pd.DataFrame) -> list[Trace]:
    if fan.empty:
        return []
    low, middle, high = ([today["scc"], *fan[name]] for name in ("low", "forecast", "high"))
    line = {"x": [today["test_date"], *fan["date"]], "mode": "lines", "hovertemplate": HOVER}
    return [
        Trace(y=low, showlegend=False, line={"width": 0}, **line),
        Trace(
            y=high, name="80% range", fill="tonexty", fillcolor=PALE_BLUE, line={"width": 0}, **line
        ),
        Trace(y=middle, name="Forecast", line={"color": BLUE, "dash": "dot"}, **line),
    ]


def _marks(events: pd.DataFrame, lowest: float, highest: float) -> list[Trace]:
    """Each kind on a line of its own under the top, so that those of one day do not hide."""
    events = events[events["event"] != EventKind.DUE]  # It would stretch the chart.
    told = events[["date", "event"]].assign(words=dated_in_words(events).map(chart_text))
    kinds = [(kind, own) for kind in KINDS if len(own := told[told["event"] == kind])]
    return [
        Trace(
            x=own["date"],
            y=[highest * (lowest / highest) ** (0.05 + 0.06 * place)] * len(own),
            name=KIND_NAMES[kind],
            mode="markers",
            marker={"symbol": KINDS[kind].mark, "color": MARK_COLOURS.get(kind, GREY), "size": 10},
            text=own["words"],
            hovertemplate="%{text}<extra></extra>",
        )
        for place, (kind, own) in enumerate(kinds)
    ]


def _calving(day: pd.Timestamp) -> dict[str, Any]:
    label = {"text": "calved", "textposition": "start", "font_size": 11, "textangle": 0}
    return {
        "type": "line",
        "x0": day,
        "x1": day,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "line": {"color": GREY, "width": 1},
        "label": label | {"xanchor": "right", "yanchor": "bottom"},
    }
