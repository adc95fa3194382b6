"""All that was ever entered about one animal, with a way to take a change back."""

from functools import partial

import pandas as pd
import streamlit as st

from core.events.ledger import Ledger
from core.farm.store import FarmStore
from core.report.history_words import entry_in_words, row_in_words

from ..farm.changing import change_now
from ..farm.on_show import farm_of
from ..state.clock import time_zone
from ..widgets.sending import save_button
from ..widgets.text import inert

ROWS_IN_VIEW = 60


def show_history(herd: str, tag: str, events: pd.DataFrame, in_example: bool, key: str) -> None:
    """`events` are hers, as the log has them."""
    ledger = farm_of(in_example).ledger
    panel = st.expander(
        "Who entered what, and corrections", key=f"{key}_history", on_change="rerun"
    )
    if not panel.open:
        return
    rows = _rows_about(ledger, herd, tag, events)
    reversible = ledger.reversible.drop_duplicates("supersedes")["id"].tolist()
    with panel:
        if rows.empty:
            st.markdown("Nothing has been entered about her.")
        for row in rows.tail(ROWS_IN_VIEW).iloc[::-1].itertuples():
            entered = inert(entry_in_words(row, time_zone()))
            st.markdown(f"{inert(row_in_words(row, ledger))}  \n:small[{entered}]")
            if row.id in reversible:
                take_back = partial(
                    change_now, partial(FarmStore.take_back, change=row.id), in_example
                )
                save_button(
                    "Take this back",
                    key + row.id,
                    take_back,
                    type="secondary",
                    icon=":material/undo:",
                )
        if len(rows) > ROWS_IN_VIEW:
            st.caption(f"These are the latest {ROWS_IN_VIEW} of {len(rows):,} entries.")


def _rows_about(ledger: Ledger, herd: str, tag: str, events: pd.DataFrame) -> pd.DataFrame:
    """A deleted event is no animal's any more, so each that has had its tag shows it."""
    replaced = ledger.replaced[(ledger.replaced["herd"] == herd) & (ledger.replaced["cow"] == tag)]
    return ledger.history(pd.concat([ledger.rows_behind(events.index), replaced]))
