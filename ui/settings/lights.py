"""The choice of traffic-light limits."""

from typing import Any

from core.errors import InputError
from core.farm.settings import Settings
from core.scc.bands import PRESETS, Bands

from ..widgets.charts import SCC_UNIT
from ..widgets.fields import Fields
from .herd import FROM_ONE

OWN = "own"
NAMES = {"standard": "Standard", "early-warning": "Early warning", OWN: "My own limits"}
CAPTIONS = [
    "Amber from 100,000, red from 200,000 cells/mL",
    "Amber over 50,000, red over 100,000 cells/mL. Nearly half of an ordinary herd is red.",
    "",
]
HEIFER_LIMITS = (60, 120)


def ask_bands(fields: Fields, settings: Settings) -> dict[str, Any]:
    bands = settings.bands
    preset = next((name for name, limits in PRESETS.items() if limits == bands), OWN)
    if (name := fields.choice("Limits", "preset", preset, NAMES, captions=CAPTIONS)) != OWN:
        return {"bands": PRESETS[name]}
    amber, red = _ask_limits(fields, "cows", (bands.amber, bands.red))
    words = {False: "The same limits", True: "Other limits"}
    differ = fields.choice(
        "In the first lactation", "differ", bool(bands.heifers), words, horizontal=True
    )
    heifers = _ask_limits(fields, "heifers", bands.heifers or HEIFER_LIMITS) if differ else None
    try:
        return {"bands": Bands(amber, red, heifers, bands.over and preset == OWN)}
    except InputError as error:
        fields.refuse(error)
        return {"bands": bands}


def _ask_limits(fields: Fields, animals: str, limits: tuple[float, float]) -> tuple[float, float]:
    amber, red = (
        fields.number(
            f"{colour} from, for {animals} ({SCC_UNIT})", animals + colour, limit, FROM_ONE
        )
        or limit
        for colour, limit in zip(("Amber", "Red"), limits, strict=True)
    )
    return amber, red
