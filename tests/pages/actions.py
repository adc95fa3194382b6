"""What a browser does, but AppTest does not."""

import secrets

from streamlit.runtime.uploaded_file_manager import DeletedFile
from streamlit.testing.v1 import AppTest

from core.assets import ASSETS


def reload(page):
    """A new session, of which only the browser's identity is known."""
    identity = page.app.session_state["identity"]._replace(load=secrets.token_hex(16))
    cookie = page.app.session_state["cookie"]
    page.app, page.tabs = AppTest.from_file(str(ASSETS.parent / "app.py"), default_timeout=120), {}
    page.app.session_state["identity"], page.app.session_state["cookie"] = identity, cookie
    return page.run().go_to(page.page)


def look_elsewhere(page, other_tab):
    """Another tab, another page, and back."""
    name, (tab,) = page.page, page.tabs.values()
    page.open(other_tab).go_to("breed" if name == "mastitis" else "mastitis")
    return page.go_to(name).open(tab)


def value_of(page, kind, label):
    return next(widget.value for widget in getattr(page.app, kind) if label in widget.label)


def lose_uploads(monkeypatch, keep=slice(0)):
    """From now on the server has lost the files that an uploader lists, but for `keep`."""
    from streamlit.elements.widgets import file_uploader

    real = file_uploader._get_upload_files

    def listed(state):
        files = real(state)
        return [f if f in files[keep] else DeletedFile(f.file_id) for f in files]

    monkeypatch.setattr(file_uploader, "_get_upload_files", listed)
