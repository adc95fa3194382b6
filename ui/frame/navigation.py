"""The pages, their addresses and their tabs."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from core.assets import ASSETS

from ..state import run, tab
from .status import show_status

PAGES = ASSETS.parent / "pages"


def _pages() -> list[st.Page]:
    return [
        st.Page(
            PAGES / "forecast.py", title="SCC forecast", icon=":material/trending_up:", default=True
        ),
        st.Page(PAGES / "mastitis.py", title="Mastitis code", icon=":material/stethoscope:"),
        st.Page(PAGES / "breed.py", title="Buffalo breed", icon=":material/photo_camera:"),
    ]


def current_page() -> st.Page:
    st.session_state["navigation_shown"] = True
    st.set_page_config(layout="wide", page_icon=str(ASSETS / "icon.svg"))
    st.logo(str(ASSETS / "logo.svg"), size="large")
    return st.navigation(_pages(), position="top")


def start_page() -> None:
    """Call first on every page. It says whether the farm is saved.

    Until a server has once been told its navigation, Streamlit answers a deep link by running
    the file in pages/ directly, without app.py. Telling it now and starting over repairs that.
    """
    if "navigation_shown" not in st.session_state:
        current_page()
        st.rerun()
    run.begin()
    show_status()


def links_to_other_pages(current: st.Page) -> None:
    """On a phone, the top menu folds away behind an arrow that is easy to miss."""
    with st.container(horizontal=True):
        for page in _pages():
            if page.title != current.title:
                st.page_link(page)


@contextmanager
def open_tab(key: str, names: list[str]) -> Iterator[str]:
    """Draw the tabs and enter the open one, so that no hidden view is computed."""
    tabs = st.tabs(names, key=tab.widget(key)["key"], on_change="rerun")
    name, view = next((name, view) for name, view in zip(names, tabs, strict=True) if view.open)
    with view:
        yield name
