"""Buttons that build a file and hand it to the browser."""

import json
import secrets
from collections.abc import Callable

import streamlit as st

from core.errors import InputError

from ..state.identity import unseen
from .progress import progress_bar
from .text import inert

_SCRIPT = """
export default function ({ data }) {
  const headEnds = data.indexOf(10)
  const [click, name] = JSON.parse(new TextDecoder().decode(data.subarray(0, headEnds)))
  // A popover draws its contents again each time that it opens.
  if ((window.herdlensSent ??= new Set()).has(click)) return
  window.herdlensSent.add(click)
  const link = document.createElement("a")
  link.download = name
  link.href = URL.createObjectURL(new Blob([data.subarray(headEnds + 1)]))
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
        click = secrets.token_hex(8)
        try:
            with progress_bar(f"Making {file_name}"):
                content = f"{json.dumps([click, file_name])}\n".encode() + make()
        except InputError as error:
            st.error(inert(error))
            return
        with unseen(click):
            st.components.v2.component("download", js=_SCRIPT)(key=click, data=content)
