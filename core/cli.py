"""The `herdlens` command."""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence

from .assets import ASSETS
from .commands import breed, forecast, mastitis, report, train_scc
from .commands.reading import hint_for
from .errors import InputError

BAD_INPUT = 2


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
        return _dashboard(arguments)
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except InputError as error:
        print(f"herdlens: {error}{hint_for(error)}", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Stop Python flushing to it again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="herdlens",
        description="With no command, starts the dashboard and passes Streamlit's flags on. "
        "SCC is in thousands of cells/mL.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    forecast.add_to(commands)
    report.add_to(commands)
    train = commands.add_parser("train", help="train a model on your own records or photos")
    models = train.add_subparsers(required=True, metavar="MODEL")
    train_scc.add_to(models)
    mastitis.add_to(commands, models)
    breed.add_to(commands, models)
    return parser


def _dashboard(flags: list[str]) -> int:
    # A process of its own, because the pages import this package as plain `core`.
    command = [
        sys.executable,
        "-P",
        "-m",
        "streamlit",
        "run",
        str(ASSETS.parent / "app.py"),
        *flags,
    ]
    # Every click runs in a new thread, and these allocators would each keep memory per thread.
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if os.name == "posix":
        os.execv(sys.executable, command)  # So that stopping `herdlens` stops the server.
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 0
