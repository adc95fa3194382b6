"""Does a thing once for a whole upload, such as parsing the headers and dates that files share.

The memory ends with the upload, so that no farm's cells stay in the server's process.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, cast

Parser = TypeVar("Parser", bound=Callable[..., Any])
_PARSED = ContextVar[defaultdict[object, dict[Hashable, Any]] | None]("parsed", default=None)


@contextmanager
def one_upload() -> Iterator[None]:
    token = _PARSED.set(defaultdict(dict))
    try:
        yield
    finally:
        _PARSED.reset(token)


def once_per_upload(parse: Parser) -> Parser:
    @wraps(parse)
    def remembering(*arguments: Hashable) -> object:
        if (parsed := _PARSED.get()) is None:
            return parse(*arguments)
        known = parsed[parse]
        if arguments not in known:
            known[arguments] = parse(*arguments)
        return known[arguments]

    return cast(Parser, remembering)
