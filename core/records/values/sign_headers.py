"""Which columns hold a sign, and of what kind, going by their headers."""

import re
from statistics import median
from typing import NamedTuple

from ..choices import Choices
from ..fields import OBSERVED
from ..layout.table import Table
from ..text.cells import Column
from ..text.vocabulary import SIGNS_FILE, plain
from .sign_words import WORDS, celsius, meanings_in, phrase_table

# A column that is typically colder than this holds the air's or the sample's temperature.
COLDEST_HERD = 35.0
NORMAL_KINDS = {
    "milk_normal": "abnormal_milk",
    "udder_normal": "swollen_udder",
    "cow_normal": "sick_cow",
}
# Each kind of column and its sign. A header that names several kinds is the first of them.
SIGN_OF = {
    "cmt": "cmt",
    "vet_treated": "vet_treated",
    "sick_cow": "sick_cow",
    "abnormal_milk": "abnormal_milk",
    **NORMAL_KINDS,
    "suspected": "clinical_case",
    "grade": "clinical_case",
    "clinical_case": "clinical_case",
    "temperature": "sick_cow",
    "notes": "",
    "swollen_udder": "swollen_udder",
}
_HEADER_PHRASES = phrase_table(
    {"spare": [*WORDS["fillers"], *WORDS["quarters"], *"012345()[]?&,+"]},
    SIGNS_FILE["headers"],
    SIGNS_FILE["fields"],
)


class SignColumn(NamedTuple):
    header: str
    kind: str
    cells: Column


def sign_headers(table: Table, choices: Choices) -> list[str]:
    """The columns that `read_signs` took a sign from."""
    return [
        column.header
        for column in sign_columns(table, choices)
        if SIGN_OF[column.kind] in table.fields or column.header in table.fields.values()
    ]


def sign_columns(table: Table, choices: Choices) -> list[SignColumn]:
    """Every column that holds a sign, but for the signs that the user left out."""
    assigned = {header: name for name, header in table.fields.items() if name in OBSERVED}
    chosen = {plain(h): name for name, h in choices.columns.items() if h and name in OBSERVED}
    found = []
    for header, cells in free_columns(table).items():
        kind = _kind_of(header, cells) or assigned.get(header)
        if (name := chosen.get(plain(header))) and SIGN_OF.get(kind or "") != name:
            kind = name
        if kind and choices.columns.get(SIGN_OF[kind], header):
            found.append(SignColumn(header, kind, cells))
    return found


def free_columns(table: Table) -> dict[str, Column]:
    """The columns that are unused, or that only a sign is read from."""
    taken = {header for name, header in table.fields.items() if name not in OBSERVED}
    return {header: column for header, column in table.columns.items() if header not in taken}


def _kind_of(header: str, cells: Column) -> str | None:
    """Every word must be accounted for, so that "Previous mastitis" is not a sign."""
    named = set(meanings_in(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header), _HEADER_PHRASES))
    kind = next((kind for kind in SIGN_OF if kind in named), None)
    if named - {*SIGN_OF, "spare", "date"} or (kind == "cmt" and "date" in named):
        return None
    # A bare "Grade" is her breeding, and "Udder signs" are about the udder.
    if kind == "grade" and "clinical_case" not in named:
        return "swollen_udder" if "swollen_udder" in named else None
    if kind in ("notes", "clinical_case") and "swollen_udder" in named:
        return "swollen_udder"
    if kind == "temperature":
        degrees = [d for text in cells.texts if (d := celsius(text)) > 0]
        return None if degrees and median(degrees) < COLDEST_HERD else kind
    return kind
