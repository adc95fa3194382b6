"""The dashboard in Chromium, which shares the machine with the server: time and visitors."""

import sys
import time
from collections.abc import Callable
from functools import partial

from playwright.sync_api import Browser, Page

from core.csv_export import to_csv
from core.events.simulated import simulated_events
from core.records.fields import TEST_COLUMNS
from core.records.simulated import simulated_herd
from tests.dashboard import chromium, sees, server, upload

from .harness import show

HERD = simulated_herd(4700, 12)
LARGE, EVENTS = to_csv(HERD[TEST_COLUMNS]), to_csv(simulated_events(HERD))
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


def pill(page: Page, name: str) -> Callable[[], None]:
    return partial(page.get_by_role("radio", name=name).dispatch_event, "click")


def clicks(page: Page) -> dict[str, float]:
    """Each view's first opening, with the large herd."""
    second = page.get_by_test_id("glide-cell-0-1").text_content()
    box = page.locator(".dvn-scroller").first.bounding_box()
    pick = partial(page.mouse.click, box["x"] + 25, box["y"] + 88)
    took = {"Pick a cow": until(page, pick, f"Cow {second} ")}
    until(page, page.get_by_role("button", name="Settings").click, "Red is")
    until(page, pill(page, "Traffic lights"), "Red is")
    until(page, page.get_by_text("Early warning").click, "Red is")
    bands = partial(page.get_by_role("button", name="Save", exact=True).dispatch_event, "click")
    took["Change the bands"] = until(page, bands, "Red is over 100,000")
    until(page, page.get_by_role("button", name="Settings").click, "Red is")
    until(page, pill(page, "Traffic lights"), "Red is")
    until(
        page, page.get_by_role("button", name="Back to the defaults").last.click, "Red is 200,000"
    )
    until(page, page.get_by_role("dialog").get_by_label("Close").first.click, "Red is")
    for name, opening, text in (
        ("What to do?", tab, "Resample:"),
        ("Last month", pill, "The list of"),
        ("On target?", tab, "Every figure at"),
        ("Tank OK?", tab, "until the next test"),
        ("Dry off or cull?", tab, "never an order"),
        ("Records and models", tab, "Events (CSV)"),
        ("Accuracy", pill, "dotted line"),
    ):
        took[f"Open {name}"] = until(page, opening(page, name), text)
    return took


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
        until(page, partial(upload, page, {"events.csv": EVENTS}), "new events")
        took |= clicks(page)
        until(page, partial(page.goto, f"{address}/mastitis"), "Enter her SCC")
        for name, count, text in (
            ("Code a first cow", "60", "Code I:"),
            ("Code another", "300", "Code II:"),
        ):
            page.get_by_label("SCC (thousand cells").fill(count)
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
        alone = until(other, tab(other, "What to do?"), "Resample:")
        until(other, tab(other, "Dry off or cull?"), "Cull review")
        until(trainer, partial(trainer.goto, f"{address}/mastitis"), "Enter her SCC")
        until(trainer, tab(trainer, "Models"), "Try a simulated")
        until(trainer, trainer.get_by_text("Try a simulated").click, "1,500 records")
        trainer.get_by_text("Train the six").click()
        trainer.get_by_text("Training model 3").wait_for()
        beside = until(other, tab(other, "What to do?"), "Resample:")
        print(
            f"A click took {alone:.2f} s alone, and {beside:.2f} s during another visitor's "
            f"training."
        )
        trainer.close()
        other.close()


if __name__ == "__main__":
    with chromium() as chrome:
        for part in (timings, visitors):
            if part.__name__ in sys.argv or not sys.argv[1:]:
                part(chrome)
