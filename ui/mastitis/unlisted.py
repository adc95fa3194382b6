"""Cows of a table or a file whose milk must stay out, and who are not on the farm's list."""

import pandas as pd
import streamlit as st

from core.events.rows import respelled
from core.mastitis.recorded import signs_as_events
from core.report.display import named
from core.report.event_words import doubt_about_tags
from core.report.records_words import herd_in_words

from ..events.saving import save
from ..farm.on_show import keep_out_list
from ..farm.open_herd import open_herd
from ..state.clock import today
from ..state.farm import current_farm
from ..widgets.fields import Fields
from ..widgets.sending import save_button
from ..widgets.text import inert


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
    fields = Fields("unlisted")
    for herd, tags in events.groupby("herd", observed=True)["cow"].unique().items():
        if doubt := doubt_about_tags(farm.diary, herd, list(tags)):
            fields.confirm(doubt, "The tags are right")

    def record() -> None:
        fields.require_no_problems()
        save(events, in_example=False)

    whose = " and ".join(map(herd_in_words, events["herd"].unique()[:3]))
    label = f"Record their signs in {inert(whose)}"
    save_button(label, "unlisted", record)
