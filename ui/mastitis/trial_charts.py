"""The paper's charts for one trained ANFIS."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from core.mastitis.labelled import Labelled
from core.mastitis.model import CODES, Stage, shown_values
from core.mastitis.pipeline import Trial, model_scale
from core.mastitis.reduction import Components
from core.records.fields import COUNTS
from core.report.mastitis.names import input_label
from core.report.mastitis.rules import rule_table
from core.units import Floats

from ..state import tab
from ..widgets.charts import BLUE, GREY, chart_text, show_chart, show_confusion
from .answer import CODE_COLOURS
from .figures import prompt

MOST_POINTS = 1500


def show(records: Labelled, trial: Trial) -> None:
    (stage,) = trial.model.stages
    left, right = st.columns(2)
    with left:
        st.markdown("**Its codes against the vet's, on unseen cows**")
        show_confusion(trial.confusion, CODES, CODES, "Vet's code", "Model's code")
    with right:
        name = st.selectbox(
            "Memberships of", stage.inputs, format_func=input_label, **tab.widget("anfis_across")
        )
        _memberships(stage, stage.inputs.index(name))
    if len(stage.inputs) > 1:
        with left:
            _components(records)
        with right:
            other = st.selectbox(
                "Output surface: against",
                [n for n in stage.inputs if n != name],
                format_func=input_label,
                **tab.widget("anfis_against"),
            )
            _surface(stage, stage.inputs.index(name), stage.inputs.index(other))
    with st.expander(f"All {len(stage.system.rules):,} rules"):
        chances = {
            code: st.column_config.NumberColumn(f"Chance of {code}", format="percent")
            for code in CODES
        }
        st.dataframe(
            rule_table(stage, CODES).round(2),
            hide_index=True,
            column_config=chances,
            alt="The fuzzy rules",
        )


def _sweep(stage: Stage, column: int, points: int) -> Floats:
    return np.linspace(stage.system.scale[2, column], stage.system.scale[3, column], points)


def _axis(name: str) -> dict[str, str]:
    return {"title": chart_text(prompt(name)), "type": "log" if name in COUNTS else "linear"}


def _memberships(stage: Stage, column: int) -> None:
    rows = np.tile(stage.system.scale[0], (150, 1))
    rows[:, column] = _sweep(stage, column, len(rows))
    degrees = np.exp(stage.system.log_degrees(stage.system.signals(rows))[column, :30])
    x = shown_values(rows[:, column], stage.inputs[column])
    show_chart(
        [go.Scatter(x=x, y=degree, mode="lines") for degree in degrees],
        "The membership curves of one input",
        height=255,
        showlegend=False,
        xaxis=_axis(stage.inputs[column]),
        yaxis_title="Degree of membership",
    )


def _surface(stage: Stage, across: int, deep: int) -> None:
    x, y = _sweep(stage, across, 30), _sweep(stage, deep, 30)
    rows = np.tile(stage.system.scale[0], (len(x) * len(y), 1))
    rows[:, [across, deep]] = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    mean_code = (stage.system.predict_proba(rows) @ [1, 2, 3]).reshape(len(y), len(x))
    names = stage.inputs[across], stage.inputs[deep]
    surface = go.Surface(
        x=shown_values(x, names[0]),
        y=shown_values(y, names[1]),
        z=mean_code,
        colorscale=list(CODE_COLOURS.values()),
        cmin=1,
        cmax=3,
        showscale=False,
    )
    scene = {
        "xaxis": _axis(names[0]),
        "yaxis": _axis(names[1]),
        "zaxis": {"title": "Mean code"},
        "dragmode": "turntable",
        "camera": {"eye": {"x": -1.7, "y": -1.7, "z": 1.0}},
    }
    show_chart(
        [surface],
        "The model's output over two inputs, with the rest at their means",
        height=460,
        scene=scene,
    )


def _components(records: Labelled) -> None:
    found = Components.of(model_scale(records.entries))
    shown = slice(None, None, 1 + len(records.codes) // MOST_POINTS)
    scores, codes = found.scores[shown], records.codes[shown]
    traces = [
        go.Scatter(
            x=scores[codes == n, 0],
            y=scores[codes == n, 1],
            name=f"Code {code}",
            mode="markers",
            marker={"color": colour, "size": 5, "opacity": 0.5},
        )
        for n, (code, colour) in enumerate(CODE_COLOURS.items())
    ]
    for name, (x, y) in (2 * np.abs(scores[:, :2]).max() * found.loadings.iloc[:, :2]).iterrows():
        text = ["", chart_text(input_label(name))]
        traces.append(
            go.Scatter(
                x=[0, x],
                y=[0, y],
                text=text,
                mode="lines+text",
                line_color=GREY,
                showlegend=False,
                cliponaxis=False,
            )
        )
    st.markdown("**Principal components (PCA)**")
    show_chart(
        traces,
        "The records and columns on the first two components",
        xaxis_title="Component 1",
        yaxis_title="Component 2",
    )
    numbers = np.arange(len(found.variance_shares)) + 1
    show_chart(
        [
            go.Bar(x=numbers, y=found.variance_shares, name="Each", marker_color=BLUE),
            go.Scatter(x=numbers, y=found.variance_shares.cumsum(), name="Together"),
        ],
        "The share of variance that each component explains",
        height=200,
        xaxis_title="Component",
        yaxis={"title": "Variance", "tickformat": ".0%"},
    )
