"""Reading files and running the commands, beside bare pandas."""

import contextlib
import gzip
import sys
import tempfile
import zipfile
from functools import partial
from pathlib import Path

import pandas as pd

from core import Farm
from core.cores import row_blocks
from core.errors import InputError
from core.events.simulated import simulated_events
from core.records.fields import TEST_COLUMNS
from core.records.reader import open_paths, read_records
from core.records.simulated import simulated_herd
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
    repeated, large = repeated_herds(french, ROWS), simulated_herd(47_000, 12)
    events, out = folder / "events.csv", ["--out", folder / "out.pdf"]
    simulated_events(large).to_csv(events, index=False)
    of_french = ["forecast", "history", "classify", "backtest", "figures", "dry-off"]
    with_events = [["forecast"], ["figures"], ["dry-off"], ["events"], ["report", *out]]
    runs = {
        "French herds, repeated": (repeated, [[name] for name in of_french]),
        "One simulated herd": (simulated_herd(24_500, 12)[TEST_COLUMNS], [["forecast"]]),
        "One French herd": (french[french["herd_id"] == french["herd_id"][0]], [["forecast"]]),
        "Ten times the French rows": (repeated_herds(french, 10 * ROWS), [["forecast"]]),
        "40,000 cows with events": (
            large[TEST_COLUMNS],
            [
                [name, events, *rest]
                for name, *rest in [*with_events, ["report", "--out", folder / "out.xlsx"]]
            ],
        ),
    }
    rows, path = [], folder / "records.csv"
    for name, (frame, tried) in runs.items():
        frame.to_csv(path, index=False)
        reading = [sys.executable, "-c", f"import pandas; pandas.read_csv({str(path)!r})"]
        for command, *rest in tried:
            run = [COMMAND, command, path, *rest, "--max-rows", 3_000_000]
            (bare, _), (took, peak) = whole_process(reading), whole_process(run, 3)
            about = {"File": name, "Rows": len(frame), "Command": command, "Peak MB": peak}
            rows.append(about | {"Seconds": f"{took:.2f}", "Times pandas": f"{took / bare:.1f}"})
    show("Whole processes", rows)


def many_files(folder: Path, french: pd.DataFrame) -> None:
    rows = repeated_herds(french, ROWS).sort_values(["herd_id", "ctrl_date"], kind="stable")
    rows.to_csv(folder / "one.csv", index=False)
    with zipfile.ZipFile(folder / "500.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for part in row_blocks(ROWS, ROWS // 500):
            archive.writestr(f"{part.start}.csv", rows.iloc[part].to_csv(index=False))
    found = []
    for command in ("forecast", "history"):
        one, many = (
            whole_process([COMMAND, command, folder / f])[0] for f in ("one.csv", "500.zip")
        )
        found.append({"Command": command, "One file": one, "Zip": many, "Ratio": many / one})
    show("The same rows as a zip of 500 files, in seconds", found)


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
        many_files(Path(scratch), pd.read_csv(french_file))
        reports(Path(scratch), french_file)
        in_process(Path(scratch), french_file)
