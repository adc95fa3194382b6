"""Herdlens: `streamlit run app.py`."""

from ui import navigation
from ui.memory import collect_now_and_then, one_page_at_a_time

collect_now_and_then()
page = navigation.current_page()
with one_page_at_a_time():
    page.run()
navigation.links_to_other_pages(page)
