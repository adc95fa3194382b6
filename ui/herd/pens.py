"""The choice of one pen, which the forecast and the work list share."""

import pandas as pd
import streamlit as st

from ..state import tab


def in_chosen_pen(cows: pd.DataFrame) -> pd.DataFrame:
    pens = (
        sorted(cows["pen"].dropna().unique(), key=lambda pen: pen.zfill(9)) if "pen" in cows else []
    )
    if not pens[1:]:
        return cows
    arguments = tab.widget("pen")
    if st.session_state.get("pen") not in (None, *pens):
        st.session_state["pen"] = None
    pen = st.selectbox(
        "Pen",
        pens,
        None,
        "Pen {}".format,
        placeholder="All pens",
        label_visibility="collapsed",
        width=135,
        **arguments,
    )
    return cows if pen is None else cows[cows["pen"] == pen]
