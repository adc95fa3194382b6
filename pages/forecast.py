"""SCC forecast: milk recording files in, a traffic light for each cow and the month's work out."""

import streamlit as st

from core.errors import InputError
from ui.events.keep_out import show_keep_out
from ui.events.recorder import show_recorder
from ui.farm import on_show
from ui.farm.last_upload import herd_intake, read_upload, show_last_upload, upload_button
from ui.farm.manage import show_farm
from ui.farm.open_herd import open_herd
from ui.farm.undo import show_undo
from ui.forecast.cow_card import show_card_window
from ui.forecast.cow_table import show_cows
from ui.forecast.glance import show_glance
from ui.forecast.header import dates_in_words, herd_title, report_button
from ui.forecast.models import current_model
from ui.forecast.months import month_of
from ui.forecast.records import show_records
from ui.frame import navigation
from ui.frame.header import show_header
from ui.herd.dry_off import show_cull_review, show_dry_off
from ui.herd.paddle_round import show_paddle_round
from ui.herd.ranking import herds_button, show_ranking
from ui.herd.tank import show_tank
from ui.herd.trends import show_trends
from ui.herd.work import show_work
from ui.settings.drawer import settings_button, show_settings
from ui.widgets.sending import refuse_lost_presses
from ui.widgets.window import show_confirmation

navigation.start_page()

with st.container(key="working"):
    read_upload()
    farm, is_example = on_show.farm_on_show(), on_show.showing_example()
    herd, month, problem = open_herd(farm), None, None
    try:
        month = month_of(farm, herd, current_model()) if herd in farm.herds else None
    except InputError as error:
        problem = error

with show_header(
    herd_title(herd), *([dates_in_words(month)] if month else []), is_example=is_example
):
    herds_button(farm)
    upload_button()
    settings_button()
    if month:
        report_button(month)

with st.container(key="notices", gap="xsmall"):
    show_last_upload()
    show_keep_out(with_example=not herd_intake().problem)
    if is_example and herd_intake().problem:
        st.stop()
    if is_example:
        on_show.show_example_notice()

views = [
    "Which cows?",
    "What to do?",
    "On target?",
    "Tank OK?",
    "Dry off or cull?",
    "Records and models",
]
if problem:
    st.error(str(problem))
    show_farm()
elif month is None:
    show_paddle_round(farm, herd)
else:
    with navigation.open_tab("view", views) as view:
        match view:
            case "Which cows?":
                show_glance(month)
                show_cows(month)
            case "What to do?":
                show_work(month)
            case "On target?":
                show_trends(month)
            case "Tank OK?":
                show_tank(month)
            case "Dry off or cull?":
                show_dry_off(month)
                show_cull_review(month)
            case "Records and models":
                show_records(farm, month)
    show_card_window(month)

show_recorder()
show_ranking(farm)
show_settings()
show_undo()
show_confirmation()
refuse_lost_presses()
