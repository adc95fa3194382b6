"""The top of the first tab: four tiles, and the three things to do."""

import streamlit as st

from core.report.glance import Tile, priorities, tiles
from core.report.month import Month
from core.report.trust_words import LEARNT_FROM_CATTLE, trust_in_words
from core.scc.trust import Trust

from ..widgets.text import inert

STYLES = {True: "met", False: "missed", None: "open"}
TARGET_MARKS = {True: ":green[●]", False: ":red[■]", None: "○"}


def show_glance(month: Month) -> None:
    with st.grid(4, min_column_width=150, gap="xsmall"):
        for number, tile in enumerate(tiles(month)):
            _tile(tile, f"tile_{STYLES[tile.on_target]}_{number}")
    with st.grid(3, min_column_width=260, gap="xsmall", key="priorities"):
        for number, (order, detail) in enumerate(priorities(month), 1):
            st.markdown(f":blue-badge[{number}] **{inert(order)}**  \n:small[{inert(detail)}]")
    if (record := month.review.counts.record).trust in (Trust.UNRELIABLE, Trust.WITH_CARE):
        (st.error if record.trust == Trust.UNRELIABLE else st.warning)(trust_in_words(record))
    if month.is_buffalo:
        st.caption(LEARNT_FROM_CATTLE)


def _tile(tile: Tile, key: str) -> None:
    with st.container(border=True, key=key, height="stretch"):
        st.metric(
            tile.label,
            tile.value,
            tile.change,
            "inverse",
            delta_description="vs last test" if tile.change else None,
            chart_data=tile.history if tile.history[1:] else None,
            chart_type="area",
        )
        st.caption(f"{tile.detail}  \n{TARGET_MARKS[tile.on_target]} {tile.target_words}")
