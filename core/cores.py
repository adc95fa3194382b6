"""Shares array work among the processor's cores. NumPy and ONNX Runtime release the GIL."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Piece = TypeVar("Piece")
Result = TypeVar("Result")
MOST_THREADS = 4


def on_all_cores(work: Callable[[Piece], Result], pieces: Sequence[Piece]) -> list[Result]:
    """The results, in the order of `pieces`."""
    if len(pieces) < 2:
        return list(map(work, pieces))
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS)) as cores:
        return list(cores.map(work, pieces))


def row_blocks(rows: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, rows, size)]
