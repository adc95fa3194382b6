"""The `herdlens` command. It imports next to nothing until it is ready for Ctrl-C."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from . import __version__
from .assets import ASSETS
from .atomic import discard_drafts
from .errors import InputError
from .platforms import refusal_here

if TYPE_CHECKING:
    import argparse

BAD_INPUT = 2
INTERRUPTED = 130
OWN_FLAGS = ("--help", "--version")
# A process of its own, because the pages import this package as plain `core`.
SERVER = f"""
import os, signal, sys
signal.signal(signal.SIGINT, lambda *_: os._exit({INTERRUPTED}))
sys.path.insert(0, sys.argv.pop(1))
from ui.server.start import serve
sys.exit(serve(sys.argv[1:]))
"""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. Without `arguments`, it owns the process."""
    if arguments is None:
        signal.signal(signal.SIGINT, _stop)
        # Few objects here form cycles. Looking for them often, and again at exit, costs 0.15 s.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        arguments = sys.argv[1:]
    if reason := refusal_here():
        print(reason, file=sys.stderr)
        return BAD_INPUT
    try:
        if not arguments or (arguments[0].startswith("--") and arguments[0] not in OWN_FLAGS):
            return _dashboard(arguments)
        return _command(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED


def _stop(*_: object) -> None:
    """End at once. Libraries turn a KeyboardInterrupt into other errors, or print and ignore it."""
    discard_drafts()
    os._exit(INTERRUPTED)


def _command(arguments: Sequence[str]) -> int:
    from .commands.output import check_outputs, tell
    from .commands.reading import hint_for

    options = _parser().parse_args(arguments)
    try:
        check_outputs(options)
        options.run(options)
    except InputError as error:
        tell(f"herdlens: {error}{hint_for(error)}")
        return BAD_INPUT
    except BrokenPipeError:
        # Whoever read the messages has had enough. Stop Python flushing to them again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    return 0


def _parser() -> "argparse.ArgumentParser":
    import argparse

    from .commands import (
        add,
        breed,
        decisions,
        events,
        forecast,
        keep_out,
        mastitis,
        report,
        train_scc,
    )

    parser = argparse.ArgumentParser(
        prog="herdlens",
        description="With no command, starts the dashboard on your farm, or on --farm FILE, and "
        "passes Streamlit's flags on. SCC is in thousands of cells/mL.",
    )
    parser.add_argument("--version", action="version", version=f"herdlens {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    add.add_to(commands)
    forecast.add_to(commands)
    decisions.add_to(commands)
    events.add_to(commands)
    keep_out.add_to(commands)
    report.add_to(commands)
    train = commands.add_parser("train", help="train a model on your own records or photos")
    models = train.add_subparsers(required=True, metavar="MODEL")
    train_scc.add_to(models)
    mastitis.add_to(commands, models)
    breed.add_to(commands, models)
    return parser


def _dashboard(flags: Sequence[str]) -> int:
    import subprocess

    command = [sys.executable, "-P", "-c", SERVER, str(ASSETS.parent), *flags]
    # Every click runs in a new thread, and these allocators would each keep memory per thread.
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if os.name == "posix":
        os.execv(sys.executable, command)  # So that stopping `herdlens` stops the server.
    return subprocess.call(command)
