"""Changes to the farm that a click makes, and what the page says if one fails."""

from collections.abc import Callable
from typing import Any, TypeVar

from core.errors import InputError
from core.farm.store import FarmStore

from ..state import identity, run, tab
from ..state.browser import make_room
from ..state.farm import current_farm, current_store
from .on_show import example_store

T = TypeVar("T")


def change_now(make: Callable[[FarmStore], T], in_example: bool = False) -> T:
    """Raises `InputError` if the change cannot be made."""
    run.begin()
    store = example_store() if in_example else current_store()
    try:
        made = make(store)
    finally:
        run.begin()
    if not (in_example or store.path):
        blank = current_farm().is_blank
        make_room("farm", 0 if blank else store.size())
        identity.note_records(not blank)
    return made


def change(make: Callable[[FarmStore], object], in_example: bool = False) -> Callable[[], None]:
    """A widget's callback. The status line reports an error, such as a full disk."""

    def run_change() -> None:
        try:
            change_now(make, in_example)
        except InputError as error:
            news()["problem"] = str(error)

    return run_change


def news() -> dict[str, str]:
    """What was `saved`, and any `problem`, until the top of the page has said so."""
    return tab.value("news", dict)


def announce(said: str) -> None:
    news()["saved"] = said


def change_settings(**changes: Any) -> None:  # noqa: ANN401
    change(lambda store: store.change_settings(**changes))()
