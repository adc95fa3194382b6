"""The farm through the pages: what is saved, who sees it, and what survives."""

import pytest

from core.farm.store import FarmStore
from core.records.sheets.containers import File
from tests.pages.actions import lose_uploads
from ui import hosting
from ui import visit as visit_module


def month(number, scc=900):
    rows = (
        f"1,2024-0{number}-15,{90 + 30 * number},20,{scc}\n2,2024-0{number}-15,{30 * number},20,50"
    )
    return {f"{number}.csv": f"cow,test_date,dim,milk,scc\n{rows}"}


@pytest.fixture
def saved(own_farm, monkeypatch):
    monkeypatch.setattr(hosting, "served_farm", FarmStore.at(own_farm))
    return hosting.served_farm


def test_uploads_add_up_across_a_page_switch_and_can_be_undone(visit):
    page = visit("forecast").upload(month(1)).go_to("mastitis").go_to("forecast").upload(month(2))
    assert "Added to your herd: 2 new rows" in page.text
    assert "2 cows, 2 tests" in page.open("Your farm").text
    assert "Already in your farm" in page.upload(month(1)).text
    assert "2 cows, 1 test, 15 Jan" in page.press("Undo this upload").text
    assert "simulated example" in page.press("Yes, delete everything").text
    assert "expired" not in page.text


def test_the_example_stays_reachable_and_is_never_saved(visit, saved):
    page = visit("forecast", saved.key())
    assert saved.farm().is_blank
    assert (
        "simulated example"
        in page.upload(month(1)).open("Your farm").press("Look at the example").text
    )
    assert "Red cows: 1 of 2" in page.upload(month(2)).open("Which cows?").text
    assert len(saved.farm().tests) == 4


def test_settings_are_saved_and_used_on_the_next_visit(visit, saved):
    page = visit("forecast", saved.key()).upload(month(1, 350))
    page.settings("Traffic lights").set("radio", "Limits", "own").set(
        "number_input", "Red from", 400
    )
    page.settings("Tank and prices").set("number_input", "tank's limit", 150)
    page.set("number_input", "milk price", 2.0)
    page.settings("Dry-off rule").set("number_input", "With no due date", 100)
    page.set("number_input", "A count is high", 300)
    page.settings("Targets").set("number_input", "Chronic", 5.0)
    assert saved.farm().settings.targets.chronic == 0.05
    page = visit("forecast", saved.key())
    assert "Red cows: 0 of 2" in page.text
    assert "not under your limit of 150,000" in page.open("Tank OK?").text
    assert "at 2 per kg" in page.open("On target?").text
    assert "100% (1/1) of the cows near" in page.open("Dry off or cull?").text


def test_only_the_key_opens_the_saved_farm(visit, saved):
    owner = visit("forecast", saved.key()).upload(month(1))
    assert "Saved on this computer" in owner.text
    assert "key" not in owner.app.query_params
    for key in (None, "0" * 32, "é"):
        stranger = visit("forecast", key)
        assert "simulated example" in stranger.text
        assert "Not saved" in stranger.upload(month(2)).text
        assert ("does not open the farm" in stranger.text) == bool(key)
    assert len(saved.farm().tests) == 2


def test_a_new_key_shuts_out_every_other_browser(visit, saved):
    owner, phone = visit("forecast", saved.key()).upload(month(1)), visit("forecast", saved.key())
    owner.tabs["phone"] = True
    assert (
        "Red cows: 1 of 2"
        in owner.open("Your farm").press("Change the key").open("Which cows?").text
    )
    assert "does not open the farm" in phone.run().text
    assert "simulated example" in phone.text


def test_a_page_sees_what_a_command_added(visit, saved):
    page = visit("forecast", saved.key()).upload(month(1))
    FarmStore.at(saved.path).add([File("2.csv", month(2)["2.csv"].encode())])
    assert "Test of 15 Feb 2024" in page.run().text


def test_an_expired_visit_says_so(visit):
    page = visit("forecast").upload(month(1)).run()
    visit_module._visits.cache_clear()
    assert "has expired" in page.run().text
    assert "has expired" not in page.upload(month(1)).text


def test_a_correction_reads_the_upload_again_in_place_of_the_first_reading(visit, saved):
    page = visit("forecast", saved.key()).upload(month(1) | month(2))
    page.tabs["understood"] = True
    page.run().set("selectbox", "Milk is in", "pounds").press("Read the file")
    assert (saved.farm().tests["milk"].tolist(), len(saved.farm().imports)) == ([9.07] * 4, 1)
    assert saved.farm().settings.show_milk == "pounds"


def test_corrections_can_be_undone_only_for_the_upload_that_they_concern(visit):
    def offered():
        return "Undo my corrections" in [button.label for button in page.app.button]

    page = visit("forecast").upload({"a.csv": "cow,date,scc\n1,03/04/24,80"}).press("3 Apr 2024")
    page.upload({"b.csv": "%PDF"} | month(5))
    assert not offered()
    assert "Which herd is it" in page.press("Leave out b.csv").text
    page.upload({"c.csv": "cow,day,scc\n1,03/04/24,0"}).set("selectbox", "Test date", "day")
    page.press("Read the file")
    assert offered()


def test_a_backup_restores_in_another_visit(visit, saved):
    visit("forecast", saved.key()).upload(month(1)).settings("Traffic lights").set(
        "radio", "Limits", "early-warning"
    )
    page = visit("forecast").upload({"b.herdlens": saved.backup()})
    assert "backup was restored" in page.text
    assert "Red is over 100,000" in page.run().text
    page.open("Your farm").upload({"cut": saved.backup()[:5000]}, box=1).press("Restore this")
    assert "damaged" in page.text
    assert "2 cows, 1 test" in page.text


def test_files_that_the_server_has_lost_are_passed_over(visit, monkeypatch):
    page = visit("forecast").upload(month(1))
    lose_uploads(monkeypatch)
    assert "Test of 15 Jan 2024" in page.upload(month(2)).text


def test_a_farm_of_dry_cows_can_still_be_managed(visit):
    page = visit("forecast").upload(month(1))
    page.upload({"dry.csv": "cow,test_date,dim,milk,scc\n1,2024-01-25,130,0,\n2,2024-01-25,40,0,"})
    assert "Every cow in these records is dry" in page.text
    assert "Red cows: 1 of 2" in page.press("Undo this upload").text


def test_no_choice_resets_on_a_tab_switch(visit):
    page = visit("forecast").set("text_input", "Find", "12")
    page.open("What to do?").set("segmented_control", "Show", "Last month").open("Which cows?")
    assert page.app.text_input[0].value == "12"
    assert "The list of" in page.open("What to do?").text
