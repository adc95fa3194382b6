"""The open herd's month. Each stage is made again only when what it rests on has changed."""

from core.farm.farm import Farm
from core.herd.review import Review
from core.report.month import Month, of_same_species
from core.scc.forecaster import Forecaster

from ..events.keep_out import keep_out_list
from ..farm.on_show import showing_example
from ..farm.open_herd import ranking_of
from ..work import remembered
from .counts import counts_of


def month_of(farm: Farm, herd: str, model: Forecaster) -> Month:
    """Raises `InputError` if there is nothing to forecast."""
    standard = counts_of(farm.tests, herd, model)
    settings, ranking = farm.settings_of(herd), ranking_of(farm)
    counts = remembered(
        "counts", (standard, settings.bands), lambda: standard.under(settings.bands)
    )
    review = remembered("review", (counts, farm.events), lambda: Review.of(counts, farm.events))
    listed = keep_out_list(in_example := showing_example())

    def month() -> Month:
        others = of_same_species(ranking, farm, herd)
        return Month(review, settings, listed.of_herds([herd]), others, in_example)

    return remembered("month", (review, listed, farm), month)
