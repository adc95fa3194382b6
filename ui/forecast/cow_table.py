"""Today's cows, worst first, with the card of the one that is picked."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from core.herd.review import Review
from core.report.event_words import PRESENCE_WORDS
from core.scc.bands import Band
from core.units import linear_score

from ..charts import BAND_COLOURS, BAND_LABELS, SCC_UNIT
from ..events.cow_lists import record_column, with_record_button
from ..events.recorder import Recording
from ..events.recorder import start as start_recording
from ..farm.on_show import showing_example
from ..tables import pick_row
from ..text import inert
from ..visit import kept, lasting
from .cow_card import show_cow_card

RECENT_TESTS = 6
RISING = "↗ Rising"
FILTERS = {"Red": Band.RED, "Amber": Band.AMBER, "Green": Band.GREEN, "No sample": Band.UNSAMPLED}
CHIP_COLOURS = dict(zip(BAND_LABELS.values(), BAND_COLOURS.values(), strict=True)) | {
    RISING: "#7B4FB5",
    **dict.fromkeys(PRESENCE_WORDS.values(), BAND_COLOURS[Band.UNSAMPLED]),
}


@st.fragment
def show_cows(review: Review) -> None:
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
        sought = sought.strip()
        shown = _found(review, sought) if sought else _filtered(_today(review), chosen)
        if shown.empty:
            _offer_new_cow(review, sought)
            return
        # A new list starts at its top: the old row number would be some other cow.
        key = f"cows_{id(review.outlook)}_{hash(shown.index.to_numpy().tobytes())}"
        alt = "Every cow on the latest test, worst first"
        picked = kept("picked_cow", dict[str, str])
        start = 0 if sought else int(np.argmax(shown["cow"] == picked.get("tag")))
        columns = _columns() | record_column("record in forecast", shown)
        row = pick_row(with_record_button(_listing(review, shown)), 11, alt, key, start, columns)
        if row != start:
            picked["tag"] = shown["cow"].iloc[row]
        st.caption(f"Counts are in {SCC_UNIT}. Tick a cow to see her history.")
    with card, st.container(border=True):
        show_cow_card(review, shown.index[row])


def _today(review: Review) -> pd.DataFrame:
    """By holder."""
    return review.cows.reset_index(names="row").set_index("holder")


def _found(review: Review, sought: str) -> pd.DataFrame:
    """Any animal in the records, whatever the filters say."""
    animals = review.diary.animals.loc[review.diary.find(sought)]
    cows = animals.join(_today(review).drop(columns=["herd", "cow"]))
    return cows.assign(row=cows["last_row"], rising=cows["rising"].eq(True))


def _offer_new_cow(review: Review, sought: str) -> None:
    if not sought:
        st.info("No cow on this test matches." if len(review.cows) else "No cow is in milk.")
        return
    st.info(f"No cow has “{inert(sought)}” in her tag.")
    new = Recording(review.herd, sought, showing_example())
    st.button("Record an event for her anyway", on_click=start_recording, args=(new,))


def _filtered(cows: pd.DataFrame, chosen: list[str]) -> pd.DataFrame:
    if not chosen:
        return cows
    wanted = [FILTERS[name] for name in chosen if name in FILTERS]
    rising = cows["rising"] & ("Rising" in chosen)
    return cows[cows["band"].isin(wanted) | cows["band_today"].isin(wanted) | rising]


def _listing(review: Review, cows: pd.DataFrame) -> pd.DataFrame:
    ahead = cows["band"].map(BAND_LABELS).mask(cows["rising"] & (cows["band"] != Band.RED), RISING)
    where = review.diary.animals["presence"][cows.index].map(PRESENCE_WORDS)
    ranges = zip(cows["low"].tolist(), cows["high"].tolist(), strict=True)
    return pd.DataFrame(
        {
            "Cow": cows["cow"].astype(str),
            "Today": [[label] for label in cows["band_today"].map(BAND_LABELS).fillna(where)],
            "Next test": [[label] if isinstance(label, str) else [] for label in ahead],
            "Risk": (100 * cows["p_high"]).round().clip(1, 99),
            "SCC": cows["scc"].round(),
            "Forecast": cows["forecast"],
            "Range": [f"{low:,.0f}–{high:,.0f}" if low > 0 else "" for low, high in ranges],
            "Recent": _recent_scores(review.outlook.table, cows["row"].to_numpy()),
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
