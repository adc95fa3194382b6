"""Lists the photos in folders or a zip, without opening them."""

import io
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from charset_normalizer import from_bytes

from ..errors import InputError
from ..records.sheets.containers import ARCHIVE_ERRORS, File, is_clutter
from .photos import SUFFIXES

MOST_MEGABYTES = 60
MOST_BYTES = MOST_MEGABYTES * 1_000_000
UTF8_FLAG = 0x800
# What macOS, Linux, and Western and Chinese Windows write.
NAME_ENCODINGS = ["utf_8", "cp437", "gb18030"]
Album = Sequence[tuple[str, Callable[[], bytes]]]
"""Each photo's name, and how to read it: only one is in memory at its full size."""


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

    def read(member: zipfile.ZipInfo) -> bytes:
        try:
            with archive.open(member) as file:
                return file.read(MOST_BYTES + 1)
        except ARCHIVE_ERRORS as error:
            raise InputError("It cannot be unpacked.") from error

    members = dict(zip(_names_in(archive), archive.infolist(), strict=True))
    return [(name, partial(read, members[name])) for name in sorted(members) if _is_photo(name)]


def _names_in(archive: zipfile.ZipFile) -> list[str]:
    """As they were typed. Only a flag says that a name is UTF-8, and many programs leave it off."""
    unflagged = [m.filename for m in archive.infolist() if not m.flag_bits & UTF8_FLAG]
    stored = "\n".join(unflagged).encode("cp437", "replace")
    readings = from_bytes(stored, cp_isolation=NAME_ENCODINGS, threshold=1.0)
    likeliest = min(readings, key=lambda reading: reading.encoding != "utf_8")
    typed = dict(zip(unflagged, str(likeliest).split("\n"), strict=False))
    names = (typed.get(name, name) for name in archive.namelist())
    return [unicodedata.normalize("NFC", name).replace("\\", "/") for name in names]
