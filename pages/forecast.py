"""SCC forecast: milk recording files in, a traffic light for each cow and the month's work out."""

import streamlit as st

from core.errors import InputError
from core.farm.farm import herd_tests
from core.herd.review import Review
from ui import navigation
from ui.farm.last_upload import herd_intake, show_last_upload, upload_box
from ui.farm.manage import show_farm
from ui.forecast import records
from ui.forecast.accuracy import show_accuracy
from ui.forecast.cow_table import show_cows
from ui.forecast.lights import choose_bands
from ui.forecast.models import choose_model, show_models
from ui.forecast.outlooks import outlook_of
from ui.forecast.overview import show_overview
from ui.herd.lists import show_dry_off, show_work_list
from ui.herd.ranking import choose_herd
from ui.herd.report import show_downloads
from ui.herd.tank import show_tank
from ui.herd.trends import show_trends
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
        model = choose_model()
        records.example_switch()
with upload:
    upload_box()

bands = current_farm().settings.bands
with st.container():
    show_last_upload()
    tests, is_example = records.open_herd()
    if is_example and herd_intake().problem:
        st.stop()
    if is_example:
        records.show_example_notice()
    herd = choose_herd(tests, bands)
    table = remembered("herd_tests", (tests, herd), lambda: herd_tests(tests, herd))
    try:
        outlook = outlook_of(tests, herd, model)
    except InputError as error:
        st.error(str(error))
        show_farm()
        st.stop()
    review = remembered("review", (outlook, bands), lambda: Review(outlook, bands))

views = ["Forecast", "Work list", "Tank", "Trends", "Dry-off", "Accuracy", "Your farm", "Models"]
with navigation.open_tab("view", views) as view:
    match view:
        case "Forecast":
            show_overview(review)
            show_cows(outlook, review.cows, bands)
        case "Work list":
            show_work_list(review)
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
