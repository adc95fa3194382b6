"""The open herd's counts. The saved farm's and the example's are made once, for all browsers."""

import threading
from contextlib import suppress

import pandas as pd
import plotly.graph_objects as go

from core.errors import InputError
from core.events.example import HERD as EXAMPLE_HERD
from core.farm.farm import Farm, herd_tests
from core.herd.counts import Counts
from core.scc.bands import Bands
from core.scc.forecaster import Forecaster, shipped_forecaster
from core.scc.outlook import Outlook

from ..farm.on_show import shared_example, showing_example
from ..server import hosting
from ..server.memory import room_for_herd
from ..state.cache import cached, same_inputs
from ..state.farm import current_store

_lock = threading.Lock()
_latest: dict[bool, tuple[tuple[object, ...], Counts]] = {}


def counts_of(tests: pd.DataFrame, herd: str, model: Forecaster) -> Counts:
    """Under the standard bands, which are also those of the starting targets."""
    shared = current_store().path or (showing_example() and model is shipped_forecaster())
    make, inputs = _shared if shared else _made, (tests, herd, model)
    return cached("standard_counts", inputs, lambda: make(*inputs), "Forecasting")


def prepare_in_background() -> None:
    """Do the saved farm's slow work while the browser is still starting."""
    if store := hosting.served_farm:
        threading.Thread(target=lambda: _prepare(store.farm()), daemon=True).start()


def _prepare(farm: Farm) -> None:
    shown = farm if farm.has_records else shared_example()
    shown.keep_out()
    herd = shown.name_of(shown.settings.open_herd) if shown.all_herds[1:] else shown.all_herds[0]
    if herd in shown.herds:
        with suppress(InputError):  # The page will say so.
            _shared(shown.tests, str(herd), farm.forecaster())
    # Plotly loads its classes and its theme on first use.
    go.Figure([go.Scatter(line_width=1, marker_size=1)], {"shapes": [{"label_text": ""}]}).to_json()


def _made(tests: pd.DataFrame, herd: str, model: Forecaster) -> Counts:
    with room_for_herd(own := herd_tests(tests, herd)):
        return Counts(Outlook.of(own, model), Bands())


def _shared(tests: pd.DataFrame, herd: str, model: Forecaster) -> Counts:
    """One for the saved farm and one for the example, so that neither pushes the other out."""
    inputs, whose = (tests, herd, model), herd == EXAMPLE_HERD
    with _lock:
        if whose not in _latest or not same_inputs(_latest[whose][0], inputs):
            _latest[whose] = inputs, _made(*inputs)
        return _latest[whose][1]
