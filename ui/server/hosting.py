"""What this server allows. HERDLENS_DEMO=1 shrinks it to fit a small shared host."""

import os
from dataclasses import dataclass, field

from core.farm.store import FarmStore
from core.records.limits import Limits


@dataclass(frozen=True)
class Hosting:
    limits: Limits = field(default_factory=Limits)
    photos: int = 200
    megapixels: int = 50
    training_photos: int = 2_000
    training_rows: int = 50_000
    megabytes_for_visits: int = 1_000
    """For all of the farms and uploads that are held in memory."""
    server_megabytes: int | None = None
    """For the whole process: see `memory.py`."""


DEMO = Hosting(
    Limits(megabytes=15, rows=100_000, columns=200),
    photos=10,
    megapixels=25,
    training_photos=100,
    training_rows=3_000,
    megabytes_for_visits=150,
    server_megabytes=690,
)
served_farm: FarmStore | None = None
"""Only the `herdlens` command sets it, so that no other way of starting can open a farm file."""


def hosting() -> Hosting:
    return DEMO if os.environ.get("HERDLENS_DEMO", "0").lower() in ("1", "true") else Hosting()
