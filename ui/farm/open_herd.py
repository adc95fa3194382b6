"""The herd that this tab has open. Nobody else's upload, renaming or choice moves it."""

import pandas as pd

from core.farm.farm import Farm

from ..state import browser, tab
from ..state.cache import cached


def ranking_of(farm: Farm) -> pd.DataFrame | None:
    if not farm.herds[1:]:
        return None
    targets = (farm.settings.targets, *(farm.settings_of(herd).targets for herd in farm.herds))
    practice = cached("practice", (farm.tests, targets), farm.practice)
    inputs = (practice, farm.events)
    return cached(
        "herd_ranking", inputs, lambda: practice.ranking(farm.events), "Ranking the herds"
    )


def herds_in_order(farm: Farm) -> list[str]:
    """The worst first, and last those that have only events."""
    ranking = ranking_of(farm)
    return list(dict.fromkeys([*([] if ranking is None else ranking.index), *farm.all_herds]))


def open_herd(farm: Farm) -> str:
    """Blank in a farm that has no herd yet."""
    wanted = (tab.choices().get("open_herd"), browser.choices().get("open_herd"))
    for id in (*wanted, farm.settings.open_herd):
        if (name := farm.name_of(id)) is not None:
            break
    else:
        name = next(iter(herds_in_order(farm)), "")
    if farm.roster and farm.imports:
        tab.choices()["open_herd"] = farm.herd_called(name).id
    return name


def move_to(farm: Farm, herd: str) -> None:
    tab.choices()["open_herd"] = browser.choices()["open_herd"] = farm.herd_called(herd).id
