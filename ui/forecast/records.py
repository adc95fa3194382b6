"""The last tab: the events, the farm's files, and the forecast's accuracy and models."""

import streamlit as st

from core.farm.farm import Farm, herd_tests
from core.report.month import Month

from ..events.log import show_log
from ..farm.manage import show_farm
from ..state import tab
from ..state.cache import cached
from .accuracy import show_accuracy
from .models import show_models

VIEWS = ["Events", "Your farm", "Accuracy", "Models"]


def show_records(farm: Farm, month: Month) -> None:
    review = month.review
    source = farm.tests, review.herd
    table = cached("herd_tests", source, lambda: herd_tests(*source))
    match st.segmented_control(
        "Show",
        VIEWS,
        required=True,
        label_visibility="collapsed",
        **tab.widget("records_view", VIEWS[0]),
    ):
        case "Events":
            show_log(review.diary)
        case "Your farm":
            show_farm()
        case "Accuracy":
            show_accuracy(table, month)
        case "Models":
            show_models(table, source, review.bands)
