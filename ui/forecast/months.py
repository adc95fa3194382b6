"""The open herd's month. Each stage is made again only when what it rests on has changed."""

from core.farm.farm import Farm
from core.herd.review import Review
from core.report.month import Month
from core.scc.forecaster import Forecaster

from ..farm.on_show import settings_on_show, showing_example
from ..herd.ranking import ranking_of
from ..work import remembered
from .counts import counts_of


def month_of(farm: Farm, herd: str, model: Forecaster) -> Month:
    """Raises `InputError` if there is nothing to forecast."""
    standard = counts_of(farm.tests, herd, model)
    settings, ranking = settings_on_show(), ranking_of(farm)
    counts = remembered(
        "counts", (standard, settings.bands), lambda: standard.under(settings.bands)
    )
    review = remembered("review", (counts, farm.events), lambda: Review.of(counts, farm.events))
    inputs = review, settings, ranking, showing_example()
    return remembered("month", inputs, lambda: Month(*inputs))
