"""Everything that a user sets, in one value."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from ..errors import InputError
from ..herd.dry_off import DryOffRule
from ..herd.tank import USUAL_LIMIT
from ..scc.bands import Bands

OWN_MODEL = "own"


@dataclass(frozen=True)
class Settings:
    """Counts are in thousands of cells/mL."""

    bands: Bands = field(default_factory=Bands)
    tank_limit: float = USUAL_LIMIT
    milk_price: float | None = None
    """Per kg, in the user's own currency."""
    dry_off: DryOffRule = field(default_factory=DryOffRule)
    scc_model: str | None = None
    """A shipped model's name, `OWN_MODEL` for the one that she adopted, or None for the default."""
    mastitis_model: str | None = None
    breed_model: str | None = None
    open_herd: str | None = None
    """The herd that the dashboard opens on."""

    def __post_init__(self) -> None:
        if not 0 < self.tank_limit < 1e6 or not 0 <= (self.milk_price or 0) <= 1e6:
            raise InputError("The tank limit and the milk price must be between 0 and a million.")

    def to_saved(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_saved(cls, saved: Mapping[str, Any]) -> Self:
        """Whatever was never set keeps its default."""
        return cls(**{name: _FROM_SAVED[name](value) for name, value in saved.items()})


def _optional(convert: Callable[[Any], object]) -> Callable[[Any], Any]:
    return lambda value: None if value is None else convert(value)


def _bands(saved: Mapping[str, Any]) -> Bands:
    heifers = _optional(lambda limits: tuple(map(float, limits)))(saved["heifers"])
    return Bands(float(saved["amber"]), float(saved["red"]), heifers, bool(saved["over"]))


def _rule(saved: Mapping[str, Any]) -> DryOffRule:
    tests, limit = _optional(int)(saved["last_tests"]), _optional(float)(saved["limit"])
    return DryOffRule(int(saved["from_dim"]), tests, limit)


_FROM_SAVED: dict[str, Callable[[Any], Any]] = {
    "bands": _bands,
    "tank_limit": float,
    "milk_price": _optional(float),
    "dry_off": _rule,
    **dict.fromkeys(["scc_model", "mastitis_model", "breed_model", "open_herd"], _optional(str)),
}
