"""Where a command's results and messages go, and what they may never replace."""

import argparse
import errno
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from pathlib import Path

import numpy as np
import pandas as pd

from ..atomic import write_atomically
from ..csv_export import to_csv
from ..errors import InputError
from ..progress import Progress, silent
from ..records.choices import DateOrder
from ..records.layout.table import Table, find_table
from ..records.limits import Allowance, Limits
from ..records.sheets.containers import File, sheets_in
from ..records.text.cells import Sheet
from ..records.text.dates import read_dates

OUTPUT_OPTIONS = ("out", "problems")
STANDARD_OUTPUT = 1
OPENING_BYTES = 4096
# How the CSV of forecast or backtest, classify, breed and --problems begins.
RESULT_HEADERS = (
    b"herd,cow,test_date,scc,forecast,low,high,p_high,",
    b"cow,code,p_I,p_II,p_III,",
    b"file,verdict,breed,",
    b"File,Line,Outcome,Reason",
)
REPORT_SHEETS = ("[Summary]", "[Work list]", "[Cows]")
_REPORT_PDF = re.compile(rb"%PDF.*/Producer \(ReportLab.*/Title \(Udder health report\)", re.S)


class Content(Enum):
    """What a file holds, in the words of a refusal to replace it."""

    RESULT = "is a result of Herdlens"
    MODEL = "is a trained model"
    HISTORY = "is a history file"
    RECORDS = "holds records that Herdlens did not write"
    DATABASE = "is a database, such as a farm file"
    UNKNOWN = "was not written by Herdlens, and may hold records"
    NO_RECORDS = "holds no records"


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


def content_of(path: Path) -> Content:
    with path.open("rb") as file:
        opening = file.read(OPENING_BYTES)
    if opening.startswith(b"SQLite format 3\0"):
        return Content.DATABASE
    if opening.removeprefix(b"\xef\xbb\xbf").startswith(RESULT_HEADERS):
        return Content.RESULT
    if opening.startswith(b'{"herdlens_model"'):
        return Content.MODEL
    allowance = Allowance(Limits())
    whole = File.at(path, allowance.bytes_left + 1)
    if b"herdlens-scc-gru/" in whole.data[-OPENING_BYTES:]:
        return Content.MODEL
    if _REPORT_PDF.match(whole.data):
        return Content.RESULT
    try:
        return _content_of_sheets(list(sheets_in(whole, allowance)))
    except InputError:
        return Content.UNKNOWN


def _content_of_sheets(sheets: list[Sheet]) -> Content:
    if all(any(sheet.name.endswith(title) for sheet in sheets) for title in REPORT_SHEETS):
        return Content.RESULT
    tables = [table for sheet in sheets if (table := find_table(sheet, {}))]
    if any("history_version" in table.fields for table in tables):
        # One in a workbook or a zip is somebody's own arrangement, which a CSV would not keep.
        is_plain = len(sheets) == 1 and sheets[0].encoding
        return Content.HISTORY if is_plain else Content.RECORDS
    if any(map(_has_records, tables)):
        return Content.RECORDS
    return Content.UNKNOWN if any(sheet.hidden for sheet in sheets) else Content.NO_RECORDS


def _has_records(table: Table) -> bool:
    """Under headers that mean nothing to us, dates or a block of figures give records away."""
    columns = list(table.columns.values())
    dated = any(np.isfinite(read_dates(c, order)).any() for c in columns for order in DateOrder)
    figures = sum(any(text[:1].isdecimal() for text in column.texts) for column in columns)
    by_looks = (dated and len(columns) > 1) or (figures > 0 and len(table.lines) > 2)
    return len(table.lines) > 0 and (bool(table.fields) or by_looks)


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
