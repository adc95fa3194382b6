"""Mastitis code: a cow's record in, code I, II or III out."""

import streamlit as st

from ui import navigation
from ui.events.keep_out import show_keep_out
from ui.events.recorder import show_recorder
from ui.header import show_header
from ui.mastitis import several
from ui.mastitis.answer import show_answer
from ui.mastitis.form import ask_about_cow
from ui.mastitis.her_record import pick_cow, show_saving
from ui.mastitis.models import current_model, show_models

navigation.start_page()

show_header("Mastitis code")
model = current_model()
show_keep_out()

views = ["One cow", "Table", "File", "Your herd", "Models"]
with navigation.open_tab("mastitis_view", views) as view:
    match view:
        case "One cow":
            top = st.container(key="code_line")
            form, answer = st.columns([2, 3], gap="large")
            with form:
                cow = pick_cow()
                entry = ask_about_cow(model)
                show_saving(cow, entry.iloc[0])
            with answer:
                show_answer(entry, model, top)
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
