"""`herdlens events`: the log."""

import argparse
from typing import TYPE_CHECKING

from ..csv_export import to_csv
from ..errors import InputError
from .file_content import Content, content_of
from .options import add_csv_out
from .output import write
from .reading import add_files, farm_from

if TYPE_CHECKING:
    from .options import Commands


def add_to(commands: "Commands") -> None:
    summary = "the log of cases, tests, treatments and sales, in order of date"
    parser = commands.add_parser("events", help=summary, description=summary)
    add_files(parser)
    add_csv_out(parser)
    parser.set_defaults(run=_events, writes=Content.EVENTS)


def _events(options: argparse.Namespace) -> None:
    farm, out = farm_from(options), options.out
    log = to_csv(farm.events, for_excel=False)
    replaces_log = out and out.is_file() and content_of(out) is Content.EVENTS
    # The user may have typed that file herself.
    if replaces_log and not _lines(out.read_bytes()) <= _lines(log):
        raise InputError(f"{out} holds events that would be lost. Write to another name.")
    write(log, out)


def _lines(log: bytes) -> set[bytes]:
    """Of its events. An earlier release wrote fewer columns."""
    return {line.rstrip(b",") for line in log.splitlines()[1:]}
