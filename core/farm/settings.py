"""Everything that a user sets, in one value."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum, auto
from typing import Any, NamedTuple, Self

from ..errors import InputError
from ..herd.dry_off import DryOffRule, RuleName
from ..herd.money import Prices
from ..herd.tank import USUAL_LIMIT
from ..herd.verdicts import Targets
from ..records.choices import MilkUnit, SccUnit
from ..records.reader import Records
from ..scc.bands import Bands

OWN_MODEL = "own"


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
    """The herd that the dashboard opens on."""
    targets: Targets = field(default_factory=Targets)
    """What the herd's figures are judged against."""
    prices: Prices | None = None
    """The buyer's SCC bands."""
    species: Mapping[str, Species] = field(default_factory=dict)
    """By herd. Any other is of cattle."""
    buffalo_tank_limit: float | None = None
    """The legal limits are for cow milk, so there is none unless she sets one."""
    ticks: Mapping[str, Ticks] = field(default_factory=dict)
    """By herd: the cows that she chose to withhold."""
    show_milk: MilkUnit | None = None
    """The unit of yields on pages and in reports. None until a file or the user has set it."""
    show_scores: bool | None = None
    """Linear scores in place of cows' counts. Likewise."""
    most_listed: int = 30
    """The length of a list on the page and in the PDF. The workbook has all of it."""

    def __post_init__(self) -> None:
        limits = (self.tank_limit, self.buffalo_tank_limit or 1, self.most_listed)
        if not all(0 < limit < 1e6 for limit in limits) or not 0 <= (self.milk_price or 0) <= 1e6:
            raise InputError("A limit or a price must be between 0 and a million.")

    def is_buffalo(self, herd: str) -> bool:
        return self.species.get(herd) == Species.BUFFALO

    def tank_limit_of(self, herd: str) -> float | None:
        return self.buffalo_tank_limit if self.is_buffalo(herd) else self.tank_limit

    def with_herd_as(self, old: str, new: str | None) -> Self:
        """With a herd under a new name, or without it."""

        def moved(by_herd: Mapping[str, Any]) -> dict[str, Any]:
            named = {new if herd == old else herd: value for herd, value in by_herd.items()}
            return {herd: value for herd, value in named.items() if herd is not None}

        opened = new if self.open_herd == old else self.open_herd
        return replace(self, species=moved(self.species), ticks=moved(self.ticks), open_herd=opened)

    def with_units_of(self, records: Records) -> Self:
        """The first file that has counts, and the first with yields, set how they are shown."""
        tests = [reading for reading in records.readings if not reading.table.is_events]
        milk = next((reading.milk_unit for reading in tests if reading.milk_unit), None)
        scores = next((reading.scc_unit == SccUnit.LINEAR_SCORE for reading in tests), None)
        return replace(
            self,
            show_milk=self.show_milk or milk,
            show_scores=scores if self.show_scores is None else self.show_scores,
        )

    def to_saved(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_saved(cls, saved: Mapping[str, Any]) -> Self:
        """Whatever was never set keeps its default."""
        return cls(**{name: _FROM_SAVED[name](value) for name, value in saved.items()})


def _optional(convert: Callable[[Any], object]) -> Callable[[Any], Any]:
    return lambda value: None if value is None else convert(value)


def _by_herd(convert: Callable[[Any], object]) -> Callable[[Any], Any]:
    return lambda saved: {str(herd): convert(value) for herd, value in saved.items()}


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
    "species": _by_herd(Species),
    "ticks": _by_herd(lambda saved: Ticks(str(saved[0]), tuple(map(str, saved[1])))),
    "show_milk": _optional(MilkUnit),
    "show_scores": _optional(bool),
    "most_listed": int,
}
