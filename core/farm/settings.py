"""Everything that a user sets, in one value: a farm's defaults, or one herd's own."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum, auto
from typing import Any, NamedTuple, Self

from ..errors import InputError
from ..events.holds import COLOSTRUM_DAYS
from ..herd.dry_off import DryOffRule, RuleName
from ..herd.money import Prices
from ..herd.tank import USUAL_LIMIT
from ..herd.verdicts import Targets
from ..records.choices import MilkUnit
from ..scc.bands import Bands

OWN_MODEL = "own"
OF_WHOLE_FARM = ("scc_model", "mastitis_model", "breed_model", "open_herd", "most_listed")
"""The settings that no herd has its own of."""
LONGEST_WITHDRAWAL_DAYS = 1000


class Species(StrEnum):
    CATTLE = auto()
    BUFFALO = auto()


class Ticks(NamedTuple):
    """The cows that the user chose to withhold, after the test of that date."""

    date: str
    cows: tuple[str, ...]


@dataclass(frozen=True)
class Settings:
    """Counts are in thousands of cells/mL and milk is in kg, whatever they are shown in."""

    bands: Bands = field(default_factory=Bands)
    """Where amber and red start."""
    tank_limit: float = USUAL_LIMIT
    """The tank count to stay under, for cattle."""
    milk_price: float | None = None
    """Per kg, in the user's own currency."""
    dry_off: DryOffRule = field(default_factory=DryOffRule)
    """Which cows are listed for drying off, and who needs only a sealant."""
    scc_model: str | None = None
    """A shipped model's name, `OWN_MODEL` for the one that she adopted, or None for the default."""
    mastitis_model: str | None = None
    """`OWN_MODEL`, or None for the default."""
    breed_model: str | None = None
    """Likewise, or "cnn" for the paper's."""
    open_herd: str | None = None
    """The id of the herd that a browser opens on, until it has picked one."""
    targets: Targets = field(default_factory=Targets)
    """What the herd's figures are judged against."""
    prices: Prices | None = None
    """The buyer's SCC bands."""
    species: Species = Species.CATTLE
    buffalo_tank_limit: float | None = None
    """The legal limits are for cow milk, so there is none unless she sets one."""
    ticks: Ticks | None = None
    """The cows that she chose to withhold."""
    show_milk: MilkUnit | None = None
    """The unit of yields on pages and in reports. None until a file or the user has set it."""
    show_scores: bool | None = None
    """Linear scores in place of cows' counts. Likewise."""
    most_listed: int = 30
    """The length of a list on the page and in the PDF. The workbook has all of it."""
    colostrum_days: int = COLOSTRUM_DAYS
    """How long milk is kept out after a calving."""
    withdrawals: Mapping[str, int] = field(default_factory=dict)
    """By product, in lower case: the days until milk is OK, for doses that have no date."""

    def __post_init__(self) -> None:
        limits = (self.tank_limit, self.buffalo_tank_limit or 1, self.most_listed)
        if not all(0 < limit < 1e6 for limit in limits) or not 0 <= (self.milk_price or 0) <= 1e6:
            raise InputError("A limit or a price must be between 0 and a million.")
        periods = (self.colostrum_days, *self.withdrawals.values())
        if not all(0 <= days <= LONGEST_WITHDRAWAL_DAYS for days in periods):
            raise InputError(f"Milk can be kept out for 0 to {LONGEST_WITHDRAWAL_DAYS:,} days.")

    @property
    def is_buffalo(self) -> bool:
        return self.species == Species.BUFFALO

    @property
    def limit_of_tank(self) -> float | None:
        """The one for its species."""
        return self.buffalo_tank_limit if self.is_buffalo else self.tank_limit

    def to_saved(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_saved(cls, saved: Mapping[str, Any]) -> Self:
        """Whatever was never set keeps its default."""
        return cls(**values_from_saved(saved))


def values_from_saved(saved: Mapping[str, Any]) -> dict[str, Any]:
    """Raises an error unless each is a setting with a value that it can have."""
    values = {name: _FROM_SAVED[name](value) for name, value in saved.items()}
    Settings(**values)
    return values


def _optional(convert: Callable[[Any], object]) -> Callable[[Any], Any]:
    return lambda value: None if value is None else convert(value)


def _floats(saved: list[Any]) -> tuple[float, ...]:
    return tuple(map(float, saved))


def _bands(saved: Mapping[str, Any]) -> Bands:
    heifers = _optional(_floats)(saved["heifers"])
    return Bands(float(saved["amber"]), float(saved["red"]), heifers, bool(saved["over"]))


def _rule(saved: Mapping[str, Any]) -> DryOffRule:
    tests, limit = _optional(int)(saved["last_tests"]), _optional(float)(saved["limit"])
    return DryOffRule(
        int(saved["from_dim"]), tests, limit, RuleName(saved.get("name", RuleName.OWN))
    )


_FROM_SAVED: dict[str, Callable[[Any], Any]] = {
    "bands": _bands,
    "tank_limit": float,
    **dict.fromkeys(["milk_price", "buffalo_tank_limit"], _optional(float)),
    "dry_off": _rule,
    **dict.fromkeys(["scc_model", "mastitis_model", "breed_model", "open_herd"], _optional(str)),
    "targets": lambda saved: Targets(**{name: float(value) for name, value in saved.items()}),
    "prices": _optional(lambda saved: Prices(_floats(saved["starts"]), _floats(saved["per_kg"]))),
    "species": Species,
    "ticks": _optional(lambda saved: Ticks(str(saved[0]), tuple(map(str, saved[1])))),
    "show_milk": _optional(MilkUnit),
    "show_scores": _optional(bool),
    **dict.fromkeys(["most_listed", "colostrum_days"], int),
    "withdrawals": lambda saved: {str(product): int(days) for product, days in saved.items()},
}
