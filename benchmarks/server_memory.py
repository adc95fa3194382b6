"""The server's peak memory, as Linux counts it, while Chromium uses the pages."""

import os
import re
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, Page

from core.csv_export import to_csv
from core.records.fields import TEST_COLUMNS
from core.records.simulated import simulated_herd
from tests.dashboard import chromium, follow, sees, server, upload
from ui.server.hosting import DEMO

from .breed_speed import phone_photo
from .harness import ROOT, show
from .page_speed import EVENTS, LAPTOP, LARGE, pill, tab, until


def peak_megabytes(pid: int) -> int:
    status = Path(f"/proc/{pid}/status").read_text()
    return round(int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6)


def use_record_pages(page: Page, address: str, files: dict[str, bytes]) -> None:
    page.goto(address)
    sees(page, "simulated example")
    upload(page, files)
    sees(page, "rows used")
    until(page, tab(page, "What to do?"), "Resample:")
    follow(page, "Mastitis code")
    sees(page, "Enter her SCC")
    until(page, page.get_by_text("Clots, flakes").click, "Code III")
    follow(page, "Buffalo breed")
    sees(page, "breeds that it knows")


def add_photos(page: Page, folder: Path, numbers: range, total: int) -> None:
    paths = [folder / f"{total}-{number}.jpg" for number in numbers]
    for number, path in zip(numbers, paths, strict=True):
        path.write_bytes(phone_photo(number))
    page.locator("input[type=file]").first.set_input_files(paths)
    page.get_by_text(f"{total} photos.").wait_for(timeout=300_000)


def one_farm(browser: Browser) -> None:
    """With an empty cache, so that the photo model is downloaded too."""
    with (
        tempfile.TemporaryDirectory() as folder,
        browser.new_page(viewport=LAPTOP) as page,
        server(env=os.environ | {"HF_HUB_CACHE": folder}) as (address, process),
    ):
        peak, photos = (
            partial(peak_megabytes, process.pid),
            partial(add_photos, page, Path(folder)),
        )
        use_record_pages(page, address, {"a.csv": LARGE, "events.csv": EVENTS})
        peaks = {"Both record pages, with 4,000 cows": peak()}
        photos(range(50), 50)
        peaks[f"The download, and 50 photos of {len(phone_photo()) / 1e6:.1f} MB at once"] = peak()
        photos(range(50), 100)
        peaks["50 more at once"] = peak()
        follow(page, "SCC forecast")
        until(page, tab(page, "Records and models"), "Events (CSV)")
        until(page, pill(page, "Models"), "Train the six")
        until(page, page.get_by_text("Train the six").click, "missed least")
        peaks["Training the six SCC models"] = peak()
    show("One farm", [{"After": after, "Peak MB": size} for after, size in peaks.items()])


def ordinary_demo(browser: Browser) -> None:
    demo(browser, "herds of 300 cows with 24 tests", [(350, 24)])


def crowded_demo(browser: Browser) -> None:
    demo(browser, "the largest uploads allowed", [(9_500, 12), (30_000, 1), (1_500, 75)])


def demo(browser: Browser, title: str, shapes: list[tuple[int, int]]) -> None:
    """Started as Community Cloud does. Each step is taken by ten visitors at once."""
    command = (sys.executable, "-m", "streamlit", "run", ROOT / "app.py")
    with (
        tempfile.TemporaryDirectory() as folder,
        server(command, env=os.environ | {"HERDLENS_DEMO": "1"}) as (address, process),
    ):
        pages, rows = [browser.new_page(viewport=LAPTOP) for _ in range(10)], []
        paths = [Path(folder) / f"{number}.jpg" for number in range(DEMO.photos)]
        for number, path in enumerate(paths):
            path.write_bytes(phone_photo(number))
        for after, (act, text) in demo_steps(address, shapes, paths).items():
            for number, page in enumerate(pages):
                act(page, number)
            for page in pages:
                page.get_by_text(re.compile(f"{text}|has no room")).first.wait_for(timeout=120_000)
                sees(page, re.compile(f"{text}|has no room"))
            refused = sum(page.get_by_text("has no room").count() > 0 for page in pages)
            rows.append(
                {"After": after, "Peak MB": peak_megabytes(process.pid), "Refused": refused}
            )
        for page in pages:
            page.close()
    show(f"A demo, with {title}", rows)


def demo_steps(
    address: str, shapes: list[tuple[int, int]], photos: list[Path]
) -> dict[str, tuple[Callable[..., object], str]]:
    """What visitor n does, and what she then sees."""
    herds = [simulated_herd(*shapes[n % len(shapes)], seed=n)[TEST_COLUMNS] for n in range(10)]
    files = [{"a.csv": to_csv(herd.tail(DEMO.limits.rows))} for herd in herds]

    def opening(name: str) -> Callable[[Page, int], None]:
        return lambda page, _: tab(page, name)() if page.get_by_role("tab").count() else None

    def print_report(page: Page, _: int) -> None:
        if page.get_by_role("tab").count():
            page.locator(".st-key-report button").first.click()
            page.get_by_role("button", name="Report (PDF)").click()

    def send_photos(page: Page, _: int) -> None:
        page.goto(f"{address}/breed")
        sees(page, "breeds that it knows")
        page.locator("input[type=file]").first.set_input_files(photos)

    return {
        "The first page": (lambda page, _: page.goto(address), "simulated example"),
        "The upload": (lambda page, n: upload(page, files[n]), "rows used"),
        "The work list": (opening("What to do?"), "Paddle-test"),
        "The dry-off list": (opening("Dry off or cull?"), "Cull review"),
        "The PDF": (print_report, "Cull review"),
        "Ten photos each": (send_photos, r"10 photos\."),
    }


if __name__ == "__main__":
    with chromium() as chrome:
        for part in (one_farm, ordinary_demo, crowded_demo):
            if part.__name__ in sys.argv or not sys.argv[1:]:
                part(chrome)
