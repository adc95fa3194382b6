"""The one table of fields. Their names in farm files are in assets/headers.toml and signs.toml."""

from dataclasses import dataclass
from enum import Enum, auto

import pandas as pd


class Kind(Enum):
    TEXT = auto()
    DATE = auto()
    NUMBER = auto()
    COUNT = auto()
    """Thousands of cells/mL."""
    COMPONENT = auto()
    SIGN = auto()
    """From 0 for absent to 1 for present."""
    DETAIL = auto()
    """Text that is only shown."""


class Kept(Enum):
    """Whether a field is a column of the checked table."""

    ALWAYS = auto()
    IF_GIVEN = auto()
    NEVER = auto()
    """It only helps to read the others."""


@dataclass(frozen=True)
class Field:
    label: str
    kind: Kind
    possible: tuple[float, float] | None = None
    """Wide enough for buffalo and for sick cows: anything outside is a slip, not an animal."""
    kept: Kept = Kept.ALWAYS


FIELDS = {
    "herd": Field("Herd", Kind.TEXT),
    "cow": Field("Cow", Kind.TEXT),
    "test_date": Field("Test date", Kind.DATE),
    "calving_date": Field("Calving date", Kind.DATE),
    "parity": Field("Lactation number", Kind.NUMBER, (1, 25)),
    "dim": Field("Days in milk", Kind.NUMBER, (0, 2000)),
    "milk": Field("Milk", Kind.NUMBER, (0, 150)),
    "fat": Field("Fat", Kind.COMPONENT, (0.3, 20)),
    "protein": Field("Protein", Kind.COMPONENT, (1, 12)),
    "lactose": Field("Lactose", Kind.COMPONENT, (1, 8)),
    "urea": Field("Urea", Kind.COMPONENT, (0.1, 150)),
    "scc": Field("SCC", Kind.COUNT, (0.5, 50_000)),
    "previous_scc": Field("Previous SCC", Kind.COUNT, (0.5, 50_000), Kept.NEVER),
    "score": Field("Linear score", Kind.COUNT, kept=Kept.NEVER),
    "milking": Field("Milking", Kind.TEXT, kept=Kept.NEVER),
    "quarter": Field("Quarter", Kind.TEXT, kept=Kept.NEVER),
    "usual_milk": Field("Usual milk", Kind.NUMBER, (0.1, 150), Kept.IF_GIVEN),
    "abnormal_milk": Field("Abnormal milk", Kind.SIGN, kept=Kept.IF_GIVEN),
    "swollen_udder": Field("Swollen udder", Kind.SIGN, kept=Kept.IF_GIVEN),
    "sick_cow": Field("Sick cow", Kind.SIGN, kept=Kept.IF_GIVEN),
    "vet_treated": Field("Under treatment", Kind.SIGN, kept=Kept.IF_GIVEN),
    "clinical_case": Field("Clinical case", Kind.SIGN, kept=Kept.IF_GIVEN),
    "cmt": Field("Paddle test (CMT)", Kind.SIGN, kept=Kept.IF_GIVEN),
    "pen": Field("Pen", Kind.DETAIL, kept=Kept.IF_GIVEN),
    "name": Field("Her name", Kind.DETAIL, kept=Kept.IF_GIVEN),
    "repro": Field("Reproductive status", Kind.DETAIL, kept=Kept.IF_GIVEN),
}
KEY = ["herd", "cow", "test_date"]
"""What a test is known by, in a file, in the farm and from one month to the next."""
REQUIRED = ("cow", "test_date", "scc")


def fields_of(*kinds: Kind) -> list[str]:
    return [name for name, field in FIELDS.items() if field.kind in kinds]


LABELS = {name: field.label for name, field in FIELDS.items()}
POSSIBLE = {name: field.possible for name, field in FIELDS.items() if field.possible}
TEST_COLUMNS = [name for name, field in FIELDS.items() if field.kept is Kept.ALWAYS]
OPTIONAL_COLUMNS = [name for name, field in FIELDS.items() if field.kept is Kept.IF_GIVEN]
DATES, COMPONENTS, OBSERVED = map(fields_of, (Kind.DATE, Kind.COMPONENT, Kind.SIGN))
DETAILS = fields_of(Kind.DETAIL)
MEASURED = list(POSSIBLE)
"""Every figure that a record can state about a cow."""
COUNTS = [name for name in MEASURED if FIELDS[name].kind is Kind.COUNT]
NUMBERS = [name for name in TEST_COLUMNS if name in POSSIBLE]


def saved_columns(table: pd.DataFrame) -> list[str]:
    """A checked table's columns that come from files, as opposed to its timeline."""
    return [*TEST_COLUMNS, "date_estimated", *(n for n in OPTIONAL_COLUMNS if n in table)]
