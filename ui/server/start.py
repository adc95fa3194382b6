"""Starts the dashboard for the `herdlens` command, on a saved farm that only its key opens."""

import argparse
import os
import runpy
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from threading import Thread

import streamlit as st

from core.assets import ASSETS
from core.cli import BAD_INPUT
from core.errors import InputError
from core.farm.opening import own_farm_path
from core.farm.store import FarmStore
from core.privacy import keep_private

from . import hosting, links

# Streamlit would print and open a link without the key.
QUIETLY = ["--server.headless", "true", "--logger.hideWelcomeMessage", "true"]
_opens_browser = False


def serve(arguments: list[str]) -> int:
    """`arguments` are --farm and Streamlit's own flags."""
    global _opens_browser
    parser = argparse.ArgumentParser(prog="herdlens", add_help=False, allow_abbrev=False)
    parser.add_argument("--farm", type=Path)
    parser.add_argument("--server.headless", dest="headless", default=_headless_by_default())
    options, flags = parser.parse_known_args(arguments)
    keep_private()
    if hosting.hosting() is not hosting.DEMO:
        try:
            store = FarmStore.at((options.farm or own_farm_path()).absolute())
            store.farm()
            store.key()
        except InputError as error:
            print(f"herdlens: {error}", file=sys.stderr)
            return BAD_INPUT
        hosting.served_farm = store
        print(f"\n  Your farm is saved in {store.path}. The link below holds its key.", flush=True)
    _opens_browser = options.headless.lower() not in ("1", "true", "yes", "on")
    sys.argv[1:] = ["run", str(ASSETS.parent / "served.py"), *QUIETLY, *flags]
    runpy.run_module("streamlit", run_name="__main__")
    return 0


def _headless_by_default() -> str:
    no_screen = sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    return os.environ.get("STREAMLIT_SERVER_HEADLESS", str(no_screen))


@asynccontextmanager
async def announcing(app: st.App) -> AsyncIterator[None]:
    """By now the port is this process's. The usual one may be another program's."""
    ending = f"/?key={hosting.served_farm.key()}" if hosting.served_farm else ""
    here = links.host_for_this_computer()
    print(f"\n  URL: {links.link_to(here)}{ending}", flush=True)
    if (there := links.host_for_other_devices()) not in (None, here):
        print(f"  Network URL: {links.link_to(str(there))}{ending}", flush=True)
    if _opens_browser:
        Thread(target=webbrowser.open, args=[links.link_to(here) + ending], daemon=True).start()
    yield
