"""Whose farm this is: the saved one for a browser with its key, and one in memory for any other."""

from core.farm.farm import Farm
from core.farm.store import FarmStore

from ..server import hosting
from . import identity, run


def _opened() -> tuple[FarmStore, Farm]:
    """The key is checked in every run, so that changing it shuts out a page that is open."""
    visit, saved = identity.current_visit(), hosting.served_farm
    if saved and (farm := saved.opened_by(identity.key())):
        visit.holds_key = True
        return saved, farm
    return visit.store, visit.store.farm()


def current_store() -> FarmStore:
    return run.value("farm", _opened)[0]


def current_farm() -> Farm:
    """As it stood when this run began, or made its last change."""
    return run.value("farm", _opened)[1]
