"""The one form for a sick cow, on the mastitis page and in the Record window."""

import datetime

import pytest

from core.farm.store import FarmStore
from tests.pages.actions import reload, value_of
from ui.server import hosting

TODAY = datetime.date.today()
TESTED = TODAY - datetime.timedelta(days=5)
TESTS = f"cow,test_date,milk (kg),scc\n1,{TESTED},30,40\n2,{TESTED},25,220\n3,{TESTED},20,60"


@pytest.fixture
def saved(own_farm, monkeypatch):
    monkeypatch.setattr(hosting, "served_farm", FarmStore.at(own_farm))
    return hosting.served_farm


@pytest.fixture
def page(visit, saved):
    return visit("forecast", saved.key()).upload({"t.csv": TESTS}).go_to("mastitis")


def logged(saved):
    events = saved.farm().events.fillna({"grade": 0})
    return events[["cow", "event", "quarter", "grade", "result"]].to_numpy().tolist()


def window(page, cow):
    page.go_to("forecast").type("Find", cow).press("Record")
    return page.set("pills", "What happened", "clinical")


def test_ticks_stay_when_she_is_picked_and_go_to_no_other_cow(page, saved):
    page.set("checkbox", "Clots", True).set("checkbox", "Sick", True).set("selectbox", "Cow", "1")
    assert "Code III: call the vet now" in page.text
    assert "not on the list of milk to keep out until you save" in page.text
    assert value_of(page, "text_input", "SCC (") == "40"
    assert "Code I: no sign" in page.set("selectbox", "Cow", "3").text
    assert "What you entered for 1." in page.text
    reload(page).set("selectbox", "Cow", "1").press("Save")
    assert logged(saved) == [["1", "clinical", "", 3, "abnormal_milk; sick_cow"]]
    said = page.app.toast[0].value.replace("\\", "")
    assert said.startswith("Call the vet now for 1. Keep out of the tank: 1 (")
    assert "Saved: cow 1, " in said


def test_what_is_on_her_record_is_shown_and_never_saved_again(page, saved):
    page.set("selectbox", "Cow", "2").set("pills", "Paddle", "trace").press("Save")
    assert "On her record: Paddle test: trace" in page.text
    assert "her paddle test shows a trace" in page.text
    assert "Tick a sign" in page.press("Save").text
    page.set("checkbox", "Clots", True).set("pills", "Quarter", ["LH"]).press("Save")
    assert logged(saved) == [
        ["2", "clinical", "LH", 1, "abnormal_milk"],
        ["2", "paddle", "", 0, "trace"],
    ]


def test_both_places_show_one_draft_and_one_answer(page, saved):
    window(page, "1").set("checkbox", "Hot, hard", True).set("checkbox", "Sick", True)
    answer = "By rule: the cow is sick and her udder is swollen."
    assert answer in page.text
    page.press("Save")
    assert "**Call the vet now.** A sick cow" in page.text
    assert answer in page.go_to("mastitis").set("selectbox", "Cow", "1").text
    assert "Take a sample for culture" in page.text
    page.set("checkbox", "Treated", True).type("Product", "Tubes")
    assert value_of(window(page, "1"), "text_input", "Product") == "Tubes"


def test_a_strange_tag_and_a_date_to_come_are_queried(page, saved):
    page.go_to("forecast").type("Find", "77").press("Record an event")
    page.set("pills", "What happened", "treatment").type("Date", "tomorrow")
    assert "has not come yet. Correct it, or tick" in page.press("Save").text
    page.set("checkbox", "planned dose", True)
    assert "has the tag 77. Correct it, or tick" in page.press("Save").text
    assert logged(saved) == []
    page.set("checkbox", "The tag is right", True).press("Save")
    assert logged(saved) == [["77", "treatment", "", 0, ""]]


def test_an_entry_under_another_kind_keeps_the_window_open(page, saved):
    window(page, "1").set("checkbox", "Clots", True).set("pills", "What happened", "treatment")
    assert "[Not saved yet] Clinical case" in page.text
    page.press("Save").press("Save")
    assert [event for _, event, *_ in logged(saved)] == ["clinical", "treatment"]


def test_a_confirmation_gives_the_date_that_stands(page):
    for days in ("9 days", "2 days"):
        window(page, "1").set("pills", "What happened", "treatment").type("Product", "A")
        page.type("Milk OK", days).press("Save")
    stands = TODAY + datetime.timedelta(days=10)
    assert f"milk OK from {stands.day} {stands:%b %Y}" in page.app.toast[0].value


def test_settings_save_only_what_was_changed_and_never_an_emptied_box(page, saved):
    page.go_to("forecast").settings("Herd and units").press("Save")
    assert saved.farm().roster[0].settings == {}
    page.settings("Tank and prices").type("tank's limit", "")
    assert "Nothing was saved" in page.press("Save").text
    page.type("tank's limit", "250").type("Band 1, per", "0,45")
    assert "[Not saved yet] Tank and prices" in page.text
    own = page.press("Save") and saved.farm().settings_of("")
    assert (own.tank_limit, own.prices.per_kg, saved.farm().settings.tank_limit) == (
        250,
        (0.45,),
        400,
    )
    page.settings("Tank and prices").press("Back to the defaults")
    assert (saved.farm().roster[0].settings, value_of(page, "text_input", "tank's")) == ({}, "400")


def test_an_entry_follows_a_herd_that_is_renamed_meanwhile(page, saved):
    window(page, "1").set("checkbox", "Clots", True)
    saved.rename_herd("", "Hill")
    page.press("Save")
    assert logged(saved) == [["1", "clinical", "", 1, "abnormal_milk"]]


def test_a_press_whose_form_has_gone_is_refused_and_never_saved_later(page, saved):
    page.set("selectbox", "Cow", "1").set("checkbox", "Clots", True)
    next(button for button in page.app.button if button.label == "Save").click()
    assert "Nothing was saved" in page.set("selectbox", "Cow", "2").app.toast[0].value
    assert "Code III" in page.set("selectbox", "Cow", "1").text
    assert logged(saved) == []


def test_a_file_of_signs_is_recorded_whole_once_its_strange_tag_is_confirmed(page, saved):
    signs = "cow,scc,clots,fever,cmt\n1,900,yes,yes,trace\n99,50,yes,no,\n2,50,no,no,positive"
    page.open("File").upload({"c.csv": signs}).press("Record their signs")
    assert logged(saved) == []
    page.set("checkbox", "The tags are right", True).press("Record their signs")
    assert sorted(logged(saved)) == [
        ["1", "clinical", "", 3, "abnormal_milk; sick_cow"],
        ["99", "clinical", "", 1, "abnormal_milk"],
    ]
