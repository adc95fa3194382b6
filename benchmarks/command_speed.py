"""Reading files and running the commands, beside bare pandas."""

import contextlib
import gzip
import sys
import tempfile
from functools import partial
from pathlib import Path

import pandas as pd

from core import Farm
from core.errors import InputError
from core.records.fields import TEST_COLUMNS
from core.records.reader import open_paths, read_records
from core.records.simulated import simulated_herd
from core.records.simulated_events import simulated_events
from core.report.month import months_of
from core.report.pdf import pdf_report
from core.report.workbook import excel_report
from tests.dashboard import COMMAND

from .harness import data_folder, seconds, show, whole_process

ROWS = 250_000


def repeated_herds(french: pd.DataFrame, rows: int) -> pd.DataFrame:
    copies = range(rows // len(french) + 1)
    return pd.concat([french.assign(herd_id=french["herd_id"] + f"-{n}") for n in copies]).head(
        rows
    )


def read(path: Path) -> None:
    read_records(open_paths([path]))


def refuse(path: Path) -> None:
    with contextlib.suppress(InputError):
        read(path)
        raise RuntimeError(f"{path} was accepted")


def commands(folder: Path, french: pd.DataFrame) -> None:
    files = {
        "French herds, repeated": repeated_herds(french, ROWS),
        "One simulated herd, nearly every cow current": simulated_herd(24_500, 12)[TEST_COLUMNS],
        "Ten times the French rows": repeated_herds(french, 10 * ROWS),
        "One herd of the French file": french[french["herd_id"] == french["herd_id"].iloc[0]],
    }
    rows = []
    for name, frame in files.items():
        frame.to_csv(path := folder / "records.csv", index=False)
        bare, _ = whole_process(
            [sys.executable, "-c", f"import pandas; pandas.read_csv({str(path)!r})"]
        )
        for command in ["forecast"] + ["backtest", "classify", "figures", "dry-off"] * (
            name == next(iter(files))
        ):
            took, peak = whole_process([COMMAND, command, path, "--max-rows", 3_000_000], 3)
            rows.append(
                {
                    "File": name,
                    "Rows": len(frame),
                    "Command": command,
                    "Seconds": f"{took:.2f}",
                    "Bare pandas": f"{bare:.2f}",
                    "Ratio": f"{took / bare:.1f}",
                    "Peak MB": peak,
                }
            )
    show("Whole processes", rows)


def reports(folder: Path, french: Path) -> None:
    herd = simulated_herd(4700, 12)
    large = {"tests.csv": herd[TEST_COLUMNS], "events.csv": simulated_events(herd)}
    for name, frame in large.items():
        frame.to_csv(folder / name, index=False)
    files = {
        "4,000 cows with events": [folder / name for name in large],
        "75 French herds": [french],
    }
    rows = []
    for name, paths in files.items():
        took, peak = whole_process([COMMAND, "report", *paths, "--out", folder / "report.pdf"], 3)
        rows.append({"PDF of": name, "Seconds": f"{took:.2f}", "Peak MB": peak})
    show("`herdlens report`, as a whole process", rows)


def in_process(folder: Path, french: Path) -> None:
    oversized = {
        "bytes.csv.gz": gzip.compress(b"0" * 400_000_000, 1),
        "rows.csv": b"1,2024-01-01,5\n" * 2_100_000,
        "columns.csv": (b"a," * 1100 + b"\n") * 1000,
    }
    for name, content in oversized.items():
        (folder / name).write_bytes(content)
    herd = simulated_herd(4700, 12)
    large = Farm(herd, events=simulated_events(herd))
    jobs = {
        "Read the 75-herd file": partial(read, french),
        "pandas.read_csv on it": partial(pd.read_csv, french),
        **{f"Refuse {name}": partial(refuse, folder / name) for name in oversized},
        "Forecast and PDF, 4,000 cows": lambda: pdf_report(months_of(large)),
        "Forecast and workbook, 4,000 cows": lambda: excel_report(months_of(large)),
    }
    show("In Python", [{"Job": name, "Seconds": seconds(job, 9)} for name, job in jobs.items()])


if __name__ == "__main__":
    french_file = data_folder() / "dhi" / "france-75-herds.csv.gz"
    with tempfile.TemporaryDirectory() as scratch:
        commands(Path(scratch), pd.read_csv(french_file))
        reports(Path(scratch), french_file)
        in_process(Path(scratch), french_file)
