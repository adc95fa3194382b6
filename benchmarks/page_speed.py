"""The dashboard in Chromium, which shares the machine with the server: time, memory, visitors."""

import time
from collections.abc import Callable
from functools import partial

import psutil
from playwright.sync_api import Browser, Page

from core.csv_export import to_csv
from core.records.fields import TEST_COLUMNS
from core.records.simulated import simulated_herd
from tests.dashboard import chromium, sees, server, upload

from .breed_speed import phone_photo
from .harness import show

LARGE = to_csv(simulated_herd(4700, 12)[TEST_COLUMNS])
LAPTOP = {"width": 1366, "height": 768}


def until(page: Page, action: Callable[[], object], text: str) -> float:
    """Seconds from an action until a text is on the page and the script has finished."""
    start = time.perf_counter()
    action()
    done = """text => document.querySelector("[data-test-script-state=notRunning]")
        && document.querySelector("[data-testid=stMain]")?.textContent.includes(text)"""
    page.wait_for_function(done, arg=text, timeout=120_000)
    took = time.perf_counter() - start
    page.wait_for_timeout(1000)
    return took


def tab(page: Page, name: str) -> Callable[[], None]:
    return partial(page.get_by_role("tab", name=name).dispatch_event, "click")


def megabytes(process: psutil.Process) -> int:
    return round(process.memory_info().rss / 1e6)


def timings(browser: Browser) -> None:
    page, start = browser.new_page(viewport=LAPTOP), time.perf_counter()
    with server() as (address, _):
        took = {"Start the server": time.perf_counter() - start}
        took["First page, with the example forecast"] = until(
            page, partial(page.goto, address, wait_until="commit"), "Chance of red"
        )
        took["Upload 4,000 cows with 12 tests"] = until(
            page, partial(upload, page, {"a.csv": LARGE}), "rows used"
        )
        second = page.get_by_test_id("glide-cell-1-1").text_content()
        box = page.locator(".dvn-scroller").first.bounding_box()
        took["Pick a cow"] = until(
            page, partial(page.mouse.click, box["x"] + 18, box["y"] + 88), f"Cow {second} "
        )
        page.get_by_role("button", name="Traffic lights").click()
        page.wait_for_timeout(1000)
        took["Change the bands"] = until(
            page, page.get_by_text("Early warning").click, "Red is over 100,000"
        )
        page.get_by_text("Standard", exact=True).click()
        page.keyboard.press("Escape")
        sees(page, "Red is 200,000")
        page.wait_for_timeout(1000)
        for name, text in (
            ("Work list", "Resample:"),
            ("Tank", "withhold"),
            ("Trends", "kg of milk a day"),
            ("Dry-off", "late-lactation"),
            ("Accuracy", "dotted line"),
        ):
            took[f"Open {name}"] = until(page, tab(page, name), text)
        until(page, partial(page.goto, f"{address}/mastitis"), "Enter her SCC")
        for name, count, text in (
            ("Code a first cow", "60", "Code I:"),
            ("Code another", "300", "Code II:"),
        ):
            page.get_by_role("spinbutton").first.fill(count)
            took[name] = until(page, partial(page.keyboard.press, "Enter"), text)
    page.close()
    show("Time in the browser", [{"Step": step, "Seconds": f"{s:.2f}"} for step, s in took.items()])


def visitors(browser: Browser) -> None:
    with server() as (address, _):
        pages = [browser.new_page(viewport=LAPTOP) for _ in range(10)]
        herds = [simulated_herd(100 + 10 * n, seed=n) for n in range(len(pages))]
        for page in pages:
            page.goto(address)
            sees(page, "simulated example")
        for page, herd in zip(pages, herds, strict=True):
            upload(page, {"same-name.csv": to_csv(herd[TEST_COLUMNS])})
        for page, herd in zip(pages, herds, strict=True):
            sees(page, f"{len(herd):,} of {len(herd):,} rows used")
        print("\nTen visitors at once each saw their own herd.")
        trainer, other, *rest = pages
        for page in rest:
            page.close()
        alone = until(other, tab(other, "Work list"), "Resample:")
        until(other, tab(other, "Dry-off"), "late-lactation")
        until(trainer, partial(trainer.goto, f"{address}/mastitis"), "Enter her SCC")
        until(trainer, tab(trainer, "Models"), "Try a simulated")
        until(trainer, trainer.get_by_text("Try a simulated").click, "1,500 records")
        trainer.get_by_text("Train the six").click()
        trainer.get_by_text("Training model 3").wait_for()
        beside = until(other, tab(other, "Work list"), "Resample:")
        print(
            f"A click took {alone:.2f} s alone, and {beside:.2f} s during another visitor's "
            f"training."
        )
        trainer.close()
        other.close()


def memory(browser: Browser) -> None:
    with server() as (address, started):
        process, used = psutil.Process(started.pid), {}
        for visit in range(1, 51):
            with browser.new_page(viewport=LAPTOP) as page:
                page.goto(address)
                sees(page, "simulated example")
                upload(page, {"a.csv": LARGE})
                sees(page, "rows used")
            if visit == 1 or visit % 10 == 0:
                used[f"{visit} visits, each with 4,000 cows"] = megabytes(process)
        with browser.new_page(viewport=LAPTOP) as page:
            page.goto(address)
            until(page, tab(page, "Models"), "Train the six")
            until(page, page.get_by_text("Train the six").click, "missed least")
            used["Then training the six SCC models"] = megabytes(process)
            until(page, partial(page.goto, f"{address}/breed"), "breeds that it knows")
            for part in range(5):
                upload(page, {f"{n}.jpg": phone_photo(n) for n in range(10 * part, 10 * part + 10)})
                sees(page, f"{10 * part + 10} photos.")
            used["Then 50 photos of 12 megapixels"] = megabytes(process)
    show("Server memory", [{"After": after, "MB": size} for after, size in used.items()])


if __name__ == "__main__":
    with chromium() as chrome:
        timings(chrome)
        visitors(chrome)
        memory(chrome)
