"""Herdlens: `streamlit run app.py`."""

from ui import navigation

page = navigation.current_page()
page.run()
navigation.links_to_other_pages(page)
