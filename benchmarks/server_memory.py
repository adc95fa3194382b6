"""The server's peak memory, as Linux counts it, while Chromium uses the pages."""

import os
import re
import sys
import tempfile
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, Page

from tests.dashboard import chromium, follow, sees, server, upload

from .breed_speed import phone_photo
from .harness import show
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


if __name__ == "__main__":
    with chromium() as chrome:
        for part in (one_farm,):
            if part.__name__ in sys.argv or not sys.argv[1:]:
                part(chrome)
