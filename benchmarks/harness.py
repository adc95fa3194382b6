"""What every benchmark needs: the data folder, a stopwatch, a cache and a way to print."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import pandas as pd

from core.records.reader import open_paths, read_records

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / "build" / "benchmarks"
OTHER_SOURCES = {
    "One herd, 2021": "one-herd-2021.csv",
    "New Zealand": "new-zealand-pasture.csv",
    "Vermont, four herds": "vermont-4-herds.csv",
    "Vermont, one herd": "vermont-1-herd.csv",
    "Textbook, 20 herds": "textbook-20-herds.csv.gz",
    "Denmark, pooled": "denmark-daily.csv.gz",
}


def data_folder() -> Path:
    """The first argument that is a folder, or else HERDLENS_DATA."""
    for place in (*sys.argv[1:], os.environ.get("HERDLENS_DATA")):
        if place and Path(place).is_dir():
            return Path(place)
    sys.exit("Name the data folder as an argument, or in HERDLENS_DATA.")


def dhi_table(name: str = "france-75-herds.csv.gz") -> pd.DataFrame:
    return read_records(open_paths([data_folder() / "dhi" / name])).table


def cached(name: str, make: Callable[[], bytes]) -> bytes:
    """Keep a slow result in build/. Delete that folder after changing how it is made."""
    path = CACHE / name
    if not path.exists():
        content = make()
        CACHE.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return path.read_bytes()


def seconds(job: Callable[[], object], repeats: int = 5) -> float:
    """The median time of a job."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def whole_process(command: Sequence[object], repeats: int = 5) -> tuple[float, int]:
    """Median seconds and peak MB. Through a launcher, as a child starts with its parent's peak."""
    launcher = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
    arguments = [sys.executable, "-c", launcher, *map(str, command)]
    # An installed package has its bytecode.
    compiled = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    runs = [subprocess.check_output(arguments, env=compiled).split() for _ in range(repeats)]
    kibibytes = max(int(peak) for _, peak in runs)
    return statistics.median(float(took) for took, _ in runs), round(kibibytes * 1024 / 1e6)


def show(title: str, rows: Sequence[Mapping[str, object]]) -> None:
    """Print a Markdown table."""
    headers = list(dict.fromkeys(header for row in rows for header in row))
    lines = [
        headers,
        ["---"] * len(headers),
        *([_cell(row.get(h, "")) for h in headers] for row in rows),
    ]
    print(f"\n{title}\n", *(f"| {' | '.join(line)} |" for line in lines), sep="\n", flush=True)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return f"{value:,}" if isinstance(value, int) else str(value)
