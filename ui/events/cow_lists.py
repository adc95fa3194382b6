"""Lists of cows with a Record button on each row."""

from typing import Any

import pandas as pd
import streamlit as st

from core.records.events.diary import Diary
from core.report.lists import HEADINGS, SHARES

from ..farm.on_show import showing_example
from ..tables import show_table
from .recorder import Recording, start

RECORD = "Record"
MOST_ROWS_IN_VIEW = 10


def record_column(key: str, cows: pd.DataFrame, in_example: bool | None = None) -> dict[str, Any]:
    """The column's configuration. `cows` has each row's `herd` and `cow`, and maybe her `step`."""
    example = showing_example() if in_example is None else in_example

    def open_row() -> None:
        start(recording_for(cows.iloc[st.session_state[key].row], example))

    button = st.column_config.ButtonColumn("", width=72, on_click=open_row, key=key)
    return {RECORD: button}


def recording_for(cow: pd.Series, in_example: bool) -> Recording:
    return Recording(cow["herd"], cow["cow"], in_example, cow.get("last_seen"), cow.get("step"))


def with_record_button(listing: pd.DataFrame) -> pd.DataFrame:
    """Straight after her tag, so that a phone shows it."""
    first, *rest = listing.columns
    return listing.assign(**{RECORD: RECORD})[[first, RECORD, *rest]]


def cow_list(
    listing: pd.DataFrame,
    diary: Diary,
    alt: str,
    step: str | None = None,
    **options: Any,  # noqa: ANN401
) -> Any:  # noqa: ANN401
    """A list from `core.report.lists`, with its figures formatted. `alt` is unique on its page."""
    formats = dict.fromkeys(listing.select_dtypes("number"), "%,.0f") | dict.fromkeys(
        SHARES, "%.0f%%"
    )
    formats |= {HEADINGS["tank_share"]: "%.1f%%", HEADINGS["milk"]: "%.1f"}
    columns = {name: st.column_config.NumberColumn(format=form) for name, form in formats.items()}
    cows = diary.animals.loc[listing.index].assign(step=step)
    return show_table(
        with_record_button(listing.assign(**{n: 100 * listing[n] for n in SHARES if n in listing})),
        MOST_ROWS_IN_VIEW,
        width="content",
        column_config=columns | record_column(f"record in {alt}", cows),
        alt=alt,
        **options,
    )
