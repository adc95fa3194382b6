"""The top of every page: who this browser is, and whether her work is saved."""

from urllib.parse import urlsplit

import streamlit as st

from core.errors import InputError

from .. import browser, hosting
from ..addresses import THIS_COMPUTER
from ..background import announce_trainings
from ..clock import today
from ..text import inert
from ..visit import current_farm, current_store, opens_saved_farm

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


def show_status() -> None:
    """Draws any warning about the farm. Stops the page until the browser has said who it is."""
    try:
        _take_key_from_link()
        _note_records()
    except InputError as error:
        st.error(inert(error))
        st.stop()
    browser.exchange()
    known = browser.identity() or st.stop()
    st.session_state["farm_shown"] = current_farm()
    st.session_state["day_shown"] = today()
    if said := st.session_state.pop("farm_news", None):
        st.toast(inert(said), icon=":material/check_circle:")
    problem = st.session_state.pop("farm_error", None)
    with browser.unseen("changes"):
        _look_for_changes()
    with st.container(key="status"):
        if problem:
            st.error(inert(problem), icon=":material/error:")
            st.toast(inert(problem), duration="long")  # On a phone, this line is out of view.
        if current_store().path:
            return
        if hosting.served_farm and (known.key or st.session_state.get("wrong_key")):
            st.warning(WRONG_KEY, icon=":material/key_off:")
        if known.had_records and current_farm().is_blank:
            st.warning(EXPIRED, icon=":material/history:")
            st.button("Start afresh", on_click=forget_records)


def saved_in_words() -> str:
    if not current_store().path:
        return NOT_SAVED
    local = urlsplit(st.context.url or "").hostname in (None, *THIS_COMPUTER)
    return SAVED if local else SAVED_ELSEWHERE


def follow_changes() -> None:
    """From a fragment: draw the whole page again if the farm or the day is not the one it shows."""
    shown = st.session_state
    if (
        current_farm() is not shown["farm_shown"]
        or today() != shown["day_shown"]
        or "farm_error" in shown
    ):
        st.rerun()


def forget_records() -> None:
    """For when the visit is empty by her own doing, and has not expired."""
    browser.save_in_browser(had_records=False)


def _take_key_from_link() -> None:
    """It moves to local storage, so that a copied address gives nothing away."""
    if "key" in st.query_params and browser.identity():
        key = st.query_params.pop("key")
        if opens_saved_farm(key):
            browser.save_in_browser(key=key)
        else:
            st.session_state["wrong_key"] = True


def _note_records() -> None:
    if browser.identity() and not current_farm().is_blank and not current_store().path:
        browser.save_in_browser(had_records=True)


@st.fragment(run_every=SECONDS_BETWEEN_LOOKS)
def _look_for_changes() -> None:
    """Follows other browsers and commands, and keeps a visit alive while its page is open."""
    follow_changes()
    announce_trainings()
