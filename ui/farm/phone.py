"""Letting a phone in, and changing the key."""

from urllib.parse import urlsplit

import segno
import streamlit as st

from core.farm.store import FarmStore

from ..server import links
from ..state.identity import ask_browser
from ..widgets.sending import save_button
from .changing import change_now, news


def show_phone_access(store: FarmStore) -> None:
    panel = st.expander("Open on a phone, or change the key", key="phone", on_change="rerun")
    if not panel.open:
        return
    with panel:
        if address := _address_for_phones():
            link = f"{address}/?key={store.key()}"
            st.markdown("Scan this on the farm's network. **Whoever has it can change your farm.**")
            code = segno.make(link).svg_data_uri(scale=6, light="white")
            st.image(code, width=220, alt="A QR code that opens your farm")
            st.code(link, language=None, wrap_lines=True)
        else:
            st.markdown(
                "Herdlens is listening on this computer only. Start it like this, and a QR code "
                "for a phone on the farm's network appears here:"
            )
            st.code("herdlens --server.address 0.0.0.0", language=None, wrap_lines=True)
        st.markdown("A new key shuts out every other browser and phone.")
        save_button("Change the key", "key", lambda: change_now(_change_key), type="secondary")


def _change_key(store: FarmStore) -> None:
    said = news()
    ask_browser(key=store.change_key())
    said["saved"] = "The key was changed. Only this browser has the new one."


def _address_for_phones() -> str | None:
    """None if no other device can reach this server."""
    url = urlsplit(st.context.url or "http://localhost")
    if url.hostname not in links.THIS_COMPUTER:
        return links.with_base_path(f"{url.scheme}://{url.netloc}")
    host = links.host_for_other_devices()
    return host and links.link_to(host)
