"""A real server and a real browser, for the browser tests and the benchmarks."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

COMMAND = Path(sys.executable).with_name("herdlens")
CHROMIUM = os.environ.get("HERDLENS_CHROMIUM") or shutil.which("chromium")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
FAKE_CAMERA = "--use-fake-device-for-media-stream"
expect.set_options(timeout=30_000)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def server(command=(COMMAND,), port=None, **options):
    """Yields its address and its process. Unless the command names a farm, it has a new one."""
    port, folder = port or free_port(), tempfile.TemporaryDirectory()
    flags = ["--server.port", str(port), "--server.headless", "true"]
    environment = options.pop("env", os.environ) | {"HERDLENS_FARM": f"{folder.name}/farm"}
    options = {"stdout": subprocess.DEVNULL, "env": environment} | options
    process = subprocess.Popen([*command, *flags], **options)
    try:
        for _ in range(1200):
            with socket.socket() as probe:
                if process.poll() is not None or probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.05)
        yield f"http://localhost:{port}", process
    finally:
        process.kill()
        process.wait()
        folder.cleanup()


@contextmanager
def farm_server(farm, *flags, port=None):
    """Yields the link that the command prints, and its process."""
    command = (COMMAND, "--farm", farm, *flags)
    with server(command, port, stdout=subprocess.PIPE, text=True) as (_, process):
        yield next(line.split()[-1] for line in process.stdout if "URL: " in line), process


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, FAKE_CAMERA])


def sees(page, text):
    """Wait for the text and for the page to finish, and fail on any traceback."""
    expect(page.get_by_text(text).first).to_be_visible()
    expect(page.locator("[data-test-script-state=notRunning]")).to_be_attached()
    expect(page.get_by_test_id("stException")).to_have_count(0, timeout=1)


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"(^| ){re.escape(name)}$")).last


def pick(page, tag):
    page.get_by_role("combobox", name="Cow").fill(tag)
    page.keyboard.press("Enter")


def record(page, kind):
    """Open the form of the cow whose card is beside the list."""
    page.locator(".st-key-card_record button").click()
    page.get_by_role("dialog").get_by_role("radio", name=kind).click()
    expect(page.get_by_role("dialog").get_by_role("radio", name=kind)).to_be_checked()
    expect(page.locator(".herdlens-switching")).to_have_count(0)


def paste_into_table(page, text, then_sees):
    """From its first cell. It is a canvas, which gives no sign of when it is ready for keys."""
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    for _ in range(20):
        page.locator(".dvn-scroller").first.click(position={"x": 60, "y": 87})
        page.keyboard.press("Escape" if page.locator(".gdg-input").count() else "Shift")
        page.keyboard.press("ArrowUp")
        page.keyboard.press("Control+v")
        with suppress(AssertionError):
            expect(page.get_by_text(then_sees).first).to_be_visible(timeout=2000)
            break
    sees(page, then_sees)


def upload(page, files):
    payload = [
        {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        for name, data in files.items()
    ]
    page.locator("input[type=file]").first.set_input_files(payload)


def tap_cell(page, x, row):
    """In the first table. It is a canvas, which gives no sign of when it is ready."""
    table = page.get_by_test_id("stDataFrame").first
    table.scroll_into_view_if_needed()
    page.wait_for_timeout(1000)
    box = table.bounding_box()
    page.touchscreen.tap(box["x"] + x, box["y"] + 52 + 35 * row)


def follow(page, link):
    page.get_by_test_id("stMain").get_by_role("link", name=link).click()


def open_records(page, view):
    page.get_by_role("tab", name="Records and models").click()
    page.get_by_role("radio", name=view).click()


def report(page, button):
    """One of the downloads behind the Report button."""
    page.locator(".st-key-report button").first.click()
    content = downloaded(page, button)
    page.keyboard.press("Escape")
    return content


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=re.compile(f"{re.escape(button)}$")).first.click()
    return download.value.path().read_bytes()
