"""Recording with a thumb, on a phone."""

import io

import pandas as pd
from playwright.sync_api import expect

from tests import dashboard
from tests.dashboard import downloaded, follow, open_records, sees, tap_cell, upload
from tests.events.herd import TESTS


def test_three_taps_record_a_result_once_and_the_code_stays_in_view(browser):
    with dashboard.server() as (address, _):
        page = browser.new_page(viewport={"width": 390, "height": 844}, has_touch=True)
        page.goto(address)
        sees(page, "simulated example")
        upload(page, {"a.csv": TESTS.encode()})
        sees(page, "rows used")
        page.get_by_role("tab", name="What to do?").tap()
        sees(page, "Paddle-test: 3 cows")

        tap_cell(page, x=90, row=0)
        page.get_by_role("button", name="LF").tap()
        page.get_by_role("button", name="Positive").dblclick()
        sees(page, "Paddle-test: 2 to do, 1 done")
        tap_cell(page, x=25, row=0)
        expect(page.get_by_role("dialog").get_by_text("Chance of red")).to_be_in_viewport()
        page.get_by_role("button", name="Close").last.tap()
        open_records(page, "Events")
        log = pd.read_csv(io.BytesIO(downloaded(page, "Events (CSV)")))
        assert log[["cow", "quarter", "result"]].to_numpy().tolist() == [[5, "LF", "positive"]]

        follow(page, "Mastitis code")
        page.get_by_text("Clots, flakes").tap()
        sees(page, "Code III")
        page.get_by_role("button", name="Next cow").scroll_into_view_if_needed()
        expect(page.get_by_text("Code III")).to_be_in_viewport()
