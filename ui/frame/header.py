"""The slim top that every page shares."""

from contextlib import AbstractContextManager

import streamlit as st

from core.assets import ASSETS

from .status import saved_in_words


def show_header(
    title: str, *facts: str, is_example: bool = False
) -> AbstractContextManager[object]:
    """Both are Markdown. Returns the place for the page's buttons."""
    st.html(ASSETS / "pages.css")
    with st.container(horizontal=True, vertical_alignment="center", key="header"):
        with st.container(gap=None, key="heading"):
            st.title(title, anchor=False)
            with st.container(horizontal=True, gap="xxsmall"):
                for fact in facts:
                    st.caption(f"{fact} ·", width="content")
                with st.container(key="saved", width="content"):
                    st.caption("Simulated, not saved" if is_example else saved_in_words())
        return st.container(horizontal=True, width="content", gap="xsmall", key="actions")
