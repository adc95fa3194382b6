"""A camera that faces away from the user, and stays on from one shot to the next.

Streamlit's own starts on the selfie side, keeps one shot, and needs HTTPS. Without HTTPS this one
opens the phone's camera app.
"""

import base64
from collections.abc import Callable

import streamlit as st

from core.assets import ASSETS

_FOLDER = ASSETS / "breed"


def show_camera(take: Callable[[bytes], object]) -> None:
    """`take` gets each shot as a JPEG."""

    def hand_over() -> None:
        if shot := st.session_state["camera"].get("shot"):
            take(base64.b64decode(shot))

    html, script = ((_FOLDER / f"camera.{kind}").read_text("utf-8") for kind in ("html", "js"))
    st.components.v2.component("camera", html=html, js=script)(
        key="camera", on_shot_change=hand_over
    )
