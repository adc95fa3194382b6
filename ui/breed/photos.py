"""The visitor's photos. Each goes through the backbone once, and survives a page switch."""

from dataclasses import dataclass, field

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.breed.albums import MOST_MEGABYTES, look_through
from core.breed.photos import SUFFIXES
from core.breed.sighting import Sighting
from core.errors import InputError

from ..hosting import hosting
from ..text import inert
from ..visit import kept
from ..work import heavy_job

Seen = tuple[str, Sighting | str]
"""A photo's name, and its sighting or why it cannot be used."""


@dataclass
class Photos:
    seen: dict[str, Seen] = field(default_factory=dict)
    times_cleared: int = 0

    def keep_only_uploaded(self) -> None:
        uploaded = {file.file_id for file in self.uploaded()}
        self.seen = {key: seen for key, seen in self.seen.items() if key in uploaded}

    def uploaded(self) -> list[UploadedFile]:
        files, snapshot = (st.session_state.get(self.key(name)) for name in ("photos", "camera"))
        return [*(files or []), *filter(None, [snapshot])]

    def key(self, widget: str) -> str:
        return f"{widget}_{self.times_cleared}"

    def clear(self) -> None:
        self.seen, self.times_cleared = {}, self.times_cleared + 1


def ask_for_photos() -> list[Seen]:
    photos = kept("breed_photos", Photos)
    st.file_uploader(
        "Photos of buffalo",
        type=SUFFIXES,
        accept_multiple_files=True,
        key=photos.key("photos"),
        on_change=photos.keep_only_uploaded,
        max_upload_size=min(MOST_MEGABYTES, hosting().limits.megabytes),
        help="On a phone this also offers the camera. Photos are kept only for this visit.",
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        camera = st.toggle("Use the camera")
        actions = st.container(width="content")
    if camera:
        st.camera_input(
            "Take a photo", key=photos.key("camera"), on_change=photos.keep_only_uploaded, width=480
        )
    uploaded = photos.uploaded()
    if len(uploaded) > hosting().photos:
        st.error(f"The limit is {hosting().photos} photos at once, so the rest were not looked at.")
    if new := [file for file in uploaded[: hosting().photos] if file.file_id not in photos.seen]:
        _look_at(new, photos)
    if photos.seen:
        actions.button(
            "Remove my photos", on_click=photos.clear, icon=":material/delete:", type="tertiary"
        )
    return list(photos.seen.values())


def _look_at(files: list[UploadedFile], photos: Photos) -> None:
    try:
        with heavy_job("Looking at your photos") as progress:
            found = look_through([(file.name, file.getvalue) for file in files], progress)
            photos.seen |= {f.file_id: (f.name, seen) for f, seen in zip(files, found, strict=True)}
    except InputError as error:
        st.error(inert(error), icon=":material/cloud_off:")
        st.button("Try again")
