"""Where a command's results and messages go, and what they may never replace."""

import argparse
import errno
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pandas as pd

from ..atomic import write_atomically
from ..csv_export import to_csv
from ..errors import InputError
from ..progress import Progress, silent
from .file_content import Content, content_of

OUTPUT_OPTIONS = ("out", "problems")
STANDARD_OUTPUT = 1


def tell(message: str) -> None:
    print(message, file=sys.stderr)


def terminal_progress() -> Progress:
    """A line that rewrites itself, where somebody is watching."""

    def show(done: float, doing: str) -> None:
        end = "\n" if done >= 1 else ""
        print(f"\r{doing}: {done:4.0%}\x1b[K", end=end, file=sys.stderr, flush=True)

    return show if sys.stderr.isatty() else silent


def write(content: bytes, out: Path | None) -> None:
    """To a file, whole or not at all. To standard output if `out` is None."""
    with _writing(out or "Standard output"):
        if out is None or is_same_file(out, STANDARD_OUTPUT):
            _write_standard_output(content)
        elif _is_stream(out):
            with out.open("ab") as stream:
                stream.write(content)
        else:
            write_atomically(out, content)


def write_csv(frame: pd.DataFrame, out: Path | None) -> None:
    write(to_csv(frame, for_excel=False), out)


def check_outputs(options: argparse.Namespace) -> None:
    """Refuse, before any work is done, an output that cannot be written or would destroy data.

    A command sets `writes` where its --out is more than a result, and may then replace a file of
    that kind. Every path among its other options is an input.
    """
    given = {name: path for name in OUTPUT_OPTIONS if (path := getattr(options, name, None))}
    # Standard output may have been sent to the file that an option names.
    taken: list[Path | int] = [] if "out" in given else [STANDARD_OUTPUT]
    for name, path in given.items():
        with _writing(path):
            if _is_stream(path) and not path.is_file():
                continue
            if any(is_same_file(path, other) for other in taken):
                raise InputError(f"{path} is given for two outputs. Give each a file of its own.")
            taken.append(path)
            if not _is_stream(path):
                _check_writable(path)
            if path.exists():
                writes = getattr(options, "writes", None) if name == "out" else None
                _check_replaceable(path, writes, _inputs(options))


def is_same_file(path: Path, other: Path | int) -> bool:
    """Whether by any link they are one file, or will be. `other` may be a file descriptor."""
    with suppress(OSError):
        return os.path.samestat(path.stat(), os.stat(other))  # noqa: PTH116
    if isinstance(other, int):
        return False
    # Windows and macOS take A.csv for a.csv.
    return os.path.realpath(path).casefold() == os.path.realpath(other).casefold()


def _check_writable(path: Path) -> None:
    target = Path(os.path.realpath(path))
    with suppress(FileNotFoundError):
        # A rename would go through although the file is read-only, so try to open it.
        os.close(os.open(target, os.O_WRONLY))
    if not target.parent.exists():
        raise OSError(errno.ENOENT, "its folder does not exist")
    tempfile.TemporaryFile(dir=target.parent).close()


def _check_replaceable(path: Path, writes: Content | None, inputs: list[Path]) -> None:
    content = content_of(path) if not _is_stream(path) else Content.NO_RECORDS
    if content is writes is Content.HISTORY:
        return  # The history command checks that the new one keeps all of it.
    # A result that an earlier run left in a folder of photos is not one of the photos.
    if content not in (Content.RESULT, Content.MODEL):
        inputs = [*inputs, *(inside for folder in inputs for inside in folder.rglob("*"))]
    if any(is_same_file(path, other) for other in inputs):
        raise InputError(f"{path} is one of the input files. Write to another name.")
    if content not in (Content.RESULT, Content.NO_RECORDS, writes):
        raise InputError(
            f"{path} {content.value}, so it is not replaced. "
            "Write to another name, or move that file away first."
        )


def _inputs(options: argparse.Namespace) -> list[Path]:
    values = [value for name, value in vars(options).items() if name not in OUTPUT_OPTIONS]
    items = [item for value in values for item in (value if isinstance(value, list) else [value])]
    # --model is text, because it may name a shipped model instead.
    model = [Path(options.model)] if getattr(options, "model", None) else []
    return [item for item in items if isinstance(item, Path)] + model


def _is_stream(path: Path) -> bool:
    """A pipe, a device, or a name such as /dev/stderr for something that is open already."""
    if not path.exists() or path.is_dir():
        return False
    return not path.is_file() or path.parent.resolve() in (Path("/dev"), Path("/dev/fd").resolve())


@contextmanager
def _writing(where: Path | str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        pass  # The reader, such as `head`, has had enough.
    except OSError as error:
        raise InputError(f"{where} cannot be written: {error.strerror}.") from error


def _write_standard_output(content: bytes) -> None:
    if sys.stdout is None:
        raise OSError(errno.EBADF, "it is closed")
    try:
        left = memoryview(content)
        while left:  # An unbuffered stream may take only a part.
            left = left[sys.stdout.buffer.write(left) :]
        sys.stdout.flush()
    except OSError:
        # Stop Python from trying again at exit, and complaining in its own words.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
