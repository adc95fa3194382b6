"""Uploaders that hand their files over and are emptied at once.

An uploader forgets its list on a page switch, and keeps it when the server has lost the files.
"""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.typing import UploadedFile

from core.records.sheets.containers import File

from ..server.internals import release_upload
from ..widgets import sending


def drop_box(name: str, take: Callable[[list[File]], object]) -> dict[str, Any]:
    """Arguments for a file uploader that gives each upload to `take`, once."""
    key = sending.sender_key(f"upload/{name}")

    def hand_over() -> None:
        value = st.session_state.get(key)
        listed = value if isinstance(value, list) else [value]
        sending.arrived(f"upload/{name}")
        arrived = [upload for upload in listed if isinstance(upload, UploadedFile)]
        files = [File(upload.name, upload.getvalue()) for upload in arrived]
        for upload in arrived:
            release_upload(upload)
        if files:
            take(files)

    return {"key": key, "on_change": hand_over}
