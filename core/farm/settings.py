"""Everything that a user sets, in one value."""

from collections.abc import Mapping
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
        if not 0 < self.tank_limit < 1e6 or not 0 <= (self.milk_price or 0) < 1e9:
            raise InputError("The tank limit must be above 0, and the milk price not below it.")

    def to_saved(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_saved(cls, saved: Mapping[str, Any]) -> Self:
        """Whatever was never set keeps its default."""
        bands = dict(saved.get("bands", {}))
        if bands.get("heifers"):
            bands["heifers"] = tuple(bands["heifers"])
        parts = {"bands": Bands(**bands), "dry_off": DryOffRule(**saved.get("dry_off", {}))}
        return cls(**{**saved, **parts})
