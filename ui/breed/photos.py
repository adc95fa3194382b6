"""The visitor's photos. An upload adds to them, and each goes through the backbone once."""

import hashlib
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from core.breed.albums import MOST_MEGABYTES, look_through
from core.breed.photos import LONGEST_SIDE, SUFFIXES
from core.breed.sighting import Sighting
from core.errors import InputError
from core.records.sheets.containers import File
from core.units import counted

from ..drop_box import drop_box
from ..hosting import hosting
from ..text import inert
from ..visit import kept, lasting, make_room
from ..work import heavy_job

# Once it has been looked at, only a small copy is kept, at four bytes a pixel.
BYTES_A_PHOTO = 4 * LONGEST_SIDE**2


@dataclass(eq=False)
class Photo:
    name: str
    data: bytes
    """The file, until it has been looked at."""
    seen: Sighting | str | None = None
    """Its sighting, or why it cannot be used."""


@dataclass
class Photos:
    held: dict[str, Photo] = field(default_factory=dict)
    """By name and content, so that the same photo twice is one."""
    picked: Photo | None = None
    changes: int = 0
    refusal: str = ""
    """Why some of the last upload was not taken."""

    def add(self, files: list[File]) -> None:
        given = {f"{hashlib.sha256(f.data).hexdigest()} {f.name}": f for f in files}
        new = [(key, Photo(*file)) for key, file in given.items() if key not in self.held]
        room = hosting().photos - len(self.held)
        try:
            self._hold(self.held | dict(new[:room]))
        except InputError as error:
            self.refusal = str(error)
            return
        self.picked = self.held.get(next(iter(given)), self.picked)
        if new[room:]:
            self.refusal = (
                f"The limit is {hosting().photos} photos, so {counted(len(new) - room, 'photo')} "
                "could not be added. Remove some first."
            )

    def remove(self, photo: Photo) -> None:
        self._hold({key: other for key, other in self.held.items() if other is not photo})

    def clear(self) -> None:
        self._hold({})

    def look_at_new(self) -> None:
        """It only fills in photos, so a run that ends late cannot bring back one that is gone."""
        if new := [(photo, photo.data) for photo in self.held.values() if photo.seen is None]:
            album = [(photo.name, partial(bytes, data)) for photo, data in new]
            with heavy_job("Looking at your photos") as progress:
                for (photo, _), seen in zip(new, look_through(album, progress), strict=True):
                    photo.seen, photo.data = seen, b""
                _make_room_for(self.held)

    def _hold(self, photos: dict[str, Photo]) -> None:
        _make_room_for(photos)
        self.held, self.refusal, self.changes = photos, "", self.changes + 1
        self.picked = self.picked if self.picked in photos.values() else None

    @property
    def looked_at(self) -> list[Photo]:
        return [photo for photo in self.held.values() if photo.seen is not None]


def _make_room_for(photos: dict[str, Photo]) -> None:
    make_room("photos", sum(BYTES_A_PHOTO + len(photo.data) for photo in photos.values()))


def ask_for_photos() -> Photos:
    photos = kept("breed_photos", Photos)
    st.file_uploader(
        "Photos of buffalo",
        type=SUFFIXES,
        accept_multiple_files=True,
        max_upload_size=min(MOST_MEGABYTES, hosting().limits.megabytes),
        help="Each upload adds to your photos, which are kept only for this visit. On a phone "
        "this also offers the camera.",
        **drop_box("photos", photos.add),
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        camera = st.toggle("Use the camera", **lasting("use_camera"))
        if photos.held:
            st.button(
                "Remove my photos", on_click=photos.clear, icon=":material/delete:", type="tertiary"
            )
    if camera:
        st.camera_input("Take a photo", width=480, **drop_box("camera", photos.add))
    if photos.refusal:
        st.error(photos.refusal)
    try:
        photos.look_at_new()
    except InputError as error:
        st.error(inert(error), icon=":material/cloud_off:")
        st.button("Try again")
    return photos
