"""Cows of a table or a file whose milk must stay out, and who are not on the farm's list."""

import pandas as pd
import streamlit as st

from core.errors import InputError
from core.events.rows import respelled
from core.mastitis.recorded import signs_as_events
from core.report.display import named
from core.report.records_words import herd_in_words

from ..clock import today
from ..events.keep_out import keep_out_list
from ..events.saving import save
from ..farm.open_herd import open_herd
from ..text import inert
from ..visit import current_farm


def offer_to_list(coded: pd.DataFrame) -> None:
    """For coded cows that have tags. One who names no herd is taken to be of the open one."""
    farm, events = current_farm(), signs_as_events(coded, today())
    known = {name: herd.name for herd in farm.roster for name in herd.names}
    herds = events["herd"].replace(known | {"": open_herd(farm)})
    events = respelled(events.assign(herd=herds), farm.tests)
    events = events[~keep_out_list(in_example=False).lists(events)]
    if events.empty:
        return
    cows = events["cow"].drop_duplicates()
    st.warning(
        f"**Not yet on your list of milk to keep out:** {inert(named(cows, len(cows)))}.",
        icon=":material/no_drinks:",
    )
    whose = " and ".join(map(herd_in_words, events["herd"].unique()[:3]))
    if st.button(f"Record their signs in {inert(whose)}", type="primary"):
        try:
            save(events, in_example=False)
        except InputError as error:
            st.error(inert(error), icon=":material/error:")
            return
        st.rerun()
