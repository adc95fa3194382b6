"""The top of every page: who this browser is, and whether her work is saved."""

from urllib.parse import urlsplit

import streamlit as st

from core.assets import ASSETS
from core.errors import InputError

from ..farm.changing import news
from ..server.links import THIS_COMPUTER, with_base_path
from ..state import identity
from ..state.clock import today
from ..state.farm import current_farm, current_store
from ..widgets.background import announce_trainings
from ..widgets.text import inert
from ..widgets.window import is_window_in_use

SECONDS_BETWEEN_LOOKS = 5
SAVED = ":material/check_circle: Saved on this computer"
SAVED_ELSEWHERE = ":material/check_circle: Saved on the computer that runs Herdlens"
NOT_SAVED = ":material/schedule: Not saved: kept for this visit only"
EXPIRED = (
    "Your earlier visit has expired, and its records are gone from this server. Upload your "
    "backup or your files again."
)
WRONG_KEY = (
    "This browser's key does not open the farm on this server. Use the link that `herdlens` "
    "printed, or scan its code again."
)
CONNECTION_WORDS = {
    "cut": "No connection to Herdlens.",
    "kept": "What you have typed is kept: leave this page open.",
    "save": "What you saved has not arrived.",
    "file": "Your file has not arrived yet.",
    "wait": "It is kept on this page: leave it open.",
    "again": "Send it again",
    "dismiss": "Hide this",
}
_CONNECTION = (ASSETS / "connection.js").read_text("utf-8")


def show_status() -> None:
    """Draws any warning about the farm. Stops the page until the browser has said who it is."""
    try:
        if identity.identity():
            _note_access()
        identity.exchange()
        st.session_state["on_show"] = current_farm(), today()
    except InputError as error:
        st.error(inert(error))
        st.stop()
    with identity.unseen("changes"):
        words = CONNECTION_WORDS | {"health": with_base_path("") + "/_stcore/health"}
        st.components.v2.component("connection", js=_CONNECTION)(key="connection", data=words)
        _look_for_changes()
    with st.container(key="status"):
        if problem := news().pop("problem", None):
            st.error(inert(problem), icon=":material/error:")
            st.toast(inert(problem), duration="long")  # On a phone, this line is out of view.
        if said := news().pop("saved", None):
            st.toast(inert(said), icon=":material/check_circle:", duration="long")
        if current_store().path:
            return
        if identity.key():
            st.warning(WRONG_KEY, icon=":material/key_off:")
        if identity.known_identity().had_records and current_farm().is_blank:
            st.warning(EXPIRED, icon=":material/history:")
            st.button("Start afresh", on_click=identity.note_records, args=(False,))


def saved_in_words() -> str:
    if not current_store().path:
        return NOT_SAVED
    local = urlsplit(st.context.url or "").hostname in (None, *THIS_COMPUTER)
    return SAVED if local else SAVED_ELSEWHERE


def _note_access() -> None:
    if current_store().path:
        st.session_state["had_key"] = True
    elif st.session_state.pop("had_key", False):
        # Another tab of this browser may have changed the key, and then the cookie has the new one.
        identity.ask_browser(reload=True)
    elif not current_farm().is_blank:
        identity.note_records(True)


@st.fragment(run_every=SECONDS_BETWEEN_LOOKS)
def _look_for_changes() -> None:
    """Follows other browsers, commands and midnight, and keeps a visit alive while it is open.

    Drawing the page again can rebuild an open window under her fingers, so that waits.
    """
    farm, day = st.session_state["on_show"]
    if (current_farm() is not farm or today() != day) and not is_window_in_use():
        st.rerun()
    announce_trainings()
