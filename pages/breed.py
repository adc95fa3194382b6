"""Buffalo breed: photos in, the breed or an honest "not sure" out."""

import streamlit as st

from ui import navigation
from ui.breed.guide import show_known_breeds
from ui.breed.models import choose_model, show_models
from ui.breed.photos import ask_for_photos
from ui.breed.verdicts import show_verdicts

navigation.start_page()

heading, picker = st.columns([3, 1], vertical_alignment="center")
with heading:
    st.title("Buffalo breed", anchor=False)
    st.caption(
        "A second opinion from a photo, never proof of pedigree. It says so when it is not sure."
    )
with picker:
    model = choose_model()

with navigation.open_tab("breed_view", ["Photos", "Models"]) as view:
    if view == "Models":
        show_models()
    elif (photos := ask_for_photos()).looked_at:
        show_verdicts(photos, model)
    else:
        show_known_breeds(model)
