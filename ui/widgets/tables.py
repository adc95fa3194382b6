"""Tables to read, and to pick a row from."""

from typing import Any

import pandas as pd
import streamlit as st

from .text import inert

HEADER_PIXELS, ROW_PIXELS = 38, 35


def show_table(frame: pd.DataFrame, rows_in_view: int, alt: str, **options: Any) -> Any:  # noqa: ANN401
    height = HEADER_PIXELS + ROW_PIXELS * min(len(frame), rows_in_view)
    return st.dataframe(frame, hide_index=True, placeholder="", height=height, alt=alt, **options)


def plain_table(frame: pd.DataFrame, alt: str) -> None:
    """A short table of words, which wrap on a phone."""
    st.table(frame.map(inert), hide_index=True, border="horizontal", alt=alt)


def pick_row(
    frame: pd.DataFrame,
    rows_in_view: int,
    alt: str,
    key: str,
    start: int = 0,
    column_config: dict[str, Any] | None = None,
) -> int:
    """The position of the ticked row. A new `key` goes back to `start`."""
    picked = show_table(
        frame,
        rows_in_view,
        alt,
        column_config=column_config,
        on_select="rerun",
        selection_mode="single-row-required",
        selection_default={"selection": {"rows": [start]}},
        key=key,
    )
    return int((picked.selection.rows or [start])[0])
