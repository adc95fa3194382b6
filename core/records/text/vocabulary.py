"""The words that farm files use, from headers.toml, signs.toml and events.toml in assets."""

import re
import tomllib
import unicodedata

from ...assets import ASSETS

_FILE, SIGNS_FILE, EVENTS_FILE = (
    tomllib.loads((ASSETS / name).read_text(encoding="utf-8"))
    for name in ("headers.toml", "signs.toml", "events.toml")
)


def plain(text: str) -> str:
    """Lower case, without accents or full-width forms.

    >>> plain("Eiweiß（Pöst）")
    'eiweiss(post)'
    """
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.replace("º", "°").replace("×", "x"))
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter)).casefold()


def squeezed(text: str) -> str:
    """
    >>> squeezed("Dry-off"), squeezed("DRY_OFF")
    ('dryoff', 'dryoff')
    """
    return re.sub(r"[\W_]", "", plain(text))


FIELD_NAMES: dict[str, list[str]] = _FILE["fields"] | SIGNS_FILE["fields"]
DETAIL_NAMES = {field: list(map(squeezed, names)) for field, names in _FILE["details"].items()}
WORDS = {kind: frozenset(map(plain, words)) for kind, words in _FILE["words"].items()}
ANSWERS = {kind: frozenset(map(plain, words)) for kind, words in SIGNS_FILE["answers"].items()}
TIMES_OF_DAY = frozenset(map(plain, EVENTS_FILE["dates"]["times_of_day"]))
MONTHS = {plain(name): int(month) for month, names in _FILE["months"].items() for name in names}

# Chinese has no spaces, so the listed words are cut out of longer runs.
_CHINESE = "|".join(
    sorted((w for words in WORDS.values() for w in words if not w.isascii()), key=len, reverse=True)
)
_WORD = re.compile(rf"{_CHINESE}|\d+|(?:(?!{_CHINESE})[^\W\d_])+")


def words_of(text: str) -> list[str]:
    """
    >>> words_of("SCC_1"), words_of("前体细胞")
    (['scc', '1'], ['前', '体细胞'])
    """
    return _WORD.findall(plain(text))
