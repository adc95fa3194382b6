"""Starts the dashboard for the `herdlens` command, on a saved farm that only its key opens."""

import argparse
import os
import runpy
import sys
import threading
import time
import webbrowser
from pathlib import Path

import psutil
import streamlit as st

from core.assets import ASSETS
from core.cli import BAD_INPUT
from core.errors import InputError
from core.farm.opening import own_farm_path
from core.farm.store import FarmStore
from core.privacy import keep_private

from . import addresses, hosting
from .forecast.counts import prepare

# Streamlit would print and open a link without the key.
QUIETLY = ["--server.headless", "true", "--logger.hideWelcomeMessage", "true"]
SECONDS_BETWEEN_LOOKS = 0.05


def serve(arguments: list[str]) -> int:
    """`arguments` are --farm and Streamlit's own flags."""
    parser = argparse.ArgumentParser(prog="herdlens", add_help=False, allow_abbrev=False)
    parser.add_argument("--farm", type=Path)
    parser.add_argument("--server.headless", dest="headless", default=_headless_by_default())
    options, flags = parser.parse_known_args(arguments)
    keep_private()
    ending = ""
    if hosting.hosting() is not hosting.DEMO:
        try:
            store = FarmStore.at((options.farm or own_farm_path()).absolute())
            threading.Thread(target=prepare, args=[store.farm()], daemon=True).start()
            ending, hosting.served_farm = f"/?key={store.key()}", store
        except InputError as error:
            print(f"herdlens: {error}", file=sys.stderr)
            return BAD_INPUT
        print(f"\n  Your farm is saved in {store.path}. The link below holds its key.", flush=True)
    opens = options.headless.lower() not in ("1", "true", "yes", "on")
    threading.Thread(target=_announce, args=[ending, opens], daemon=True).start()
    sys.argv[1:] = ["run", str(ASSETS.parent / "app.py"), *QUIETLY, *flags]
    runpy.run_module("streamlit", run_name="__main__")
    return 0


def _headless_by_default() -> str:
    no_screen = sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    return os.environ.get("STREAMLIT_SERVER_HEADLESS", str(no_screen))


def _is_listening() -> bool:
    # Streamlit's port is asked for only then, since asking earlier would settle its options.
    return any(
        found.status == psutil.CONN_LISTEN and found.laddr.port == st.get_option("server.port")
        for found in psutil.Process().net_connections("tcp")
    )


def _announce(ending: str, opens_browser: bool) -> None:
    """Once this process listens. The usual port may be another program's, which gets no key."""
    while not _is_listening():
        time.sleep(SECONDS_BETWEEN_LOOKS)
    here = addresses.host_for_this_computer()
    print(f"\n  URL: {addresses.link_to(here)}{ending}", flush=True)
    if (there := addresses.host_for_other_devices()) not in (None, here):
        print(f"  Network URL: {addresses.link_to(str(there))}{ending}", flush=True)
    if opens_browser:
        webbrowser.open(f"{addresses.link_to(here)}{ending}")
