"""Asks the browser who it is. It keeps a visit's token and the farm's key in local storage."""

import re
import secrets
from contextlib import AbstractContextManager
from typing import NamedTuple

import streamlit as st

STACKS_AT_PIXELS = 640
_TOKEN = re.compile(r"[0-9a-f]{32}")
_SCRIPT = """
export default function ({ data, setStateValue }) {
  let saved = window.herdlens ?? {}
  try { saved = JSON.parse(localStorage.herdlens) } catch {}
  const random = () => crypto.getRandomValues(new Uint8Array(16))
  saved.visit ??= Array.from(random(), byte => byte.toString(16).padStart(2, "0")).join("")
  window.herdlens = Object.assign(saved, data.save)
  try { localStorage.herdlens = JSON.stringify(saved) } catch {}
  if (!data.heard) setStateValue("saved", { ...saved, width: innerWidth, at: Date.now() })
}
"""


class Identity(NamedTuple):
    visit: str
    key: str
    had_records: bool
    """Whether its visit held records when it last looked. If that is empty now, it has expired."""


def identity() -> Identity | None:
    """None until the browser has answered, which makes the page run again."""
    if "identity" not in st.session_state:
        # Without a browser, as in a test, a visit lasts for the session.
        saved = {} if st.context.url is None else st.session_state.get("browser", {}).get("saved")
        if isinstance(saved, dict):
            token = str(saved.get("visit"))
            st.session_state["identity"] = Identity(
                token if _TOKEN.fullmatch(token) else secrets.token_hex(16),
                str(saved.get("key", "")),
                saved.get("had_records") is True,
            )
    found: Identity | None = st.session_state.get("identity")
    return found


def is_narrow() -> bool:
    """Whether columns were stacked when the page loaded, as they are on a phone."""
    saved = st.session_state.get("browser", {}).get("saved")
    width = saved.get("width") if isinstance(saved, dict) else None
    return isinstance(width, int) and width <= STACKS_AT_PIXELS


def save_in_browser(**values: str | bool) -> None:
    """Takes effect in the browser at the next `exchange`."""
    if known := identity():
        st.session_state["identity"] = known._replace(**values)  # type: ignore[arg-type]
    st.session_state["to_save"] = st.session_state.get("to_save", {}) | values


def exchange() -> None:
    """Call once in every run."""
    data = {"heard": identity() is not None, "save": st.session_state.get("to_save", {})}
    with unseen("browser"):
        component = st.components.v2.component("identity", js=_SCRIPT)
        component(key="browser", data=data, on_saved_change=lambda: None)


def unseen(name: str) -> AbstractContextManager[object]:
    """A container that takes no room on the page."""
    st.html("<style>div:has(> [class*=st-key-unseen_]) { display: none }</style>")
    return st.container(key=f"unseen_{name}")
