"""The answer at a glance: how many cows are in each band, today and next time."""

import plotly.graph_objects as go
import streamlit as st

from core.herd.review import Review
from core.report.herd_words import (
    red_in_words,
    sampling_in_words,
)
from core.scc.bands import Band
from core.units import counted

from ..charts import BAND_COLOURS, BAND_LABELS, show_chart


def show_overview(review: Review) -> None:
    cows, ahead = review.cows, review.expected_bands
    today = cows["band_today"].value_counts()
    words, chart = st.columns([2, 3], vertical_alignment="center")
    with words:
        st.markdown(
            f"**{today.get(Band.RED, 0):,} of {counted(sum(ahead.values()), 'sampled cow')} red** "
            f"on {review.date:%d %b %Y}. Expect **about {ahead[Band.RED]:,}** "
            f"at the next test. **{counted(cows['rising'].sum(), 'cow')} rising:** not red today, "
            "but with at least a 1 in 3 chance next time."
        )
        notes = [f"Red is {red_in_words(review.bands)}.", sampling_in_words(review)]
        if left := len(review.counts.latest) - len(cows):
            notes.append(f"Sold, dead or dried off since the test: {counted(left, 'cow')}.")
        st.caption(" ".join(notes))
    with chart:
        bars = [
            go.Bar(
                name=BAND_LABELS[band],
                y=["Expected next", "Today"],
                x=(counts := [expected, today.get(band, 0)]),
                text=[f"{count:,}" for count in counts],
                textangle=0,
                insidetextanchor="middle",
                textfont={"color": "black" if band == Band.AMBER else "white", "size": 14},
                orientation="h",
                marker_color=BAND_COLOURS[band],
                hovertemplate="%{x} cows",
            )
            for band, expected in ahead.items()
        ]
        show_chart(
            bars,
            "Number of cows in each band today, and expected at the next test",
            height=120,
            barmode="stack",
            xaxis={"visible": False},
            legend_traceorder="normal",
        )
