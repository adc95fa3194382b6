"""A poor signal, through a real proxy, and the key."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import TESTED
from tests.browser.relay import relay_to
from tests.dashboard import button, follow, open_records, pick, record, sees, upload

FEW_SECONDS = 6000
EVENTS = {"events.csv": f"cow,date,event,product\n3,{TESTED},lame,Pen".encode()}


@pytest.fixture
def relayed(browser, served):
    with relay_to(served.link) as (link, relay):
        yield served.open(browser.new_context(), link), relay


def is_told(page, words):
    expect(page.get_by_role("alert").filter(has_text=words)).to_be_in_viewport(timeout=FEW_SECONDS)
    expect(page.get_by_text("Saved on this computer")).to_be_hidden(timeout=500)


def end_the_session(page, relay):
    relay.cut()
    page.wait_for_timeout(2000)
    relay.mend()


def test_a_save_that_is_lost_is_said_to_be_kept_and_sent_again(relayed, served):
    page, relay = relayed
    record(page, "Treatment")
    page.set_viewport_size({"width": 390, "height": 600})
    relay.stall()
    page.get_by_label("Product").fill("Tubes")
    page.get_by_role("textbox", name="Milk OK from").fill("4 days")
    button(page, "Save").click()
    is_told(page, "What you saved has not arrived")
    end_the_session(page, relay)
    button(page, "Send it again").click()
    sees(page, "Keep out of the tank today: 1 cow")
    ((product, milk_ok),) = served.logged("product", "milk_ok_date")
    assert (product, bool(milk_ok)) == ("Tubes", True)
    expect(page.get_by_text("Saved on this computer")).to_be_visible()


def test_a_save_that_was_only_held_up_arrives_once(relayed, served):
    page, relay = relayed
    record(page, "Paddle test")
    relay.stall()
    button(page, "Positive").click()
    is_told(page, "What you saved has not arrived")
    button(page, "Positive").click()
    relay.mend()
    sees(page, "Saved: cow 1")
    expect(page.get_by_text("has not arrived")).to_be_hidden()
    assert len(served.store.farm().ledger.rows) == 1


def test_an_upload_that_is_lost_is_sent_again_to_her_own_farm(relayed, served):
    page, relay = relayed
    relay.stall()
    upload(page, EVENTS)
    is_told(page, "Your file has not arrived")
    end_the_session(page, relay)
    button(page, "Send it again").click()
    sees(page, "1 new event")
    assert served.logged("cow", "product") == [["3", "Pen"]]


def test_a_line_that_has_died_silently_is_replaced(relayed, served):
    page, relay = relayed
    record(page, "Paddle test")
    relay.lose_silently()
    button(page, "Trace").click()
    is_told(page, "has not arrived")
    button(page, "Send it again").click(timeout=40_000)
    sees(page, "Saved: cow 1")
    assert served.logged("result") == [["trace"]]


def test_a_visit_and_its_open_question_outlast_their_session(browser, served):
    with relay_to(served.address) as (address, relay):
        page = served.open(browser.new_context(), address)
        upload(page, {"b.csv": b"cow,test_date,milk,scc\n1,02/03/24,20,900\n2,02/03/24,20,900"})
        sees(page, "Does 02/03/24 mean")
        end_the_session(page, relay)
        expect(page.get_by_text("No connection")).to_be_hidden()
        button(page, "3 Feb 2024").click()
        sees(page, "Test of 3 Feb 2024")


def test_the_key_is_in_no_address_history_or_script(browser, served):
    page, key = served.open(browser.new_context()), served.store.key()
    sees(page, "Saved on this computer")
    history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")["entries"]
    readable = page.evaluate("JSON.stringify([document.cookie, localStorage, sessionStorage])")
    assert key not in str([page.url, [entry["url"] for entry in history], readable])
    (cookie,) = (c for c in page.context.cookies() if c["value"] == key)
    assert (cookie["httpOnly"], cookie["sameSite"]) == (True, "Lax")
    page.goto(f"{served.address}/mastitis?key=old")
    sees(page, "Saved on this computer")
    assert page.url == f"{served.address}/mastitis"


def test_a_new_key_reaches_her_other_tab_and_shuts_out_another_browser(browser, served):
    own, old_link = browser.new_context(), served.link
    first, second, phone = served.open(own), served.open(own), served.open(browser.new_context())
    open_records(first, "Your farm")
    first.get_by_text("Open on a phone, or change the key").click()
    button(first, "Change the key").click()
    sees(phone, "does not open the farm")
    for page in (second, first):
        page.goto(old_link if page is second else served.address)
        sees(page, "Saved on this computer")
    assert served.link != old_link


def test_a_key_that_an_earlier_release_left_in_the_browser_still_opens_the_farm(browser, served):
    page = served.open(browser.new_context(), served.address)
    page.evaluate("key => localStorage.herdlens = JSON.stringify({ key })", served.store.key())
    page.reload()
    sees(page, "Saved on this computer")
    assert served.store.key() not in page.evaluate("localStorage.herdlens")


def tap_anyway(page, target):
    box = target.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_tick_on_a_slow_line_is_kept_for_the_cow_whose_form_it_was(relayed, served):
    page, relay = relayed
    follow(page, "Mastitis code")
    sees(page, "Enter her SCC")
    relay.stall()
    page.get_by_text("Hot, hard").click()
    pick(page, "3")
    is_told(page, "No connection")
    tap_anyway(page, page.get_by_text("Clots, flakes"))
    expect(page.get_by_role("checkbox", name="Clots, flakes")).not_to_be_checked()
    relay.mend()
    button(page, "Save").click()
    sees(page, "Saved: cow 3")
    assert served.logged("cow", "result") == [["3", "swollen_udder"]]


def test_a_window_does_not_close_over_a_save_that_is_on_its_way(relayed, served):
    page, relay = relayed
    record(page, "Treatment")
    relay.stall()
    page.get_by_label("Product").fill("Tubes")
    button(page, "Save").click()
    tap_anyway(page, page.get_by_role("dialog").get_by_role("button", name="Close"))
    page.keyboard.press("Escape")
    is_told(page, "What you saved has not arrived")
    relay.mend()
    sees(page, "Saved: cow 1")
    assert served.logged("product") == [["Tubes"]]


def test_a_setting_that_arrives_with_the_tap_on_another_section_is_saved(relayed, served):
    page, relay = relayed
    button(page, "Settings").click()
    page.get_by_role("radio", name="Tank and prices").click()
    (limit := page.get_by_label("The tank's limit or bonus line")).click()
    relay.stall()
    limit.fill("300")
    page.get_by_role("radio", name="Targets").click()
    is_told(page, "No connection")
    relay.mend()
    button(page, "Save").click()
    sees(page, "cells/mL): 300.")
    assert served.store.farm().roster[0].settings == {"tank_limit": 300}
