"""Today's cows, worst first, with the card of the one that is picked."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from core.scc.bands import Band, Bands
from core.scc.outlook import Outlook
from core.units import linear_score

from ..charts import BAND_COLOURS, BAND_LABELS, SCC_UNIT
from ..tables import pick_row
from ..visit import kept, lasting
from .cow_card import show_cow_card

RECENT_TESTS = 6
RISING = "↗ Rising"
FILTERS = {"Red": Band.RED, "Amber": Band.AMBER, "Green": Band.GREEN, "No sample": Band.UNSAMPLED}
CHIP_COLOURS = dict(zip(BAND_LABELS.values(), BAND_COLOURS.values(), strict=True)) | {
    RISING: "#7B4FB5"
}


@st.fragment
def show_cows(outlook: Outlook, cows: pd.DataFrame, bands: Bands) -> None:
    listing, card = st.columns([3, 2])
    with listing:
        with st.container(horizontal=True, vertical_alignment="center"):
            sought = st.text_input(
                "Find a cow",
                placeholder="Find a cow",
                type="search",
                label_visibility="collapsed",
                width=170,
                live=True,
                **lasting("cow_search"),
            )
            chosen = st.pills(
                "Show cows that are, today or next time",
                ["Rising", *FILTERS],
                selection_mode="multi",
                **lasting("cow_filters"),
                label_visibility="collapsed",
            )
        shown = _filtered(cows, sought.strip(), chosen)
        if shown.empty:
            st.info("No cow on this test matches. Clear the search or the filters.")
            return
        # A new list starts at its top: the old row number would be some other cow.
        key = f"cows_{id(outlook)}_{hash(shown.index.to_numpy().tobytes())}"
        alt = "Every cow on the latest test, worst first"
        picked = kept("picked_cow", dict[str, str])
        start = int(np.argmax(shown["cow"] == picked.get("tag")))
        row = pick_row(_listing(outlook, shown), 11, alt, key, start, _columns())
        if row != start:
            picked["tag"] = shown["cow"].iloc[row]
        st.caption(f"Counts are in {SCC_UNIT}. Tick a cow to see her history.")
    with card:
        show_cow_card(outlook, shown.iloc[row], bands)


def _filtered(cows: pd.DataFrame, sought: str, chosen: list[str]) -> pd.DataFrame:
    if sought:
        cows = cows[cows["cow"].astype(str).str.contains(sought, case=False, regex=False)]
    if not chosen:
        return cows
    wanted = [FILTERS[name] for name in chosen if name in FILTERS]
    rising = cows["rising"] & ("Rising" in chosen)
    return cows[cows["band"].isin(wanted) | cows["band_today"].isin(wanted) | rising]


def _listing(outlook: Outlook, cows: pd.DataFrame) -> pd.DataFrame:
    ahead = cows["band"].map(BAND_LABELS).mask(cows["rising"] & (cows["band"] != Band.RED), RISING)
    return pd.DataFrame(
        {
            "Cow": cows["cow"].astype(str),
            "Today": [[BAND_LABELS[band]] for band in cows["band_today"]],
            "Next test": [[label] for label in ahead],
            "Risk": (100 * cows["p_high"]).round().clip(1, 99),
            "SCC": cows["scc"].round(),
            "Forecast": cows["forecast"],
            "Range": [f"{a:,.0f}–{b:,.0f}" for a, b in zip(cows["low"], cows["high"], strict=True)],
            "Recent": _recent_scores(outlook.table, cows.index.to_numpy()),
        }
    )


def _recent_scores(table: pd.DataFrame, rows: np.ndarray) -> list[np.ndarray]:
    window = rows[:, None] + np.arange(1 - RECENT_TESTS, 1)
    animal = table["animal"].to_numpy()
    scores = linear_score(table["scc"].to_numpy()[window.clip(0)]).clip(0, 9).round(1)
    her_tests = (window >= 0) & (animal[window.clip(0)] == animal[rows, None]) & ~np.isnan(scores)
    return [row[keep] for row, keep in zip(scores, her_tests, strict=True)]


def _columns() -> dict[str, Any]:
    column = st.column_config
    chips: dict[str, Any] = {
        "options": list(CHIP_COLOURS),
        "color": list(CHIP_COLOURS.values()),
        "width": 92,
    }
    return {
        "Cow": column.TextColumn(pinned=True),
        "Today": column.MultiselectColumn(**chips),
        "Next test": column.MultiselectColumn(**chips),
        "Risk": column.NumberColumn(
            format="%d%%", width=52, help="Her chance of being red at the next test"
        ),
        "SCC": column.NumberColumn(format="%,d", width=58, help=f"Today, in {SCC_UNIT}"),
        "Forecast": column.NumberColumn(format="%,d", width=72, help=f"In {SCC_UNIT}"),
        "Range": column.TextColumn(width=92, help="Eight next counts in ten fall in this range"),
        "Recent": column.LineChartColumn(
            y_min=0,
            y_max=9,
            width=85,
            color="blue",
            help="Her last six counts, on a doubling scale",
        ),
    }
