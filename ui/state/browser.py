"""What lasts for a browser, in all of its tabs: uploads, jobs and its copy of the example."""

from collections.abc import Callable
from typing import TypeVar

from ..server.visits import visits
from .farm import current_store
from .identity import current_visit

T = TypeVar("T")


def value(name: str, make: Callable[[], T]) -> T:
    """What was kept for one farm is never shown with another."""
    key, values = f"{current_store().path}/{name}", current_visit().values
    if key not in values:
        values[key] = make()
    found: T = values[key]
    return found


def choices() -> dict[str, object]:
    return value("choices", dict)


def make_room(part: str, size: int) -> None:
    """Count what the browser holds against the budget. Raises `InputError` if that is full."""
    if not current_store().path:  # Strangers who fill it must not lock out the farm's owner.
        visits().make_room(current_visit().token, part, size)
