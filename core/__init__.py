"""Herdlens from Python, and the plain Python that its pages and commands share.

>>> from herdlens.core import read_farm  # doctest: +SKIP
>>> read_farm("march.csv", "april.xlsx").forecast()  # doctest: +SKIP
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import InputError
from .privacy import keep_private

if TYPE_CHECKING:
    from .farm.farm import Farm
    from .farm.opening import read_farm
    from .farm.settings import Settings

__all__ = ["Farm", "InputError", "Settings", "__version__", "read_farm"]
__version__ = "0.4.0"
# Imported on first use, so that the command is ready for Ctrl-C before pandas loads.
_HOMES = {"Farm": ".farm.farm", "Settings": ".farm.settings", "read_farm": ".farm.opening"}

# Every way into Herdlens passes here, before any of its modules can import a library.
keep_private()


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
