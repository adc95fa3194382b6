"""Herdlens: `streamlit run app.py`."""

from ui.frame import navigation
from ui.server.memory import collect_now_and_then, one_page_at_a_time
from ui.state.tab import current_tab

collect_now_and_then()
page = navigation.current_page()
with one_page_at_a_time():
    page.run()
current_tab().runs_finished += 1
navigation.links_to_other_pages(page)
