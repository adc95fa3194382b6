"""Tables to read, to type in, and to pick a row from."""

from collections import Counter
from typing import Any

import pandas as pd
import streamlit as st

from .text import inert
from .visit import kept

HEADER_PIXELS, ROW_PIXELS = 38, 35


def show_table(frame: pd.DataFrame, rows_in_view: int, alt: str, **options: Any) -> Any:  # noqa: ANN401
    height = HEADER_PIXELS + ROW_PIXELS * min(len(frame), rows_in_view)
    return st.dataframe(frame, hide_index=True, placeholder="", height=height, alt=alt, **options)


def lasting_table(
    name: str,
    blank: pd.DataFrame,
    types: dict[str, Any],
    **options: Any,  # noqa: ANN401
) -> pd.DataFrame:
    """A table to type in, which outlasts a tab switch, a reload and a change of its columns."""
    typed, versions = (
        kept("typed_tables", dict[str, pd.DataFrame]),
        kept("table_versions", Counter[str]),
    )
    # The editor forgets its edits whenever it is off screen, so it restarts from the last result.
    key = f"editor_{name}_{versions[name]}_{'_'.join(types)}"
    if key not in st.session_state:
        rows = typed.get(name, blank)
        rows = rows.reindex(columns=rows.columns.union(list(types), sort=False))
        ticks = {column: rows[column].eq(True) for column, kind in types.items() if kind is bool}
        st.session_state[f"start_{name}"] = rows.assign(**ticks).astype(types)
    start = st.session_state[f"start_{name}"]
    rows = st.data_editor(
        start,
        key=key,
        num_rows="dynamic",
        hide_index=True,
        placeholder="",
        column_order=list(types),
        **options,
    ).reset_index(drop=True)
    # An untouched table is not kept, so that it starts from tomorrow's `blank`.
    if name in typed or not rows.equals(start):
        typed[name] = rows
    return rows[list(types)]


def forget_table(name: str) -> None:
    kept("typed_tables", dict[str, pd.DataFrame]).pop(name, None)
    kept("table_versions", Counter[str])[name] += 1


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
