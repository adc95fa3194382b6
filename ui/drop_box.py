"""Uploaders that hand their files over and are emptied at once.

An uploader forgets its list on a page switch, and keeps it when the server has lost the files.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.records.sheets.containers import File

from .visit import kept


def drop_box(name: str, take: Callable[[list[File]], object]) -> dict[str, Any]:
    """Arguments for a file uploader or a camera that gives each upload to `take`, once."""
    uploads = kept("drop_boxes", Counter[str])
    key = f"{name}_{uploads[name]}"

    def hand_over() -> None:
        value = st.session_state.get(key)
        listed = value if isinstance(value, list) else [value]
        uploads[name] += 1
        if files := [File(f.name, f.getvalue()) for f in listed if isinstance(f, UploadedFile)]:
            take(files)

    return {"key": key, "on_change": hand_over}
