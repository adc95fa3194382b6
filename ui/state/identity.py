"""Asks the browser which browser and tab it is. The farm's key comes in a cookie."""

import re
import secrets
from contextlib import AbstractContextManager
from typing import NamedTuple

import streamlit as st

from core.assets import ASSETS

from ..server import hosting
from ..server.key_cookie import cookie_name
from ..server.visits import Visit, visits

STACKS_AT_PIXELS = 640
_TOKEN = re.compile(r"[0-9a-f]{32}")
_SCRIPT = (ASSETS / "identity.js").read_text("utf-8")


class Identity(NamedTuple):
    visit: str
    tab: str
    load: str
    """New at each reload, and the same through a lost connection."""
    had_records: bool
    """Whether its visit held records when it last looked. If that is empty now, it has expired."""
    is_narrow: bool


def identity() -> Identity | None:
    """None until the browser has answered, which makes the page run again."""
    if "identity" not in st.session_state:
        # Without a browser, as in a test, a visit lasts for the session.
        saved = {} if st.context.url is None else st.session_state.get("browser", {}).get("saved")
        if isinstance(saved, dict):
            tokens = (str(saved.get(name)) for name in ("visit", "tab", "load"))
            visit, tab, load = (t if _TOKEN.fullmatch(t) else secrets.token_hex(16) for t in tokens)
            narrow = isinstance(width := saved.get("width"), int) and width <= STACKS_AT_PIXELS
            had_records = saved.get("had_records") is True
            st.session_state["identity"] = Identity(visit, tab, load, had_records, narrow)
    found: Identity | None = st.session_state.get("identity")
    return found


def known_identity() -> Identity:
    return identity() or st.stop()


def current_visit() -> Visit:
    return visits().get(known_identity().visit)


def key() -> str:
    """The one that this page connected with, or blank."""
    return (
        st.context.cookies.get(cookie_name(hosting.served_farm), "") if hosting.served_farm else ""
    )


def is_narrow() -> bool:
    """Whether columns were stacked when the page loaded, as they are on a phone."""
    return known_identity().is_narrow


def note_records(had_records: bool) -> None:
    st.session_state["identity"] = known_identity()._replace(had_records=had_records)
    ask_browser(save={"had_records": had_records})


def ask_browser(**requests: object) -> None:
    """To `save` some values, to `reload`, or to take a new `key`. It does at `exchange`."""
    st.session_state["browser_requests"] = st.session_state.get("browser_requests", {}) | requests


def exchange() -> None:
    """Call once in every run."""
    data = {"heard": identity() is not None, **st.session_state.get("browser_requests", {})}
    with unseen("browser"):
        component = st.components.v2.component("identity", js=_SCRIPT)
        component(key="browser", data=data, on_saved_change=lambda: None)


def unseen(name: str) -> AbstractContextManager[object]:
    """A container that takes no room on the page."""
    st.html("<style>div:has(> [class*=st-key-unseen_]) { display: none }</style>")
    return st.container(key=f"unseen_{name}")
