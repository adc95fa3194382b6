"""The open herd's forecast. The saved farm's is made once, for every browser that holds its key."""

import threading
from contextlib import suppress

import pandas as pd

from core.errors import InputError
from core.farm.farm import Farm, herd_tests
from core.scc.forecaster import Forecaster
from core.scc.outlook import Outlook

from ..visit import current_store
from ..work import remembered, same_inputs

_lock = threading.Lock()
_of_saved_farm: list[tuple[tuple[object, ...], Outlook]] = []


def outlook_of(tests: pd.DataFrame, herd: str, model: Forecaster) -> Outlook:
    make = _shared if current_store().path else _made
    return remembered(
        "outlook", (tests, herd, model), lambda: make(tests, herd, model), "Forecasting"
    )


def prepare(farm: Farm) -> None:
    """Forecast the herd that the page will open on, while the browser is still starting."""
    herd = farm.settings.open_herd if farm.all_herds[1:] else next(iter(farm.herds), None)
    if herd in farm.herds:
        with suppress(InputError):  # The page will say so.
            _shared(farm.tests, str(herd), farm.forecaster())


def _made(tests: pd.DataFrame, herd: str, model: Forecaster) -> Outlook:
    return Outlook.of(herd_tests(tests, herd), model)


def _shared(tests: pd.DataFrame, herd: str, model: Forecaster) -> Outlook:
    with _lock:
        if not (_of_saved_farm and same_inputs(_of_saved_farm[0][0], (tests, herd, model))):
            _of_saved_farm[:] = [((tests, herd, model), _made(tests, herd, model))]
        return _of_saved_farm[0][1]
