"""A saved farm of 4,000 cows and 5 years, through the page, the command and Python."""

import shutil
import statistics
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, Page

from core import read_farm
from core.csv_export import to_csv
from core.events.simulated import simulated_events
from core.farm.store import FarmStore
from core.records.fields import TEST_COLUMNS
from core.records.sheets.containers import File
from core.records.simulated import simulated_herd
from tests.dashboard import COMMAND, chromium, farm_server, upload

from .harness import seconds, show
from .page_speed import LAPTOP, tab, until

SIZES = {"4,000 cows, 5 years": (4700, 61), "120 cows, 2 years": (140, 25)}


def prepare(folder: Path, cows: int, tests: int) -> None:
    """A farm that was built a month at a time, the same rows as CSV, and its next month."""
    herd = simulated_herd(cows, tests)
    events = simulated_events(herd[herd["herd_test"] < tests - 1])
    herd = herd.rename(columns={"milk": "milk (kg)"})
    columns = ["milk (kg)" if name == "milk" else name for name in TEST_COLUMNS]
    *months, latest = (to_csv(rows[columns]) for _, rows in herd.groupby("herd_test"))
    store = FarmStore.at(folder / "farm")
    for month in months:
        store.add([File("month.csv", month)])
    (folder / "events.csv").write_bytes(to_csv(events))
    store.add([File.at(folder / "events.csv")])
    (folder / "all.csv").write_bytes(to_csv(herd.loc[herd["herd_test"] < tests - 1, columns]))
    (folder / "next.csv").write_bytes(latest)


def copy_of_farm(folder: Path) -> Path:
    return shutil.copy(folder / "farm", folder / "copy")


def in_the_browser(browser: Browser, folder: Path) -> dict[str, float]:
    """The median of three new servers."""
    runs = []
    for _ in range(3):
        start = time.perf_counter()
        with (
            farm_server(copy_of_farm(folder)) as (link, _),
            browser.new_page(viewport=LAPTOP) as page,
        ):
            took = {"Start the server and a browser tab": time.perf_counter() - start}
            month = {"next.csv": (folder / "next.csv").read_bytes()}
            steps = {
                "Page: first screen, on a new server": (
                    partial(page.goto, link, wait_until="commit"),
                    "Chance of red",
                ),
                "Page: reload": (partial(page.reload, wait_until="commit"), "Chance of red"),
                "Page: add a month, to its forecast": (
                    partial(upload, page, month),
                    "Test of 8 Dec 2026",
                ),
            }
            took |= {name: until(page, *step) for name, step in steps.items()}
            runs.append(took | recording(page))
    return {name: statistics.median(run[name] for run in runs) for name in runs[0]}


def recording(page: Page) -> dict[str, float]:
    """From the tap on a result until the page shows what follows from it."""
    until(page, page.locator(".st-key-card_record button").click, "Chance of red")
    page.get_by_role("radio", name="Culture").click()
    page.wait_for_timeout(1000)
    aureus = partial(page.get_by_role("button", name="Staph. aureus").last.dispatch_event, "click")
    today = f"{time.localtime().tm_mday} {time.strftime('%b %Y')}"
    took = {"Page: record an event from her card": until(page, aureus, f"{today} Culture")}
    until(page, tab(page, "What to do?"), "Paddle-test:")
    box = page.get_by_test_id("stDataFrame").first.bounding_box()
    page.mouse.move(box["x"] + 95, box["y"] + 52)
    page.mouse.click(box["x"] + 95, box["y"] + 52)
    page.get_by_role("radio", name="Treatment").click()
    page.wait_for_timeout(1000)
    save = partial(page.get_by_role("button", name="Save", exact=True).dispatch_event, "click")
    return took | {"Page: record an event from the work list": until(page, save, "no date given")}


def without_a_browser(folder: Path) -> dict[str, float]:
    def run(*arguments: object) -> None:
        subprocess.run([COMMAND, *map(str, arguments)], check=True, capture_output=True)

    def time_of(command: str, *names: str) -> float:
        return seconds(partial(run, command, *(folder / name for name in names)), 1)

    # In turns, so that a busy moment of the machine falls on both.
    commands = [("forecast", "farm"), ("keep-out", "farm"), ("forecast", "all.csv", "events.csv")]
    turns = [[time_of(*command) for command in commands] for _ in range(9)]
    from_farm, keep_out, from_csv = map(statistics.median, zip(*turns, strict=True))
    month = [File.at(folder / "next.csv")]
    return {
        "`herdlens add`, one month": seconds(
            lambda: run("add", folder / "next.csv", "--farm", copy_of_farm(folder))
        ),
        "`herdlens forecast` on the farm file": from_farm,
        "`herdlens keep-out` on the farm file": keep_out,
        "`herdlens forecast` on the same rows as CSV": from_csv,
        "Python: `read_farm` on the farm file": seconds(partial(read_farm, folder / "farm")),
        "Python: `read_farm` on the CSV": seconds(
            partial(read_farm, folder / "all.csv", folder / "events.csv")
        ),
        "Python: add a month": seconds(lambda: FarmStore.at(copy_of_farm(folder)).add(month)),
        "Python: undo the first upload": seconds(
            lambda: FarmStore.at(copy_of_farm(folder)).undo(1)
        ),
        "Python: make a backup": seconds(FarmStore.at(folder / "farm").backup),
        "Events, thousands": len(read_farm(folder / "farm").events) / 1000,
        "Farm file, MB": (folder / "farm").stat().st_size / 1e6,
    }


def main() -> None:
    found = {}
    for name, size in SIZES.items():
        with tempfile.TemporaryDirectory() as place:
            prepare(folder := Path(place), *size)
            with chromium() as browser:
                found[name] = in_the_browser(browser, folder)
            found[name] |= without_a_browser(folder)
    steps = next(iter(found.values()))
    rows = [{"Step": step} | {name: f"{found[name][step]:.2f}" for name in found} for step in steps]
    show("Seconds", rows)


if __name__ == "__main__":
    main()
