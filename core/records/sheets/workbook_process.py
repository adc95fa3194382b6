"""Runs the workbook library in a process that is stopped if it outgrows its file.

The library reserves memory for every blank cell, and for every use of a shared text. So a file of
a few kilobytes can ask for gigabytes, in ways that differ between xlsx, xls and ods.
"""

import marshal
import os
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import IO, Any, cast

SECONDS_BETWEEN_LOOKS = 0.005


class TooMuchMemoryError(Exception):
    pass


class WorkbookProcess:
    """It ends when nothing refers to it any more."""

    def __init__(self) -> None:
        # Named from here, because this package is imported both as `core` and as `herdlens.core`.
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.workbook_cells"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        )
        weakref.finalize(self, _end, child)
        self._requests, self._answers = cast(IO[bytes], child.stdin), cast(IO[bytes], child.stdout)
        # On Windows, `child` is only the virtual environment's launcher.
        self._pid = self._answer()

    def ask(self, request: tuple[bytes | int, ...], most_bytes: int) -> Any:  # noqa: ANN401
        """The result of `read_cells`. The process may grow by `most_bytes` meanwhile."""
        import psutil

        process = psutil.Process(self._pid)
        ceiling = process.memory_info().rss + most_bytes
        marshal.dump(request, self._requests)
        self._requests.flush()
        with ThreadPoolExecutor(1) as listener:
            answer = listener.submit(self._answer)
            with suppress(psutil.NoSuchProcess):
                while not wait([answer], SECONDS_BETWEEN_LOOKS).done:
                    if process.memory_info().rss > ceiling:
                        process.kill()
        try:
            return answer.result()
        except EOFError as error:  # It was stopped here, or the system refused it the memory.
            raise TooMuchMemoryError from error

    def _answer(self) -> Any:  # noqa: ANN401
        return marshal.loads(marshal.load(self._answers))


def _end(child: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), child:
        child.kill()
