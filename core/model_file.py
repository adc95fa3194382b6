"""Trained models as JSON, with a format version and a checksum. Nothing in one is ever run."""

import hashlib
import json
from collections.abc import Callable
from typing import Any, Literal, TypeVar

import numpy as np

from .errors import InputError
from .units import Floats

T = TypeVar("T")
Kind = Literal["scc", "mastitis", "breed"]
Content = dict[str, Any]
MOST_MEGABYTES = 20
LARGEST, SMALLEST = 1e9, 1e-12
_FAULTS = ValueError, LookupError, TypeError, AttributeError, RuntimeError, ArithmeticError
PAGES = {"scc": "the SCC forecast", "mastitis": "mastitis codes", "breed": "buffalo breeds"}


def _list_proven_breeds(saved: Content) -> Content:
    proven = list(saved["evidence"]) if saved["sure_from"] <= 1 else []
    return saved | {"proven": proven, "likeness": None}


UPGRADES: dict[Kind, list[Callable[[Content], Content]]] = {
    "scc": [],
    "mastitis": [],
    "breed": [_list_proven_breeds],
}
"""The first step turns version 1 of a kind into version 2, and so on.

To change a format, append a step: that raises its version, and older files go on opening.
"""


def current_version(kind: Kind) -> int:
    return 1 + len(UPGRADES[kind])


def write_model(kind: Kind, content: Content) -> bytes:
    """Arrays are written as nested lists."""
    plain = json.loads(
        json.dumps(content, default=lambda value: np.asarray(value).tolist(), allow_nan=False)
    )
    file = {
        "herdlens_model": kind,
        "version": current_version(kind),
        "checksum": _checksum(plain),
        "model": plain,
    }
    return json.dumps(file, separators=(",", ":")).encode()


def read_model(data: bytes, kind: Kind, build: Callable[[Content], T]) -> T:
    """`build` the file's model. It should try the model once, so that a bad one fails here."""
    if len(data) > MOST_MEGABYTES * 1_000_000:
        raise InputError(f"This is not a Herdlens model: those are under {MOST_MEGABYTES} MB.")
    try:
        file = json.loads(data)
        found, version = file["herdlens_model"], file["version"]
        page = PAGES[found]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError("This is not a Herdlens model file, or it was cut short.") from error
    if found != kind:
        raise InputError(f"This model is for {page}, not for {PAGES[kind]}.")
    numbered = type(version) is int and version >= 1
    if numbered and version > current_version(kind):
        raise InputError("This model file is from a newer Herdlens. Upgrade to open it.")
    try:
        content = file["model"]
        if not numbered or file["checksum"] != _checksum(content):
            raise ValueError("The version or the checksum is wrong.")
        for upgrade in UPGRADES[kind][version - 1 :]:
            content = upgrade(content)
        return build(content)
    except _FAULTS as error:
        raise InputError("This model file is damaged. Download or train it again.") from error


def numbers(saved: object, lowest: float = -LARGEST, highest: float = LARGEST) -> Floats:
    """Saved figures as an array. Raises `ValueError` for one that no training gives."""
    array = np.array(saved, dtype=float)
    require(((array >= lowest) & (array <= highest)).all(), "A number is out of range.")
    return array


def require(holds: object, fault: str) -> None:
    """For a model that is being built: a right checksum does not show that it makes sense."""
    if not holds:
        raise ValueError(fault)


def _checksum(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True, allow_nan=False).encode()).hexdigest()
