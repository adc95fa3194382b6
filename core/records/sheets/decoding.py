"""From a text file's bytes to its characters."""

import codecs
from typing import NamedTuple

from charset_normalizer import from_bytes
from charset_normalizer.utils import any_specified_encoding

from ...errors import InputError

# With Windows-1251 here too, a fifth of short Western European files were read as Cyrillic.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "gb18030"]
# As in a browser, these labels stand for the larger set that grew out of them.
SUPERSETS = {"ascii": "cp1252", "latin_1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030"}


class NoTableError(InputError):
    """The file is of a kind that holds no records."""


class Text(NamedTuple):
    characters: str
    encoding: str


def decode(name: str, data: bytes, chosen: str | None) -> Text:
    """The text in the chosen encoding, or else in the declared or the likeliest one."""
    # A history file starts with this mark, and a choice made for the lab's file must not spoil it.
    if chosen and not data.startswith(codecs.BOM_UTF8):
        return _as_chosen(name, data, chosen)
    readings = from_bytes(data, cp_isolation=_candidates(data), threshold=1.0)
    # Its ranking can put GB18030 above valid UTF-8 in a short file with many accents.
    decoded = min(readings, key=lambda r: r.encoding != "utf_8" or b"\0" in data, default=None)
    if decoded is None or "\0" in (characters := str(decoded)):
        raise NoTableError(f"{name} is not a table. Use a CSV, text, Excel or OpenDocument file.")
    return Text(characters, decoded.encoding)


def _candidates(data: bytes) -> list[str]:
    """HTML and XML name their encoding. Exporters often write a UTF's name out of habit."""
    declared = any_specified_encoding(data) if data[:1000].lstrip().startswith(b"<") else None
    if declared is None or declared.startswith("utf"):
        return ENCODINGS
    return ["utf_8", SUPERSETS.get(declared, declared)]


def _as_chosen(name: str, data: bytes, chosen: str) -> Text:
    unfitting = InputError(f"{name} is not written in {chosen}. Choose another encoding.")
    try:
        characters = data.decode(chosen)
    except UnicodeError as error:
        raise unfitting from error
    except (LookupError, ValueError) as error:
        raise InputError(
            f"“{chosen}” is not an encoding. Use a name such as utf-8, cp1252 or cp1251."
        ) from error
    if "\0" in characters:
        raise unfitting
    return Text(characters.removeprefix("\ufeff"), codecs.lookup(chosen).name.replace("-", "_"))
