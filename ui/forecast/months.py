"""The open herd's month. Each stage is made again only when what it rests on has changed."""

from core.farm.farm import Farm
from core.herd.review import Review
from core.report.month import Month, of_same_species
from core.scc.forecaster import Forecaster

from ..farm.on_show import keep_out_list, showing_example
from ..farm.open_herd import ranking_of
from ..state.cache import cached
from .counts import counts_of


def month_of(farm: Farm, herd: str, model: Forecaster) -> Month:
    """Raises `InputError` if there is nothing to forecast."""
    standard = counts_of(farm.tests, herd, model)
    settings, ranking = farm.settings_of(herd), ranking_of(farm)
    counts = cached("counts", (standard, settings.bands), lambda: standard.under(settings.bands))
    review = cached(
        "review", (counts, farm.events), lambda: Review.of(counts, farm.events, farm.diary)
    )
    listed = keep_out_list(in_example := showing_example())

    def month() -> Month:
        others = of_same_species(ranking, farm, herd)
        return Month(review, settings, listed.of_herds([herd]), others, in_example)

    return cached("month", (review, listed, farm), month)
