"""The visitor's photos. An upload adds to them, and each goes through the backbone once."""

import hashlib
from dataclasses import dataclass, field
from functools import partial

import streamlit as st
from PIL import Image

from core.breed.albums import MOST_MEGABYTES
from core.breed.photos import LONGEST_SIDE, SUFFIXES
from core.breed.sighting import Sighting
from core.errors import InputError
from core.progress import Progress
from core.records.sheets.containers import File
from core.units import counted

from ..server.hosting import hosting
from ..server.jobs import Job, Lane
from ..server.memory import room_for_photo
from ..state import browser, tab
from ..state.browser import make_room
from ..upload.drop_box import drop_box
from ..widgets.background import follow
from ..widgets.text import inert
from .camera import show_camera
from .viewer import viewer

# Once it has been looked at, only a small copy is kept, at four bytes a pixel.
BYTES_A_PHOTO = 4 * LONGEST_SIDE**2
# Two at a time, so that one visitor's large batch does not hold up another's single photo.
PHOTOS = Lane(running=2, waiting=20)
# One photo takes less than this, and its verdict then needs no second run of the page.
PATIENT_SECONDS = 0.4


@dataclass(eq=False)
class Photo:
    name: str
    state: bytes | Image.Image | Sighting | str
    """The file, then a small copy, then its sighting; or else why it cannot be used."""

    @property
    def is_done(self) -> bool:
        return isinstance(self.state, Sighting | str)


@dataclass
class Photos:
    held: dict[str, Photo] = field(default_factory=dict)
    """By name and content, so that the same photo twice is one."""
    picked: Photo | None = None
    changes: int = 0
    refusal: str = ""
    """Why some of the last upload was not taken."""
    shots: int = 0
    job: Job[None] | None = None

    def add(self, files: list[File]) -> None:
        given = {f"{hashlib.sha256(f.data).hexdigest()} {f.name}": f for f in files}
        new = [(key, Photo(*file)) for key, file in given.items() if key not in self.held]
        room = hosting().photos - len(self.held)
        try:
            self._hold(self.held | dict(new[:room]))
        except InputError as error:
            self.refusal = str(error)
            return
        if self.job and (self.job.cancelled or self.job.has_ended()):
            self.job = None  # A failure is tried again for the new photos.
        self.picked = self.held.get(next(iter(given)), self.picked)
        if new[room:]:
            self.refusal = (
                f"The limit is {hosting().photos} photos, so {counted(len(new) - room, 'photo')} "
                "could not be added. Remove some first."
            )

    def add_shot(self, jpeg: bytes) -> None:
        self.shots += 1
        self.add([File(f"Camera {self.shots}.jpg", jpeg)])

    def remove(self, photo: Photo) -> None:
        self._hold({key: other for key, other in self.held.items() if other is not photo})

    def clear(self) -> None:
        self._hold({})

    def drop_waiting(self) -> None:
        self._hold({key: photo for key, photo in self.held.items() if photo.is_done})

    def look_at_waiting(self, progress: Progress) -> None:
        """A job. It only fills in photos, so it cannot bring back one that has been removed."""
        look = None
        while waiting := self.waiting:
            # Every file is shrunk first, so that memory is free again when the backbone starts.
            photo = next((p for p in waiting if isinstance(p.state, bytes)), waiting[0])
            left = sum(1 + isinstance(other.state, bytes) for other in waiting)
            progress(
                1 - left / max(left, 2 * len(self.held)), f"{counted(len(waiting), 'photo')} to go"
            )
            if isinstance(state := photo.state, bytes):
                with room_for_photo(state):
                    photo.state = viewer().open(partial(bytes, state))
            elif isinstance(state, Image.Image):
                look = look or viewer().start(progress)
                photo.state = look(state)

    def _hold(self, photos: dict[str, Photo]) -> None:
        _make_room_for(photos)
        self.held, self.refusal, self.changes = photos, "", self.changes + 1
        self.picked = self.picked if self.picked in photos.values() else None

    @property
    def looked_at(self) -> list[Photo]:
        return [photo for photo in self.held.values() if photo.is_done]

    @property
    def waiting(self) -> list[Photo]:
        return [photo for photo in self.held.values() if not photo.is_done]


def _make_room_for(photos: dict[str, Photo]) -> None:
    files = sum(len(state) for p in photos.values() if isinstance(state := p.state, bytes))
    make_room("photos", files + BYTES_A_PHOTO * len(photos))


def ask_for_photos() -> Photos:
    photos = browser.value("breed_photos", Photos)
    st.file_uploader(
        "Photos of buffalo",
        type=SUFFIXES,
        accept_multiple_files=True,
        max_upload_size=min(MOST_MEGABYTES, hosting().limits.megabytes),
        help="Each upload adds to your photos, which are kept only for this visit.",
        **drop_box("photos", photos.add),
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        camera = st.toggle("Use the camera", **tab.widget("use_camera"))
        if photos.held:
            st.button(
                "Remove my photos", on_click=photos.clear, icon=":material/delete:", type="tertiary"
            )
    if camera:
        show_camera(photos.add_shot)
    # Always drawn, so that the camera and the verdicts keep their places.
    with st.container(key="notices"):
        if photos.refusal:
            st.error(photos.refusal)
        _look_in_the_background(photos)
    return photos


def _look_in_the_background(photos: Photos) -> None:
    if photos.job and photos.job.cancelled:
        photos.job = None
        photos.drop_waiting()
    if photos.job is None and photos.waiting:
        photos.job = Job(PHOTOS, photos.look_at_waiting, "Looking at your photos")
        photos.job.has_ended(PATIENT_SECONDS)
    if (job := photos.job) is None or follow(job, "photos"):
        return
    _make_room_for(photos.held)
    try:
        job.result()
    except InputError as error:
        if photos.waiting:
            st.error(inert(error), icon=":material/cloud_off:")
            st.button("Try again", on_click=setattr, args=(photos, "job", None))
            return
    photos.job = None
    if photos.waiting:  # They came just as the job was ending.
        st.rerun()
