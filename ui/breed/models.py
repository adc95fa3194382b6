"""The model picker, and the Models tab: teaching it your own animals."""

from dataclasses import dataclass
from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from core.breed.albums import zip_album
from core.breed.collection import FEWEST_ANIMALS, LeftOut, read_collection
from core.breed.model import BreedModel, shipped_breed_model, shipped_observer
from core.errors import InputError
from core.progress import Progress
from core.records.sheets.containers import File
from core.report.breed import training_summary, why_left_out
from core.units import counted

from ..farm.own_model import OwnModel
from ..server.hosting import hosting
from ..state import browser
from ..state.browser import make_room
from ..upload.drop_box import drop_box
from ..widgets.background import BREED_PAGE, forget_training, train_on_request
from ..widgets.charts import show_confusion
from ..widgets.text import inert
from .viewer import viewer

if TYPE_CHECKING:
    from core.breed.teaching import TrainedModel

SHIPPED = {None: "Herdlens breed model", "cnn": "The paper's CNN (for comparison)"}
own_model = OwnModel("breed", BreedModel.from_file)


@dataclass
class ChosenZip:
    file: File | None = None
    refusal: str = ""

    def replace(self, file: File | None) -> None:
        try:
            make_room("breed_zip", len(file.data) if file else 0)
            self.file, self.refusal = file, ""
            forget_training(BREED_PAGE)
        except InputError as error:
            self.refusal = str(error)


def current_model() -> BreedModel:
    return own_model.in_use(
        {name: partial(shipped_breed_model, name or "heads") for name in SHIPPED}
    )


def show_models() -> None:
    own_model.pick(SHIPPED)
    st.markdown(
        "You do not need to train anything. If you have better photos than the web does, zip one "
        f"folder per breed, with at least {FEWEST_ANIMALS} animals in each. Put the photos of one "
        "animal in a folder of her own, such as `Murrah/1042/side.jpg`, or the test will flatter."
    )
    chosen = browser.value("breed_zip", ChosenZip)
    st.file_uploader(
        "A zip of labelled photos",
        "zip",
        max_upload_size=hosting().limits.megabytes,
        **drop_box("breed_zip", lambda files: chosen.replace(files[0])),
    )
    if chosen.refusal:
        st.error(chosen.refusal)
    if file := chosen.file:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"Your photos: **{inert(file.name)}**", width="content")
            st.button(
                "Remove this zip",
                on_click=chosen.replace,
                args=(None,),
                icon=":material/delete:",
                type="tertiary",
            )
        label = "Train on these photos"
        if found := train_on_request(BREED_PAGE, label, (file,), partial(_train, file)):
            _results(*found)
    own_model.loader()


def _train(file: File, progress: Progress) -> tuple["TrainedModel", list[LeftOut]]:
    from core.breed.teaching import teach

    album = zip_album(file.data)
    if len(album) > hosting().training_photos:
        raise InputError(f"This page trains on at most {hosting().training_photos:,} photos.")
    collection = read_collection(album, progress, viewer())
    name = f"model from {PurePath(file.name).stem}"
    trained = teach(collection.photos, name, progress=progress, observer=shipped_observer())
    return trained, collection.left_out


def _results(trained: "TrainedModel", left_out: list[LeftOut]) -> None:
    st.markdown(f"**{training_summary(trained)}**")
    if unproven := sorted(set(trained.model.evidence) - set(trained.model.proven)):
        st.warning(
            f"It was not right often enough about {inert(', '.join(unproven))}, so there it will "
            "always say “not sure”. Add more animals."
        )
    own_model.offer(trained.model)
    confusion = trained.confusion
    show_confusion(
        confusion.to_numpy(), list(confusion.index), list(confusion), "Photos of", "Likeliest breed"
    )
    if left_out:
        st.markdown(f"**{counted(len(left_out), 'photo')} left out**")
        st.dataframe(
            pd.DataFrame({"Photo": photo.file, "Why": why_left_out(photo)} for photo in left_out),
            hide_index=True,
            alt="Photos left out, and why",
        )
