"""Starts the dashboard for the `herdlens` command, on a saved farm that only its key opens."""

import argparse
import sys
import threading
from pathlib import Path

import streamlit.net_util
import streamlit.web.cli
from streamlit.web.server import server_util

from core.assets import ASSETS
from core.cli import BAD_INPUT
from core.errors import InputError
from core.farm.opening import own_farm_path
from core.farm.store import FarmStore
from core.privacy import keep_private

from . import hosting
from .forecast.counts import prepare


def serve(arguments: list[str]) -> int:
    """`arguments` are --farm and Streamlit's own flags."""
    parser = argparse.ArgumentParser(prog="herdlens", add_help=False, allow_abbrev=False)
    parser.add_argument("--farm", type=Path)
    options, flags = parser.parse_known_args(arguments)
    keep_private()
    if hosting.hosting() is not hosting.DEMO:
        try:
            _open(FarmStore.at((options.farm or own_farm_path()).absolute()))
        except InputError as error:
            print(f"herdlens: {error}", file=sys.stderr)
            return BAD_INPUT
    streamlit.web.cli.main(["run", str(ASSETS.parent / "app.py"), *flags], prog_name="streamlit")
    return 0


def _open(store: FarmStore) -> None:
    threading.Thread(target=prepare, args=[store.farm()], daemon=True).start()
    key, address = store.key(), server_util.get_url
    hosting.served_farm = store
    # Streamlit prints and opens these links, and only it knows which port turned out to be free.
    vars(server_util)["get_url"] = lambda host: f"{address(host).split('/?')[0]}/?key={key}"
    print(f"\n  Your farm is saved in {store.path}. The link below holds its key.", flush=True)
