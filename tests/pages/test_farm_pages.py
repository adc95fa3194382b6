"""The farm through the pages: what is saved, who sees it, and what survives."""

import pytest

from core.farm.database import Database
from core.farm.store import FarmStore
from core.records.sheets.containers import File
from tests.pages.actions import lose_uploads
from ui.server import hosting, visits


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
    assert "2 cows, 1 test, 15 Jan" in page.press("Undo").press("Yes, undo").text
    assert (
        "simulated example" in page.press("Delete everything").press("Yes, delete everything").text
    )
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
        "text_input", "Red from", "400"
    )
    for section, typed in {
        "Tank and prices": {"tank's limit": "150", "milk price": "2,0"},
        "Dry-off rule": {"With no due date": "100", "A count is high": "300"},
        "Targets": {"Chronic": "5"},
    }.items():
        page.set("pills", "Settings for", section)
        for label, text in typed.items():
            page.set("text_input", label, text)
    assert (saved.farm().roster[0].settings, "Not saved yet" in page.text) == ({}, True)
    page.press("Save")
    assert saved.farm().settings_of("").targets.chronic == 0.05
    page = visit("forecast", saved.key())
    assert "Red cows: 0 of 2" in page.text
    assert "not under your limit of 150,000" in page.open("Tank OK?").text
    assert "at 2 per kg" in page.open("On target?").text
    assert "100% (1/1) of the cows near" in page.open("Dry off or cull?").text


def test_only_the_key_opens_the_saved_farm(visit, saved):
    owner = visit("forecast", saved.key()).upload(month(1))
    assert "Saved on this computer" in owner.text
    for key in (None, "0" * 32, "é"):
        stranger = visit("forecast", key)
        assert "simulated example" in stranger.text
        assert "Not saved" in stranger.upload(month(2)).text
        assert ("does not open the farm" in stranger.text) == bool(key)
    assert len(saved.farm().tests) == 2


def test_a_new_key_shuts_out_an_open_page(visit, saved):
    phone = visit("forecast", saved.key()).upload(month(1))
    saved.change_key()
    assert "does not open the farm" in phone.run().text
    assert "simulated example" in phone.text


def test_a_run_opens_the_saved_farm_once(visit, saved, monkeypatch):
    page, opened = visit("forecast", saved.key()).upload(month(1)), []
    begin = Database._transaction
    monkeypatch.setattr(Database, "_transaction", lambda *a: opened.append(a[1]) or begin(*a))
    page.run()
    assert opened == ["BEGIN"]


def test_a_page_sees_what_a_command_added(visit, saved):
    page = visit("forecast", saved.key()).upload(month(1))
    FarmStore.at(saved.path).add([File("2.csv", month(2)["2.csv"].encode())])
    assert "Test of 15 Feb 2024" in page.run().text


def test_an_expired_visit_says_so(visit):
    page = visit("forecast").upload(month(1)).run()
    visits._visits_within.cache_clear()
    assert "has expired" in page.run().text
    assert "has expired" not in page.upload(month(1)).text


def test_a_correction_reads_the_upload_again_in_place_of_the_first_reading(visit, saved):
    page = visit("forecast", saved.key()).upload(month(1) | month(2))
    page.tabs["understood"] = True
    page.run().set("selectbox", "Milk is in", "pounds").press("Read the file")
    assert (saved.farm().tests["milk"].tolist(), len(saved.farm().imports)) == ([9.07] * 4, 1)
    assert saved.farm().settings_of("").show_milk == "pounds"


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
    ).press("Save")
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
    assert "Red cows: 1 of 2" in page.press("Undo").press("Yes, undo").text


def test_no_choice_resets_on_a_tab_switch(visit):
    page = visit("forecast").set("text_input", "Find", "12")
    page.open("What to do?").set("segmented_control", "Show", "Last month").open("Which cows?")
    assert page.app.text_input[0].value == "12"
    assert "The list of" in page.open("What to do?").text


def named(herd, number=1):
    (text,) = month(number).values()
    return {f"{herd}.csv": "herd," + text.replace("\n", f"\n{herd},")}


def test_an_upload_moves_only_the_uploaders_page(visit, saved):
    office = visit("forecast", saved.key()).upload(named("Hill"))
    phone = visit("forecast", saved.key())
    office.upload(named("Oak")).press("It is another herd")
    saved.rename_herd("Hill", "Top")
    assert [page.run().app.title[0].value for page in (office, phone)] == ["Oak", "Top"]


def test_undoing_a_herd_asks_whose_its_typed_events_are(visit, saved):
    page = visit("forecast", saved.key()).upload(named("Hill"))
    page.upload(named("Oak")).press("It is another herd")
    page.press("Record").set("pills", "What happened", "treatment").press("Save")
    page.open("Your farm").press("Undo").press("Yes, undo")
    assert "1 event typed under herd Oak" in page.text
    page.set("radio", "Which herd", "Hill").press("Yes, undo")
    assert (page.app.title[0].value, saved.farm().all_herds) == ("Hill", ["Hill"])
    assert "**1** (no date given)" in page.text


def test_two_herds_are_merged_after_a_confirmation(visit, saved):
    page = visit("forecast", saved.key()).upload(named("Hill") | named("Hil", 2))
    assert "2 tags in common" in page.open("Your farm").press("Merge them").text
    page.press("Yes, merge")
    assert (len(saved.farm().all_herds), len(saved.farm().tests)) == (1, 4)
