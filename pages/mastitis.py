"""Mastitis code: a cow's record in, code I, II or III out."""

import streamlit as st

from ui.events.animal import code_model
from ui.events.keep_out import show_keep_out
from ui.events.recorder import show_recorder
from ui.frame import navigation
from ui.frame.header import show_header
from ui.mastitis import several
from ui.mastitis.models import show_models
from ui.mastitis.one_cow import show_one_cow
from ui.widgets.sending import refuse_lost_presses

navigation.start_page()

show_header("Mastitis code")
model = code_model()
with st.container(key="notices", gap="xsmall"):
    show_keep_out()

views = ["One cow", "Table", "File", "Your herd", "Models"]
with navigation.open_tab("mastitis_view", views) as view:
    match view:
        case "One cow":
            show_one_cow(model)
        case "Table":
            several.show_typed_table(model)
        case "File":
            several.show_file(model)
        case "Your herd":
            several.show_loaded_herd(model)
        case "Models":
            show_models()

st.caption(
    "I is healthy, II suspected or subclinical, III clinical or needs the vet. These are not the "
    "vet's severity grades 1 to 3, and they do not replace looking at the cow."
)
show_recorder()
refuse_lost_presses()
