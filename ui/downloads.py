"""Buttons that build a file and hand it to the browser."""

import json
import secrets
from collections.abc import Callable

import streamlit as st

from .browser import unseen
from .work import progress_bar

_SCRIPT = """
export default function ({ data, key }) {
  if ((window.herdlensSent ??= new Set()).has(key)) return
  window.herdlensSent.add(key)
  const nameEnds = data.indexOf(10)
  const link = document.createElement("a")
  link.download = JSON.parse(new TextDecoder().decode(data.subarray(0, nameEnds)))
  link.href = URL.createObjectURL(new Blob([data.subarray(nameEnds + 1)]))
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 60000)
}
"""


def download(
    label: str, make: Callable[[], bytes], file_name: str, help: str | None = None
) -> None:
    """The file is built in the run that the click starts.

    Streamlit's own button builds it beside that run, and so misses a value typed just before.
    """
    if st.button(label, key=f"download_{label}_{file_name}", icon=":material/download:", help=help):
        with progress_bar(f"Making {file_name}"):
            content = f"{json.dumps(file_name)}\n".encode() + make()
        with unseen(name := secrets.token_hex(8)):
            st.components.v2.component("download", js=_SCRIPT)(key=name, data=content)
