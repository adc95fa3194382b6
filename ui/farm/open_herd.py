"""The herd that this page has open. Nobody else's upload, renaming or choice moves it."""

import pandas as pd
import streamlit as st

from core.farm.farm import Farm

from ..visit import current_visit
from ..work import remembered


def ranking_of(farm: Farm) -> pd.DataFrame | None:
    if not farm.herds[1:]:
        return None
    targets = (farm.settings.targets, *(farm.settings_of(herd).targets for herd in farm.herds))
    practice = remembered("practice", (farm.tests, targets), farm.practice)
    inputs = (practice, farm.events)
    return remembered(
        "herd_ranking", inputs, lambda: practice.ranking(farm.events), "Ranking the herds"
    )


def herds_in_order(farm: Farm) -> list[str]:
    """The worst first, and last those that have only events."""
    ranking = ranking_of(farm)
    return list(dict.fromkeys([*([] if ranking is None else ranking.index), *farm.all_herds]))


def open_herd(farm: Farm) -> str:
    """Blank in a farm that has no herd yet."""
    wanted = (st.session_state.get("open_herd"), current_visit().choices.get("open_herd"))
    for id in (*wanted, farm.settings.open_herd):
        if (name := farm.name_of(id)) is not None:
            break
    else:
        name = next(iter(herds_in_order(farm)), "")
    if farm.roster and farm.imports:
        st.session_state["open_herd"] = farm.herd_called(name).id
    return name


def move_to(farm: Farm, herd: str) -> None:
    st.session_state["open_herd"] = current_visit().choices["open_herd"] = farm.herd_called(herd).id
