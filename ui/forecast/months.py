"""The open herd's month. Each stage is made again only when what it rests on has changed."""

from core.farm.farm import Farm
from core.herd.counts import Counts
from core.herd.review import Review
from core.report.month import Month
from core.scc.forecaster import Forecaster

from ..farm.on_show import settings_on_show, showing_example
from ..herd.ranking import ranking_of
from ..work import remembered
from .outlooks import outlook_of


def month_of(farm: Farm, herd: str, model: Forecaster) -> Month:
    """Raises `InputError` if there is nothing to forecast."""
    outlook, settings, ranking = (
        outlook_of(farm.tests, herd, model),
        settings_on_show(),
        ranking_of(farm),
    )
    judged_at, bands = settings.targets.bands, settings.bands
    judged = remembered("judged_counts", (outlook, judged_at), lambda: Counts(outlook, judged_at))
    counts = remembered(
        "counts",
        (judged, bands),
        lambda: judged if bands == judged_at else Counts(outlook, bands, [judged]),
    )
    review = remembered("review", (counts, farm.events), lambda: Review.of(counts, farm.events))
    inputs = review, settings, ranking, showing_example()
    return remembered("month", inputs, lambda: Month(*inputs))
