"""SCC forecast: milk recording files in, a traffic light for each cow and the month's work out."""

import streamlit as st

from core.errors import InputError
from core.farm.farm import herd_tests
from core.herd.counts import Counts
from core.herd.review import Review
from ui import navigation
from ui.events.log import show_case_figures, show_log
from ui.events.recorder import show_recorder
from ui.events.withheld import show_withheld
from ui.farm import on_show
from ui.farm.last_upload import herd_intake, show_last_upload, upload_box
from ui.farm.manage import show_farm
from ui.forecast.accuracy import show_accuracy
from ui.forecast.cow_table import show_cows
from ui.forecast.lights import choose_bands
from ui.forecast.models import current_model, show_models
from ui.forecast.outlooks import outlook_of
from ui.forecast.overview import show_overview
from ui.herd.dry_off import show_dry_off
from ui.herd.paddle_round import show_paddle_round
from ui.herd.ranking import choose_herd
from ui.herd.report import show_downloads
from ui.herd.tank import show_tank
from ui.herd.trends import show_trends
from ui.herd.work import show_work
from ui.visit import current_farm
from ui.work import remembered

navigation.start_page()

heading, upload = st.columns(2, vertical_alignment="center")
with heading:
    st.title("SCC forecast", anchor=False)
    st.caption(
        "Each cow's somatic cell count (SCC) at her next test. It was learnt from cattle: for "
        "buffalo, check the Accuracy tab before you rely on it."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        choose_bands()
        on_show.example_switch()
with upload:
    upload_box()

bands, model = current_farm().settings.bands, current_model()
with st.container():
    show_last_upload()
    farm, is_example = on_show.farm_on_show(), on_show.showing_example()
    if is_example and herd_intake().problem:
        st.stop()
    if is_example:
        on_show.show_example_notice()
    tests, herd = farm.tests, choose_herd(farm, bands)
    if herd not in farm.herds:
        show_paddle_round(farm, herd)
        show_recorder()
        st.stop()
    table = remembered("herd_tests", (tests, herd), lambda: herd_tests(tests, herd))
    try:
        outlook = outlook_of(tests, herd, model)
    except InputError as error:
        st.error(str(error))
        show_farm()
        st.stop()
    counts = remembered("counts", (outlook, bands), lambda: Counts(outlook, bands))
    review = remembered("review", (counts, farm.events), lambda: Review.of(counts, farm.events))
    show_withheld(review.diary, is_example)

views = [
    "Forecast",
    "Work list",
    "Events",
    "Tank",
    "Trends",
    "Dry-off",
    "Accuracy",
    "Your farm",
    "Models",
]
with navigation.open_tab("view", views) as view:
    match view:
        case "Forecast":
            show_overview(review)
            show_cows(review)
        case "Work list":
            show_work(review)
        case "Events":
            show_case_figures(review.case_figures)
            show_log(review.diary)
        case "Tank":
            show_tank(review)
        case "Trends":
            show_trends(review)
        case "Dry-off":
            show_dry_off(review)
        case "Accuracy":
            show_accuracy(table, model, bands)
        case "Your farm":
            show_farm()
        case "Models":
            show_models(table, bands)

st.divider()
show_downloads(review)
show_recorder()
