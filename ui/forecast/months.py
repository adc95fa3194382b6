"""The open herd's month. Each stage is made again only when what it rests on has changed."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import plotly.graph_objects as go

from core.errors import InputError
from core.events.example import HERD as EXAMPLE_HERD
from core.farm.farm import Farm, herd_tests
from core.herd.counts import Counts
from core.herd.review import Review
from core.report.glance import tiles
from core.report.month import Month, of_same_species
from core.scc.bands import Bands
from core.scc.forecaster import Forecaster, shipped_forecaster
from core.scc.outlook import Outlook

from ..farm.on_show import keep_out_list, shared_example, showing_example
from ..farm.open_herd import ranking_of
from ..server import hosting
from ..server.memory import room_for_herd
from ..state.cache import cached, shared
from ..state.farm import current_store

T = TypeVar("T")
Keep = Callable[[str, tuple[object, ...], Callable[[], Any]], Any]
"""Gives the result of a stage from its name, its inputs and a way to make it."""


def month_of(farm: Farm, herd: str, model: Forecaster) -> Month:
    """Raises `InputError` if there is nothing to forecast."""
    in_example, is_saved = showing_example(), bool(current_store().path)

    def keep(stage: str, inputs: tuple[object, ...], make: Callable[[], T]) -> T:
        is_slow = stage == "forecast"
        # A visitor's events in the example are her own, but its forecast is everybody's.
        is_shared = is_saved or (in_example and is_slow and model is shipped_forecaster())
        once = (lambda: _for_all(herd)(stage, inputs, make)) if is_shared else make
        return cached(f"month_{stage}", inputs, once, "Forecasting" * is_slow)

    review, ranking = _review(farm, herd, model, keep), ranking_of(farm)
    listed = keep_out_list(in_example)

    def month() -> Month:
        others = of_same_species(ranking, farm, herd)
        return Month(review, farm.settings_of(herd), listed.of_herds([herd]), others, in_example)

    return cached("month", (review, listed, farm), month)


def _for_all(herd: str) -> Keep:
    """The example has its own, so that it does not push out the saved farm's."""
    return lambda stage, inputs, make: shared(f"{stage}/{herd == EXAMPLE_HERD}", inputs, make)


def _review(farm: Farm, herd: str, model: Forecaster, keep: Keep) -> Review:
    def forecast() -> Counts:
        """Under the standard bands, which are also those of the starting targets."""
        with room_for_herd(own := herd_tests(farm.tests, herd)):
            return Counts(Outlook.of(own, model), Bands())

    standard, bands = (
        keep("forecast", (farm.tests, herd, model), forecast),
        farm.settings_of(herd).bands,
    )
    counts = keep("counts", (standard, bands), lambda: standard.under(bands))
    review: Review = keep(
        "review", (counts, farm.events), lambda: Review.of(counts, farm.events, farm.diary)
    )
    return review


def prepare_in_background() -> None:
    """Do the saved farm's slow work while the browser is still starting."""
    if store := hosting.served_farm:
        threading.Thread(target=lambda: _prepare(store.farm()), daemon=True).start()


def _prepare(farm: Farm) -> None:
    shown = farm if farm.has_records else shared_example()
    listed = shown.keep_out()
    herd = shown.name_of(shown.settings.open_herd) if shown.all_herds[1:] else shown.all_herds[0]
    if herd is not None and herd in shown.herds:
        with suppress(InputError):  # The page will say so.
            review = _review(shown, herd, farm.forecaster(), _for_all(herd))
            tiles(Month(review, shown.settings_of(herd), listed))
    # Plotly loads its classes and its theme on first use.
    go.Figure([go.Scatter(line_width=1, marker_size=1)], {"shapes": [{"label_text": ""}]}).to_json()
