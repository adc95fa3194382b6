"""Buffalo breed: photos in, the breed or an honest "not sure" out."""

from ui.breed.guide import show_known_breeds
from ui.breed.models import current_model, show_models
from ui.breed.photos import ask_for_photos
from ui.breed.verdicts import show_verdicts
from ui.frame import navigation
from ui.frame.header import show_header

navigation.start_page()

show_header("Buffalo breed", "A second opinion from a photo, never proof of pedigree")
model = current_model()

with navigation.open_tab("breed_view", ["Photos", "Models"]) as view:
    if view == "Models":
        show_models()
    elif (photos := ask_for_photos()).looked_at:
        show_verdicts(photos, model)
    else:
        show_known_breeds(model)
