"""The user's own day and time. A hosted server may be in another."""

import datetime

import pandas as pd
import streamlit as st


def time_zone() -> datetime.tzinfo | None:
    """None where there is no browser to ask."""
    behind = st.context.timezone_offset
    return None if behind is None else datetime.timezone(datetime.timedelta(minutes=-behind))


def today() -> pd.Timestamp:
    return pd.Timestamp(datetime.datetime.now(time_zone()).date())
