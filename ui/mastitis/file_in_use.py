"""Which files the results are from, since the uploader is emptied as soon as it is given any."""

import streamlit as st

from core.mastitis.entries import EntryFile
from core.report.mastitis.names import listed
from core.units import counted

from ..upload.intake import Intake
from ..widgets.text import inert

NAMES_SHOWN = 3


def show_file_in_use(intake: Intake[EntryFile], file: EntryFile) -> None:
    names = [reading.table.name for reading in file.readings]
    if len(names) > NAMES_SHOWN:
        names[NAMES_SHOWN:] = [f"{len(names) - NAMES_SHOWN} more"]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"**{inert(listed(names))}**: {counted(len(file.entries), 'record')}. A new upload "
            "takes their place.",
            width="content",
        )
        st.button(
            "Remove these records", on_click=intake.clear, icon=":material/delete:", type="tertiary"
        )
