"""Herdlens: `streamlit run app.py`."""

from ui import navigation
from ui.memory import one_page_at_a_time

page = navigation.current_page()
with one_page_at_a_time():
    page.run()
navigation.links_to_other_pages(page)
