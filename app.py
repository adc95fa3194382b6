"""Herdlens: `streamlit run app.py`."""

from ui import navigation
from ui.farm import status

page = navigation.current_page()
status.begin()
page.run()
navigation.links_to_other_pages(page)
status.follow_changes()
