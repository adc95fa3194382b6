"""What is behind one cow's code: the chances, how they go with her count, and the rules."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from core.mastitis.coding import scc_curve
from core.mastitis.findings import Urgency
from core.mastitis.model import CODES, CodeModel
from core.report.mastitis.entries import not_used
from core.report.mastitis.rules import strongest_rules
from core.units import percent

from ..state import tab
from ..widgets.charts import BAND_COLOURS, BLUE, SCC_UNIT, scc_axis, show_chart
from ..widgets.text import inert

CODE_COLOURS = dict(zip(CODES, BAND_COLOURS.values(), strict=False))
RULES_SHOWN = 2


def show_details(entry: pd.DataFrame, coded: pd.Series, model: CodeModel) -> None:
    if problem := not_used(entry).iloc[0]:
        st.error(inert(f"{problem}."), icon=":material/error:")
    # "Healthy, over 99%" from her records would undermine a sign that was seen.
    if pd.notna(coded["p_I"]) and coded["urgency"] >= Urgency.REFERRED:
        details = st.expander(
            "Chances, curve and rules", key=tab.widget("code_details")["key"], on_change="rerun"
        )
        if details.open:
            with details:
                _probabilities(coded, model)
                _curve(entry, model)
                _rules(entry, model)


def _probabilities(coded: pd.Series, model: CodeModel) -> None:
    st.markdown("**From her records alone**")
    with st.container(horizontal=True):
        for code, name in zip(CODES, ("healthy", "subclinical", "clinical"), strict=True):
            st.metric(f"{code}, {name}", percent(coded[f"p_{code}"]))
    notes = []
    if coded["code"] != coded["model_code"]:
        notes.append("A rule set her code, so it can be higher than these figures suggest.")
    if model.ordinary_risk:
        times, referral = (p / model.ordinary_risk for p in (coded["p_III"], model.referral))
        notes.append(
            f"Her risk of a clinical case is **{times:.1f} times** the ordinary "
            f"{model.ordinary_risk:.0%}. "
            f"Such cases are rare, so code III starts at {referral:.0f} times, even when another "
            f"code is likelier."
        )
    else:
        notes.append("Your model's figures treat the three codes as equally common.")
    st.markdown(" ".join(notes))


def _rules(entry: pd.DataFrame, model: CodeModel) -> None:
    rules = strongest_rules(model.stages[-1], entry).head(RULES_SHOWN)
    lines = (
        f"- The rule for {inert(text)}: {share:.0%} of the weight"
        for text, share in rules[rules > 0.05].items()
        if text
    )
    st.markdown(
        "**Inside the model.** It blends fuzzy rules, each centred on its own figures and not on "
        "hers. These weigh most for her:"
    )
    st.markdown("\n".join(lines))


def _curve(entry: pd.DataFrame, model: CodeModel) -> None:
    curve = scc_curve(entry, model)
    starts = curve.groupby("code")["scc"].min()
    ends = [*starts.iloc[1:], curve["scc"].max()]
    stripes = [
        {
            "type": "rect",
            "x0": start,
            "x1": end,
            "yref": "paper",
            "y0": 0,
            "y1": 1,
            "layer": "below",
            "line_width": 0,
            "fillcolor": CODE_COLOURS[code],
            "opacity": 0.2,
        }
        for (code, start), end in zip(starts.items(), ends, strict=True)
    ]
    count = float(entry["scc"].clip(10, 10_000).iloc[0])
    traces = [
        go.Scatter(
            x=curve["scc"],
            y=curve[f"p_{code}"],
            name=f"Chance of {code}",
            line={"color": colour, "dash": dash, "width": 3},
        )
        for (code, colour), dash in zip(CODE_COLOURS.items(), ("solid", "dash", "dot"), strict=True)
    ]
    traces.append(
        go.Scatter(x=[count, count], y=[0, 1], name="This cow", mode="lines", line_color=BLUE)
    )
    steps = [
        f"code {code} from about {float(f'{start:.2g}'):,.0f}"
        for code, start in starts.iloc[1:].items()
    ]
    told = f"{' and '.join(steps)} {SCC_UNIT}" if steps else f"code {starts.index[0]} at any count"
    st.markdown(f"**If only her SCC changed,** she would be {told}.")
    show_chart(
        traces,
        "The chance of each code as SCC rises",
        height=240,
        shapes=stripes,
        xaxis=scc_axis() | {"tickvals": [10, 50, 200, 1000, 5000]},
        yaxis={"tickformat": ".0%", "range": [0, 1.02]},
    )
