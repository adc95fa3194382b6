"""Opens an upload: gzip, zip, workbook or text, told by its content rather than its name."""

import csv
import gzip
import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple, Self

from ...errors import InputError
from ..limits import Allowance
from ..text.cells import Sheet
from .decoding import NoTableError
from .ods import ods_merges
from .texts import Encoding, read_text
from .workbooks import read_workbook

DEEPEST_NESTING = 3
GZIP, ZIPS, XLS = b"\x1f\x8b", (b"PK\x03\x04", b"PK\x05\x06"), b"\xd0\xcf\x11\xe0"
# Archives hold such files for other reasons too: a manifest, a cover page, settings.
DOCUMENT_SUFFIXES = (".json", ".html", ".htm", ".xml", ".dat")
TABLE_SUFFIXES = (
    *(".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".gz", ".zip"),
    *DOCUMENT_SUFFIXES,
)
# What the standard library raises on a broken, encrypted or oddly compressed archive.
ARCHIVE_ERRORS: tuple[type[Exception], ...] = (
    zipfile.BadZipFile,
    zlib.error,
    csv.Error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
)


class File(NamedTuple):
    """A file's name and content."""

    name: str
    data: bytes

    @classmethod
    def at(cls, path: str | Path, most_bytes: int = -1) -> Self:
        try:
            with Path(path).open("rb") as file:
                return cls(str(path), file.read(most_bytes))
        except OSError as error:
            raise InputError(f"{path} cannot be opened: {error.strerror}.") from error


def is_clutter(path: str) -> bool:
    """Whether an archive member was put there by the operating system or by Excel's lock."""
    return any(part.startswith((".", "__MACOSX", "~$")) for part in PurePosixPath(path).parts)


def sheets_in(
    file: File, allowance: Allowance, encoding: Encoding = None, depth: int = 0
) -> Iterator[Sheet]:
    """Every sheet that the file holds. `encoding` applies to the text files among them."""
    name, data = file
    if not depth:
        allowance.receive(len(data))
    if depth > DEEPEST_NESTING:
        raise InputError(f"{name} is packed inside too many archives. Unpack it first.")
    try:
        if data.startswith(GZIP):
            unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(allowance.bytes_left + 1)
            allowance.check_bytes(name, len(unpacked))
            yield from sheets_in(File(name, unpacked), allowance, encoding, depth + 1)
        elif data.startswith(ZIPS):
            yield from _sheets_in_zip(file, allowance, encoding, depth)
        else:
            allowance.spend_bytes(name, len(data))
            if data.startswith(XLS):
                yield from read_workbook(name, data, len(data), allowance)
            elif data.startswith(b"%PDF"):
                raise InputError(f"{name} is a PDF. Ask the lab for the CSV or Excel export.")
            else:
                yield from read_text(name, data, allowance, encoding)
    except InputError:
        raise
    except ARCHIVE_ERRORS as error:
        raise InputError(f"{name} is damaged or has a password. Save it again.") from error


def _sheets_in_zip(
    file: File, allowance: Allowance, encoding: Encoding, depth: int
) -> Iterable[Sheet]:
    archive = zipfile.ZipFile(io.BytesIO(file.data))
    members = sorted(archive.infolist(), key=lambda member: member.filename)
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        allowance.spend_bytes(file.name, size := sum(member.file_size for member in members))
        is_ods = "content.xml" in archive.namelist()
        merges = ods_merges(archive.read("content.xml")) if is_ods else None
        yield from read_workbook(file.name, file.data, size, allowance, merges)
        return
    tables = [
        member
        for member in members
        if member.filename.lower().endswith(TABLE_SUFFIXES) and not is_clutter(member.filename)
    ]
    allowance.check_bytes(file.name, sum(member.file_size for member in tables))
    for member in tables:
        inner = File(f"{file.name}/{member.filename}", archive.read(member))
        try:
            yield from sheets_in(inner, allowance, encoding, depth + 1)
        except NoTableError:
            if not member.filename.lower().endswith(DOCUMENT_SUFFIXES):
                raise
            yield Sheet(inner.name, [], notes=("It holds no table, and was left out.",))
