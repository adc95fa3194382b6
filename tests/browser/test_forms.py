"""What she types is what is saved, beside another tab and another browser."""

import datetime

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.dashboard import button, follow, paste_into_table, pick, record, sees

TODAY = datetime.date.today()
PHONE = {"width": 390, "height": 844}


@pytest.fixture
def page(browser, served):
    return served.open(browser.new_context(permissions=["clipboard-read", "clipboard-write"]))


def test_ticks_are_those_of_the_cow_that_is_picked_next_and_of_no_other(page, served):
    follow(page, "Mastitis code")
    for sign in ("Clots, flakes", "Sick: fever"):
        page.get_by_text(sign).click()
    sees(page, "Code III: call the vet now")
    pick(page, "77")
    sees(page, "has the tag 77")
    expect(page.get_by_role("checkbox", name="Sick: fever")).to_be_checked()
    pick(page, "78")
    sees(page, "has the tag 78")
    expect(page.get_by_role("checkbox", name="Sick: fever")).not_to_be_checked()
    pick(page, "77")
    sees(page, "has the tag 77")
    page.get_by_text("The tag is right").click()
    button(page, "Save").click()
    sees(page, "Keep out of the tank today: 1 cow")
    assert served.logged("cow", "result") == [["77", "abnormal_milk; sick_cow"]]


def test_a_sick_cow_has_one_answer_on_both_pages_and_an_old_test_is_not_saved_again(page, served):
    paddle = {
        "cow": "3",
        "date": TODAY - datetime.timedelta(1),
        "event": "paddle",
        "result": "trace",
    }
    served.store.record(pd.DataFrame([paddle]))
    follow(page, "Mastitis code")
    pick(page, "3")
    sees(page, "On her record: Paddle test: trace")
    for sign in ("Hot, hard", "Sick: fever"):
        page.get_by_text(sign).click()
    button(page, "LH").click()
    button(page, "Save").click()
    sees(page, "Keep out of the tank today")
    assert served.logged("event", "quarter") == [["paddle", ""], ["clinical", "LH"]]
    follow(page, "SCC forecast")
    sees(page, "Call the vet now for 1 cow")
    record(page, "Clinical case")
    sees(page, "the cow is sick, her udder is swollen and her paddle test shows a trace")


def test_anothers_save_and_another_tab_leave_her_form_alone(page, served):
    record(page, "Treatment")
    other = served.open(page.context)
    expect(other.get_by_role("dialog")).to_have_count(0)
    record(other, "Paddle test")
    button(other, "Close").click()
    page.bring_to_front()
    milk_ok = page.get_by_role("textbox", name="Milk OK from")
    milk_ok.press_sequentially("15 Jan 20")
    served.store.record(pd.DataFrame([{"cow": "2", "date": TODAY, "event": "treatment"}]))
    sees(other, "Keep out of the tank today: 1 cow")
    page.keyboard.type("69")
    expect(milk_ok).to_have_value("15 Jan 2069")
    page.get_by_label("Product").fill("Tubes")
    sees(page, "Tue 15 Jan 2069")
    page.wait_for_timeout(600)
    page.reload()
    button(page, "Save").click()
    sees(page, "Keep out of the tank today: 2 cows")
    assert served.logged("cow", "product", "milk_ok_date")[0] == ["1", "Tubes", "2069-01-15"]


def test_half_a_date_is_not_saved_as_none_and_a_whole_one_fits_on_a_phone(browser, served):
    page = served.open(browser.new_context())
    record(page, "Treatment")
    page.set_viewport_size(PHONE)
    milk_ok = page.get_by_role("textbox", name="Milk OK from")
    milk_ok.fill("15/01")
    button(page, "Save").click()
    sees(page, "Nothing was saved. Milk OK from")
    assert served.logged("cow") == []
    milk_ok.fill("28 September 2069")
    assert milk_ok.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_pasted_cells_are_read_or_shown_and_the_sheet_outlasts_a_reload(page, served):
    page.get_by_role("tab", name="What to do?").click()
    page.get_by_role("radio", name="Barn sheet").click()
    sees(page, "One row for each cow")
    paste_into_table(page, "1\tPositive\thmm\t\t\t\t\t\tTubes\t15/01/2069", "RF: “hmm” is not")
    button(page, "Save the sheet").click()
    sees(page, "Nothing was saved")
    paste_into_table(page, "9\tPositive\t-", "has the tag 9")
    page.reload()
    page.get_by_text("The tags are right").click()
    button(page, "Save the sheet").click()
    sees(page, "Saved: cow 9")
    assert served.logged("quarter", "result", "milk_ok_date") == [
        ["LF", "positive", ""],
        ["RF", "negative", ""],
        ["", "", "2069-01-15"],
    ]


def test_settings_are_saved_by_their_button_and_only_as_typed(page, served):
    button(page, "Settings").click()
    served.store.record(pd.DataFrame([{"cow": "2", "date": TODAY, "event": "sold"}]))
    page.get_by_role("radio", name="Tank and prices").click()
    limit = page.get_by_label("The tank's limit or bonus line")
    limit.fill("")
    button(page, "Save").click()
    sees(page, "Nothing was saved")
    limit.fill("250")
    sees(page, "Not saved yet")
    assert served.store.farm().roster[0].settings == {}
    button(page, "Save").click()
    sees(page, "Limit 250,000")
    assert served.store.farm().roster[0].settings == {"tank_limit": 250}
