"""Photos from Chromium's simulated camera, and what becomes of an upload."""

from playwright.sync_api import expect

from tests import dashboard
from tests.dashboard import sees, upload
from tests.pictures import picture

NOTE_REQUESTS = """
const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices)
window.asked = []
navigator.mediaDevices.getUserMedia = async wish =>
  (asked.push(wish), window.stream = await ask(wish))
"""


def test_the_back_camera_collects_shots_and_the_verdict_comes_first(browser, backbone_weights):
    with dashboard.server() as (address, _):
        page = browser.new_page(viewport={"width": 390, "height": 844}, permissions=["camera"])
        page.add_init_script(NOTE_REQUESTS)
        page.goto(f"{address}/breed")
        sees(page, "The breeds that it knows")
        upload(page, {"a.png": picture("Red")})
        sees(page, "Not a water buffalo")
        page.get_by_text("Use the camera").click()
        for photos in (2, 3):
            expect(page.locator("video")).to_have_js_property("readyState", 4)
            page.get_by_role("button", name="Take a photo").click()
            sees(page, f"{photos} photos.")
        assert [wish["video"]["facingMode"] for wish in page.evaluate("asked")] == ["environment"]
        page.get_by_text("Use the camera").click()
        page.wait_for_function("!stream.active")
        verdict = page.get_by_role("heading", name="Not a water buffalo")
        expect(verdict).to_be_in_viewport()
        assert verdict.bounding_box()["y"] < page.get_by_test_id("stDataFrame").bounding_box()["y"]
