"""The tank: where it stands, what it is worth, and whom to withhold."""

import plotly.graph_objects as go
import streamlit as st

from core.farm.settings import Ticks
from core.herd.tank import in_tank
from core.report import tank_words as words
from core.report.lists import tank_list
from core.report.month import Month
from core.scc.bands import Band
from core.units import counted

from ..events.cow_lists import cow_list
from ..farm.changing import change
from ..settings.drawer import Section, settings_button
from ..state.cache import cached
from ..widgets.charts import BAND_COLOURS, BLUE, GREY, SCC_UNIT, show_chart
from ..widgets.sending import save_button
from ..widgets.tables import plain_table
from ..widgets.text import inert

TESTS_IN_CHART = 24


def show_tank(month: Month) -> None:
    review, prices = month.review, month.settings.prices
    if not review.has_milk:
        st.info(words.no_tank_in_words(month))
        return
    now, next_test = words.tank_in_words(month)
    st.header(now, anchor=False)
    standing, chart = st.columns([2, 3], gap="medium")
    with standing:
        st.markdown(f"{next_test} {words.mean_in_words(month)}")
        if prices:
            st.markdown(f"**{words.worth_in_words(month)}**")
            plain_table(words.band_table(month, prices), "Each band's chance and worth")
        label = "Change the limit or prices" if prices else "Add your buyer's prices"
        settings_button(label, Section.MONEY)
    with chart:
        _history(month)
        st.caption(
            f"From the {len(in_tank(review.cows)):,} of {counted(len(review.cows), 'cow')} with a "
            "count "
            "and a yield, as if all of their milk went in. The dairy's own figure will differ. "
            "Money is in your own currency."
        )
    _withholding(month)


def _history(month: Month) -> None:
    history, limit = month.review.counts.tank_history.tail(TESTS_IN_CHART), month.tank_limit
    line = {
        "x": history.index,
        "hovertemplate": f"%{{x|%d %b %Y}}: %{{y:,.0f}} {SCC_UNIT}<extra></extra>",
    }
    traces = [
        go.Scatter(
            y=history["tank"],
            name="Each test",
            mode="lines+markers",
            line={"color": GREY, "width": 1},
            **line,
        ),
        go.Scatter(
            y=history["mean"],
            name="Three-month geometric mean",
            mode="lines",
            line={"color": BLUE, "width": 3},
            **line,
        ),
    ]
    if limit:
        dashed = {"color": BAND_COLOURS[Band.RED], "dash": "dash"}
        traces.append(
            go.Scatter(
                y=[limit] * len(history), name="Your limit", mode="lines", line=dashed, **line
            )
        )
    show_chart(
        traces,
        "The tank at each test",
        height=270,
        yaxis={"title": SCC_UNIT, "rangemode": "tozero"},
    )


def _withholding(month: Month) -> None:
    review = month.review
    st.header("Withholding", anchor=False)
    said = words.withholding_in_words(month)
    st.markdown("\n\n".join(map(inert, said)) or "Tick cows to see the tank without them.")
    # The rows keep their places while she ticks, or they would move from under her finger.
    suggested = tuple(month.suggested.cows) if month.suggested else ()
    view = (review, month.display, suggested, st.session_state.get("ticks_reset", 0))
    listing = cached("tank_list", view, lambda: tank_list(month))
    tags = listing["Cow"].tolist()
    ticked = set(review.cows.loc[month.ticked.cows, "cow"]) if month.ticked else set()
    key = f"withheld_{id(listing)}"

    def save() -> None:
        _save(month, month.ticks_for([tags[row] for row in st.session_state[key].selection.rows]))

    cow_list(
        listing,
        review.diary,
        "Cows by their share of the tank's cells",
        most=len(listing),
        on_select=save,
        selection_default={
            "selection": {"rows": [row for row, tag in enumerate(tags) if tag in ticked]}
        },
        key=key,
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            f"{month.display.counts_note} "
            "Cows that you tick are on the keep-out list until the next test.",
            width="stretch",
        )
        if month.has_own_ticks:
            st.button("Back to the suggestion", on_click=_forget_ticks, args=(month,))
        elif ticked:
            chosen = (month, month.ticks_for(sorted(ticked)))
            save_button("Put them on the keep-out list", "ticks", lambda: _save(*chosen))


def _forget_ticks(month: Month) -> None:
    _save(month, None)
    st.session_state["ticks_reset"] = st.session_state.get("ticks_reset", 0) + 1


def _save(month: Month, ticks: Ticks | None) -> None:
    herd = month.review.herd
    change(lambda store: store.change_settings(herd, ticks=ticks), month.is_simulated)()
