"""A table to type or paste in. Every cell is text, since Streamlit's other columns change or drop
what they cannot read, without a word.
"""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd
import streamlit as st

from ..state import tab
from ..state.clock import today
from ..state.identity import known_identity

PIXELS_A_LETTER, NARROWEST = 9, 76


@dataclass
class TypedTable:
    """It outlasts a tab switch, a reload, a lost connection and a change of its columns."""

    form: str = field(default_factory=lambda: secrets.token_hex(8))
    """What is typed in it, and any `Fields` that go with it, are kept under this name."""
    begun: pd.Timestamp | None = None
    _start: pd.DataFrame = field(default_factory=pd.DataFrame)
    """The browser holds its edits as changes to this, until the table leaves its screen."""
    _drawn: tuple[str, str, int] = ("", "", 0)
    """Its key, the page load and the run in which it was last drawn."""

    def edit(
        self, blank: pd.DataFrame, headings: Mapping[str, str], help: Mapping[str, str], alt: str
    ) -> pd.DataFrame:
        key, typed = f"table_{self.form}_{'_'.join(headings)}", tab.typed(f"{self.form}/table")
        if not self._is_on_screen(key):
            rows = typed.get("rows", blank)
            every = rows.columns.union(list(headings), sort=False)
            self._start = rows.reindex(columns=every).astype(str)
        self._drawn = key, known_identity().load, tab.current_tab().runs_finished
        st.session_state[f"{key}_seen"] = True
        columns = {
            name: st.column_config.TextColumn(
                heading,
                help=help.get(name),
                pinned=name == "cow",
                width=max(NARROWEST, PIXELS_A_LETTER * len(heading)),
            )
            for name, heading in headings.items()
        }
        rows = st.data_editor(
            self._start,
            key=key,
            num_rows="dynamic",
            hide_index=True,
            placeholder="",
            column_order=list(headings),
            column_config=columns,
            alt=alt,
        ).reset_index(drop=True)
        # An untouched table is not kept, so that it starts from tomorrow's `blank`.
        if typed or not rows.equals(self._start):
            typed["rows"], self.begun = rows, self.begun or today()
        return rows[list(headings)]

    def _is_on_screen(self, key: str) -> bool:
        if f"{key}_seen" in st.session_state:
            return key in st.session_state
        # A new session. After a lost connection, the page is still the one that was there.
        last_run = tab.current_tab().runs_finished - 1
        return self._drawn[:2] == (key, known_identity().load) and self._drawn[2] >= last_run

    def clear(self) -> None:
        tab.forget_typed(self.form)
        self.form, self.begun = secrets.token_hex(8), None


def typed_table(name: str) -> TypedTable:
    return tab.value(f"table/{name}", TypedTable)
