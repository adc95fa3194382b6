"""One cow's code and what to do about her, in the same words wherever she is recorded."""

import pandas as pd
import streamlit as st

from core.mastitis.findings import Step, steps_for
from core.mastitis.one_cow import CowRecord
from core.report.mastitis.steps import headline_and_steps

from ..widgets.text import inert

BOXES = {"I": st.success, "II": st.warning, "III": st.error}
WITHHOLD = {Step.WITHHOLD_MILK, Step.WITHHOLD_FOR_WITHDRAWAL}


def show_code(coded: pd.Series) -> None:
    """One line, so that a form below it never moves."""
    if coded["code"]:
        BOXES[coded["code"]](f"**{headline_and_steps(coded['findings'])[0]}**")
    else:
        st.info("Enter her SCC, or tick what you see.")


def show_steps(coded: pd.Series, record: CowRecord) -> None:
    if not coded["code"]:
        return
    steps = headline_and_steps(coded["findings"])[1]
    st.markdown("\n\n".join([steps and f"**{steps}**", inert(coded["why"])]))
    if WITHHOLD & {*steps_for(coded["findings"])} and not record.is_kept_out:
        st.markdown(":orange[**She is not on the list of milk to keep out until you save this.**]")
