"""The links at which this server can be reached."""

import socket

import streamlit as st

ANY_ADDRESS = (None, "0.0.0.0", "::")
THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")
# Reserved for documentation. Choosing the route to it sends nothing.
OUTSIDE = ("192.0.2.1", 9)


def link_to(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    place = f"[{host}]" if ":" in host else host
    return with_base_path(f"{scheme}://{place}:{st.get_option('server.port')}")


def with_base_path(origin: str) -> str:
    return f"{origin}/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def host_for_this_computer() -> str:
    listening, named = st.get_option("server.address"), st.get_option("browser.serverAddress")
    return str(named if named != "localhost" or listening in ANY_ADDRESS else listening)


def host_for_other_devices() -> str | None:
    """None if they cannot reach this server."""
    host: str = st.get_option("server.address")
    if host in ANY_ADDRESS:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            host = "localhost" if probe.connect_ex(OUTSIDE) else probe.getsockname()[0]
    return None if host in THIS_COMPUTER else host
