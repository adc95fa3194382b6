"""Today's cows, worst first, with the card of the one that is picked."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from core.events.diary import Cow
from core.herd.review import Review
from core.report.columns import CASE_WORDS, COUNTS, HEADINGS, case_words
from core.report.event_words import PRESENCE_WORDS
from core.report.herd_words import red_in_words, sampling_in_words
from core.report.month import Month
from core.scc.bands import Band
from core.units import counted, linear_score

from ..events.cow_lists import button_columns, open_card, with_buttons
from ..events.recorder import Recording
from ..herd.pens import in_chosen_pen
from ..state import tab
from ..state.identity import is_narrow
from ..widgets.charts import BAND_COLOURS, BAND_LABELS
from ..widgets.tables import show_table
from ..widgets.text import inert
from ..widgets.window import open_window
from .cow_card import show_cow_card

RECENT_TESTS, ROWS_IN_VIEW = 6, 12
RISING = "↗ Rising"
FILTERS = {"Red": Band.RED, "Amber": Band.AMBER, "Green": Band.GREEN, "No sample": Band.UNSAMPLED}
CHIP_COLOURS = dict(zip(BAND_LABELS.values(), BAND_COLOURS.values(), strict=True)) | {
    RISING: "#7B4FB5",
    **dict.fromkeys(CASE_WORDS, BAND_COLOURS[Band.RED]),
    **dict.fromkeys(PRESENCE_WORDS.values(), BAND_COLOURS[Band.UNSAMPLED]),
}


@st.fragment
def show_cows(month: Month) -> None:
    """On a phone there is no room beside the table, so her card opens in a window."""
    review = month.review
    listing, card = (st.container(), None) if is_narrow() else st.columns([3, 2])
    with listing:
        sought, shown = _ask_which(review)
        if shown.empty:
            _offer_new_cow(month, sought)
            return
        picked = tab.value("picked_cow", dict[str, Cow])
        on_tag = (lambda cow: picked.update({sought: cow})) if card else open_card
        cows = review.diary.animals.loc[shown.index].assign(step=review.steps["step"])
        show_table(
            with_buttons(_listing(month, shown)),
            ROWS_IN_VIEW,
            "Every cow on the latest test, worst first",
            column_config=_columns(month)
            | button_columns("forecast", cows, month.is_simulated, on_tag),
        )
        st.caption(_notes(month))
    if card:
        holder = review.diary.holder_of(*picked[sought]) if sought in picked else -1
        with card, st.container(border=True):
            show_cow_card(month, shown.index[np.argmax(shown.index == holder)], "card")


def _ask_which(review: Review) -> tuple[str, pd.DataFrame]:
    """What she is searching for, and the cows to show, by holder."""
    today = review.cows.reset_index(names="row").set_index("holder")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        sought = st.text_input(
            "Find a cow",
            placeholder="Find a cow",
            type="search",
            label_visibility="collapsed",
            width=150,
            live=True,
            **tab.widget("cow_search"),
        ).strip()
        in_pen = in_chosen_pen(today)
        chosen = st.pills(
            "Show cows that are, today or next time",
            ["Rising", *FILTERS],
            selection_mode="multi",
            **tab.widget("cow_filters"),
            label_visibility="collapsed",
        )
    return sought, _found(review, today, sought) if sought else _filtered(in_pen, chosen)


def _found(review: Review, today: pd.DataFrame, sought: str) -> pd.DataFrame:
    """Any animal in the records, whatever the filters say."""
    holders = review.diary.find(sought)
    if "name" in today:
        called = today["name"].str.contains(sought, case=False, regex=False)
        holders = holders.union(today.index[called], sort=False)
    cows = review.diary.animals.loc[holders].join(today.drop(columns=["herd", "cow"]))
    return cows.assign(row=cows["last_row"], rising=cows["rising"].eq(True))


def _offer_new_cow(month: Month, sought: str) -> None:
    if not sought:
        st.info("No cow on this test matches." if len(month.review.cows) else "No cow is in milk.")
        return
    st.info(f"No cow has “{inert(sought)}” in her tag.")
    new = Recording(Cow(month.review.herd, sought), month.is_simulated)
    st.button("Record an event for her anyway", on_click=open_window, args=(new,))


def _filtered(cows: pd.DataFrame, chosen: list[str]) -> pd.DataFrame:
    if not chosen:
        return cows
    wanted = [FILTERS[name] for name in chosen if name in FILTERS]
    rising = cows["rising"] & ("Rising" in chosen)
    return cows[cows["band"].isin(wanted) | cows["band_today"].isin(wanted) | rising]


def _notes(month: Month) -> str:
    review = month.review
    left = len(review.counts.latest) - len(review.cows)
    notes = [
        f"Tap a cow's tag to open her. {month.display.counts_note}",
        f"Red is {red_in_words(review.bands)}. A rising cow has at least a 1 in 3 chance of it.",
        sampling_in_words(review),
        f"Sold, dead, dried off or calved since the test: {counted(left, 'cow')}." if left else "",
    ]
    return " ".join(notes)


def _listing(month: Month, cows: pd.DataFrame) -> pd.DataFrame:
    review, display = month.review, month.display
    ahead = cows["band"].map(BAND_LABELS).mask(cows["rising"] & (cows["band"] != Band.RED), RISING)
    today = case_words(cows).fillna(cows["band_today"].map(BAND_LABELS))
    where = review.diary.animals["presence"][cows.index].map(PRESENCE_WORDS)
    return pd.DataFrame(
        {
            "Cow": cows["cow"].astype(str),
            "Today": [[label] for label in today.fillna(where).tolist()],
            "Next test": [[label] if isinstance(label, str) else [] for label in ahead.tolist()],
            "count": display.counts(cows["scc"]),
            "range": display.forecasts(cows),
            "p_high": (100 * cows["p_high"]).round().clip(1, 99),
            "Recent": _recent_scores(review.outlook.table, cows["row"].to_numpy()),
            **cows.filter(["name", "pen"]).rename(columns=HEADINGS),
        }
    )


def _recent_scores(table: pd.DataFrame, rows: np.ndarray) -> list[np.ndarray]:
    window = rows[:, None] + np.arange(1 - RECENT_TESTS, 1)
    animal = table["animal"].to_numpy()
    scores = linear_score(table["scc"].to_numpy()[window.clip(0)]).clip(0, 9).round(1)
    her_tests = (window >= 0) & (animal[window.clip(0)] == animal[rows, None]) & ~np.isnan(scores)
    return [row[keep] for row, keep in zip(scores, her_tests, strict=True)]


def _columns(month: Month) -> dict[str, Any]:
    column, display = st.column_config, month.display
    chips: dict[str, Any] = {
        "options": list(CHIP_COLOURS),
        "color": list(CHIP_COLOURS.values()),
        "width": 92,
    }
    return {
        "Today": column.MultiselectColumn(**chips),
        "Next test": column.MultiselectColumn(**chips),
        "count": column.NumberColumn(
            COUNTS["scc"][display.scores],
            format="%.1f" if display.scores else "%,d",
            width=56,
            help=f"Today, in {display.count_unit}",
        ),
        "range": column.TextColumn(
            HEADINGS["range"], width=128, help="Eight next counts in ten fall in the range"
        ),
        "p_high": column.NumberColumn(
            "Risk", format="%d%%", width=50, help="Her chance of being red at the next test"
        ),
        "Recent": column.LineChartColumn(
            y_min=0,
            y_max=9,
            width=72,
            color="blue",
            help="Her last six counts, on a doubling scale",
        ),
    }
