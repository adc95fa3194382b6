import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from ui.server.key_cookie import KeyCookie


@pytest.mark.parametrize(
    ("host", "origin", "is_sent"),
    [
        (b"localhost:8501", b"http://localhost:8501", True),
        (b"localhost:8501", b"http://localhost:9000", False),
        (b"farm.example", b"https://farm.example", True),
    ],
)
def test_another_programs_page_on_this_computer_cannot_use_the_cookie(host, origin, is_sent):
    seen = []

    async def app(scope, receive, send):
        seen.extend(name for name, _ in scope["headers"])

    headers = [(b"host", host), (b"origin", origin), (b"cookie", b"a=b")]
    call = KeyCookie(app)({"type": "websocket", "headers": headers}, None, None)
    # A browser test may have left this thread with an event loop.
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, call).result()
    assert (b"cookie" in seen) == is_sent
