"""Buffalo breed: photos in, the breed or an honest "not sure" out."""

import streamlit as st

from ui import navigation
from ui.breed.guide import show_known_breeds
from ui.breed.models import current_model, show_models
from ui.breed.photos import ask_for_photos
from ui.breed.verdicts import show_verdicts

navigation.start_page()

st.title("Buffalo breed", anchor=False)
st.caption(
    "A second opinion from a photo, never proof of pedigree. It says so when it is not sure."
)
model = current_model()

with navigation.open_tab("breed_view", ["Photos", "Models"]) as view:
    if view == "Models":
        show_models()
    elif (photos := ask_for_photos()).looked_at:
        show_verdicts(photos, model)
    else:
        show_known_breeds(model)
