"""How good is this on my herd? The forecast replayed on the user's own past tests."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from core.errors import InputError
from core.report.month import Month
from core.report.trust_words import DOUBTS, HEADLINES, LEARNT_FROM_CATTLE, watch_in_words
from core.scc.backtest import Backtest, Scores, calibration
from core.scc.forecaster import Forecaster
from core.units import counted

from ..server.memory import room_for_herd
from ..state.cache import cached
from ..widgets.charts import BLUE, GREY, show_chart

PAIRS_PER_POINT = 40


def _replay(table: pd.DataFrame, model: Forecaster) -> Backtest:
    with room_for_herd(table):
        return Backtest.of(table, model)


def show_accuracy(table: pd.DataFrame, month: Month) -> None:
    review, record = month.review, month.review.counts.record
    model, bands = review.outlook.model, review.bands
    st.header(HEADLINES[record.trust], anchor=False)
    st.markdown(" ".join([*map(DOUBTS.__getitem__, record.doubts), watch_in_words(record)]))
    if month.is_buffalo:
        st.caption(LEARNT_FROM_CATTLE)
    try:
        backtest = cached(
            "backtest",
            (table, model),
            lambda: _replay(table, model),
            "Replaying your past tests",
        )
    except InputError as error:
        st.info(str(error))
        return
    pairs = backtest.pairs(bands)
    scores = Scores.of(pairs)
    notes = [
        f"The verdict is from the last 12 months. The figures below are from all "
        f"{counted(scores.pairs, 'past forecast')}. Each used only what was known on its day."
    ]
    if backtest.left_out:
        pairs_seen = counted(backtest.left_out, "pair")
        notes.append(f"{pairs_seen} of tests that this model learnt from are left out.")
    st.caption(" ".join(notes))
    figures, chart = st.columns(2)
    with figures:
        _figures(scores, len(pairs))
    with chart:
        _calibration(pairs)


def _figures(scores: Scores, pairs: int) -> None:
    def share(value: float) -> str:
        return "too few cases" if np.isnan(value) else f"{value:.0%}"

    rows = {
        "Average miss, in linear score (1 point is a doubling)": (
            f"{scores.error:.2f}",
            f"{scores.baseline_error:.2f}",
        ),
        "A cow that was red next time ranked above one that was not (AUC)": (
            share(scores.auc),
            share(scores.baseline_auc),
        ),
        "Next count inside the 80% range": (
            f"{scores.coverage:.0%} ({round(scores.coverage * pairs):,}/{pairs:,})",
            "no range",
        ),
    }
    table = pd.DataFrame.from_dict(rows, "index", columns=["Forecast", "Same as last test"])
    st.table(
        table.reset_index(names="Measure"),
        hide_index=True,
        alt="The forecast's scores beside the simple guess",
    )


def _calibration(pairs: pd.DataFrame) -> None:
    groups = calibration(pairs, int(np.clip(len(pairs) // PAIRS_PER_POINT, 1, 10)))
    axis = {"tickformat": ".0%", "range": [0, 1.02]}
    show_chart(
        [
            go.Scatter(
                x=[0, 1],
                y=[0, 1],
                name="Perfect",
                mode="lines",
                line={"color": GREY, "dash": "dot"},
            ),
            go.Scatter(
                x=groups["risk"],
                y=groups["observed"],
                customdata=groups["n"],
                name="Your herd",
                mode="lines+markers",
                line_color=BLUE,
                hovertemplate="Given %{x:.0%}: %{y:.0%} of %{customdata} were red<extra></extra>",
            ),
        ],
        "The risk that cows were given, against the share that was red at the next test",
        xaxis=axis | {"title": "Risk that the cows were given"},
        yaxis=axis | {"title": "Share red at the next test"},
    )
    st.caption("Points near the dotted line mean that a 30% risk comes true about 3 times in 10.")
