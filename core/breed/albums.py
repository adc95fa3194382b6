"""Many photos, from folders or a zip, each seen by the backbone or named as unreadable."""

import io
import zipfile
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from PIL import Image

from ..errors import InputError
from ..progress import Progress, silent
from ..records.sheets.containers import ARCHIVE_ERRORS, File, is_clutter
from .photos import SUFFIXES, open_photo
from .sighting import Sighting
from .weights import find_weights

MOST_MEGABYTES = 60
MOST_BYTES = MOST_MEGABYTES * 1_000_000
Album = Sequence[tuple[str, Callable[[], bytes]]]
"""Each photo's name, and how to read it: only one is in memory at its full size."""
Look = Callable[[Image.Image], Sighting]


def _is_photo(name: str) -> bool:
    return name.lower().endswith(SUFFIXES) and not is_clutter(name)


def _read(path: Path) -> bytes:
    return File.at(path, MOST_BYTES + 1).data


def folder_album(folder: Path) -> Album:
    """Named by their paths within the folder."""
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return [(name, partial(_read, path)) for name, path in paths.items() if _is_photo(name)]


def paths_album(paths: Iterable[Path]) -> Album:
    album: list[tuple[str, Callable[[], bytes]]] = []
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} does not exist.")
        inside = [(str(path / name), read) for name, read in folder_album(path)]
        album += inside if path.is_dir() else [(str(path), partial(_read, path))]
    if not album:
        raise InputError("There is no JPEG, PNG, WebP or HEIC photo there.")
    return album


def zip_album(data: bytes) -> Album:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except ARCHIVE_ERRORS as error:
        raise InputError("This is not a zip file, or it is damaged.") from error

    def read(name: str) -> bytes:
        try:
            with archive.open(name) as member:
                return member.read(MOST_BYTES + 1)
        except ARCHIVE_ERRORS as error:
            raise InputError("It cannot be unpacked.") from error

    return [(name, partial(read, name)) for name in sorted(archive.namelist()) if _is_photo(name)]


def backbone_look(progress: Progress = silent) -> Look:
    weights = find_weights(progress)
    progress(0, "Starting the photo model")
    from .backbone import load_backbone

    return load_backbone(weights).look


def look_through(album: Album, progress: Progress = silent) -> list[Sighting | str]:
    """For each photo, its sighting or why it cannot be used."""
    look, seen = None, list[Sighting | str]()
    for number, (_, read) in enumerate(album, 1):
        try:
            if len(data := read()) > MOST_BYTES:
                raise InputError(f"It is larger than the limit of {MOST_MEGABYTES} MB.")
            photo = open_photo(data)
        except InputError as error:
            seen.append(str(error))
            continue
        look = look or backbone_look(progress)
        seen.append(look(photo))
        progress(number / len(album), f"Looking at photo {number:,} of {len(album):,}")
    return seen
