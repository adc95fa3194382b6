"""Each kind of user, in Chromium."""

import io
import re

import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from tests import dashboard
from tests.dashboard import follow, report, sees, upload
from tests.pictures import saved

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
PAGES = {
    "/": "simulated example herd",
    "/mastitis": "Enter her SCC",
    "/breed": "The breeds that it knows",
}


@pytest.fixture(scope="module")
def address():
    with dashboard.server() as (address, _):
        yield address


@pytest.fixture
def visit(browser, address):
    def visit(path, viewport=LAPTOP, theme="light"):
        page = browser.new_page(viewport=viewport, color_scheme=theme)
        page.goto(address + path)
        sees(page, PAGES[path])
        return page

    return visit


@pytest.mark.parametrize("path", list(PAGES))
def test_a_deep_link_is_a_new_servers_first_request(browser, path, tmp_path):
    with dashboard.server(cwd=tmp_path) as (address, _), browser.new_page() as page:
        hosts = set()
        page.on(
            "request",
            lambda request: (
                hosts.add(request.url.split("/")[2]) if request.url.startswith("http") else None
            ),
        )
        page.goto(address + path)
        sees(page, PAGES[path])
        assert page.get_by_role("banner").get_by_role("link").count() >= 3
        assert hosts == {address.split("/")[2]}
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("viewport", "theme"), [(LAPTOP, "light"), (PHONE, "dark")])
def test_a_manager_with_an_untouched_export(visit, herd, herdlens, tmp_path, viewport, theme):
    names = {
        "cow": "Ohrmarke",
        "test_date": "Prüfdatum",
        "calving_date": "Kalbedatum",
        "milk": "Milch kg",
        "scc": "Zellzahl",
    }
    text = (
        herd[list(names)]
        .rename(columns=names)
        .to_csv(sep=";", decimal=",", date_format="%d.%m.%Y", index=False)
    )
    (export := tmp_path / "export.csv").write_bytes(
        f"Milchleistungsprüfung\n\n{text}".encode("cp1252")
    )
    page = visit("/", viewport, theme)
    upload(page, {"export.csv": export.read_bytes()})
    sees(page, f"{len(herd):,} of {len(herd):,} rows used")
    shown = pd.read_csv(io.BytesIO(report(page, "Forecast (CSV)")), dtype={"cow": str})
    pd.testing.assert_frame_equal(shown, herdlens("forecast", export))
    assert report(page, "Report (PDF)").startswith(b"%PDF")

    upload(page, {"scan.csv": b"%PDF-1.7"})
    sees(page, "scan.csv is a PDF")
    follow(page, "Mastitis code")
    sees(page, PAGES["/mastitis"])
    page.get_by_role("tab", name="Your herd").click()
    sees(page, "with her recorded signs")
    follow(page, "SCC forecast")
    page.get_by_role("button", name="Cancel this upload").click()
    sees(page, f"{len(herd):,} of {len(herd):,} rows used")


def test_the_first_screen_shows_the_tiles_and_then_the_cows(visit):
    laptop, phone = visit("/"), visit("/", PHONE, "dark")
    for tile in range(4):
        expect(laptop.locator("[class*=st-key-tile_]").nth(tile)).to_be_in_viewport(ratio=1)
    two_rows = laptop.get_by_test_id("stDataFrame").bounding_box()["y"] + 3 * 35
    assert two_rows < LAPTOP["height"]
    expect(phone.locator("[class*=st-key-tile_]").nth(1)).to_be_in_viewport(ratio=1)
    values = phone.get_by_test_id("stMetricValue").locator("*")
    assert values.evaluate_all("all => all.every(one => one.scrollWidth <= one.clientWidth + 1)")


def test_an_ear_tag_stays_text(visit):
    page, tag = visit("/"), "**<b>:cow: [x](y) $1$ :red[z]"
    upload(page, {"a.csv": f"cow,date,scc\n{tag},2024-03-15,80".encode()})
    sees(page, "1 of 1 row used")
    assert f"Cow {tag}" in page.get_by_test_id("stMain").inner_text().replace("\u2060", "")


@pytest.mark.parametrize(("viewport", "theme"), [(PHONE, "light"), (LAPTOP, "dark")])
def test_a_vet_with_phone_photos(visit, backbone_weights, viewport, theme):
    page = visit("/mastitis", viewport, theme)
    page.get_by_text("Clots, flakes").click()
    sees(page, "Code III: clinical or needs the vet")
    follow(page, "Buffalo breed")
    sees(page, PAGES["/breed"])
    upload(
        page,
        {"IMG_1.heic": saved(Image.new("RGB", (800, 600), "green"), "HEIF"), "IMG_2.jpg": b"cut"},
    )
    sees(page, "If it is one, try again")
    sees(page, "IMG_2.jpg: It is damaged")


def test_typed_rows_outlast_a_tab_switch(visit):
    page = visit("/mastitis")
    page.get_by_role("tab", name="Table").click()
    sees(page, "One row per cow")
    editor = page.locator(".gdg-input")
    # The grid is a canvas: nothing signals when it is ready for keys, so try until a cell opens.
    for _ in range(30):
        page.locator(".dvn-scroller").first.click(position={"x": 180, "y": 52})
        page.wait_for_timeout(1000)
        if editor.is_visible():
            break
    editor.press_sequentially("300", delay=200)
    page.wait_for_timeout(500)
    editor.press("Enter")
    sees(page, "1 of 1")
    page.get_by_role("tab", name="One cow").click()
    sees(page, PAGES["/mastitis"])
    page.get_by_role("tab", name="Table").click()
    sees(page, "1 of 1")


@pytest.mark.parametrize(("viewport", "theme"), [(LAPTOP, "light"), (PHONE, "dark")])
@pytest.mark.parametrize("path", list(PAGES))
def test_a_visitor_with_no_files(visit, path, viewport, theme):
    page = visit(path, viewport, theme)
    if path == "/mastitis":
        page.get_by_role("button", name="Fill in an example").click()
        sees(page, "Code III: examine her today")
    page.wait_for_timeout(
        1000
    )  # For elements to finish fading in, which axe reads as low contrast.
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    found = Axe().run(page).response["violations"]
    faults = [(rule["id"], node["html"]) for rule in found for node in rule["nodes"]]
    # The markup of uploaders and sparklines is Streamlit's own, and no setting changes it.
    assert [f for f in faults if not re.search("stFileUploaderDropzone|metric_chart", f[1])] == []
