"""Where a command's results and messages go."""

import sys
from pathlib import Path

import pandas as pd

from ..csv_export import to_csv
from ..errors import InputError
from ..progress import Progress, silent


def tell(message: str) -> None:
    print(message, file=sys.stderr)


def terminal_progress() -> Progress:
    """A line that rewrites itself, where somebody is watching."""

    def show(done: float, doing: str) -> None:
        print(f"\r{doing}: {done:4.0%}\x1b[K", end="\n" * (done >= 1), file=sys.stderr, flush=True)

    return show if sys.stderr.isatty() else silent


def write(content: bytes, out: Path | None) -> None:
    if out is None:
        sys.stdout.buffer.write(content)
        sys.stdout.flush()
        return
    try:
        out.write_bytes(content)
    except OSError as error:
        raise InputError(f"{out} cannot be written: {error.strerror}.") from error


def write_csv(frame: pd.DataFrame, out: Path | None) -> None:
    write(to_csv(frame, for_excel=False), out)
