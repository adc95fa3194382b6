"""Herdlens as the `herdlens` command serves it: app.py, behind the cookie that holds the key."""

import streamlit as st
from starlette.middleware import Middleware

from ui.forecast.months import prepare_in_background
from ui.server.key_cookie import KeyCookie
from ui.server.start import announcing

prepare_in_background()
app = st.App("app.py", middleware=[Middleware(KeyCookie)], lifespan=announcing)
