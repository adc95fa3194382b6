"""Turns a link's `?key=` into a cookie, so that no address, tab or script holds the key."""

import hashlib
import os
from urllib.parse import urlsplit

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from core.farm.store import FarmStore

from . import hosting

WRONG = "wrong"
"""In place of a key that does not open the farm, so that the page can say so."""
# Browsers keep no cookie for longer.
SECONDS_KEPT = 400 * 24 * 60 * 60


def cookie_name(store: FarmStore) -> str:
    """All ports of a computer share their cookies, so each farm has its own."""
    return f"herdlens_{hashlib.sha256(os.fsencode(store.path or '')).hexdigest()[:8]}"


class KeyCookie:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app, store = self._app, hosting.served_farm
        if store and scope["type"] == "http" and "key" in Request(scope).query_params:
            app = await run_in_threadpool(_take_key, Request(scope), store)
        elif scope["type"] == "websocket" and _is_from_another_port(Headers(scope=scope)):
            scope = {**scope, "headers": [h for h in scope["headers"] if h[0] != b"cookie"]}
        await app(scope, receive, send)


def _take_key(request: Request, store: FarmStore) -> RedirectResponse:
    """An old link does not take the place of a key that works."""
    name, url = cookie_name(store), request.url.remove_query_params("key")
    offered = (request.query_params["key"], request.cookies.get(name, ""))
    # One slash, or the address would be another site's.
    path = "/" + url.path.lstrip("/\\")
    response = RedirectResponse(f"{path}?{url.query}".removesuffix("?"), status_code=303)
    response.headers["Cache-Control"] = "no-store"
    response.set_cookie(
        name,
        next(filter(store.is_opened_by, offered), WRONG),
        max_age=SECONDS_KEPT,
        path=f"/{st.get_option('server.baseUrlPath').strip('/')}",
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="lax",
    )
    return response


def _is_from_another_port(headers: Headers) -> bool:
    """A browser sends the cookie for another program's page on this computer too."""
    origin, host = urlsplit(headers.get("origin", "")), urlsplit(f"//{headers.get('host', '')}")
    return origin.hostname == host.hostname and ":" in host.netloc and origin.netloc != host.netloc
