import datetime

import numpy as np
import pytest

from core.records.history import history_file
from tests.events.herd import TESTS
from tests.pages.actions import value_of

SMALL = (
    "cow,test_date,scc\n**<b>,2024-03-15,900\n007,2024-03-15,0\n9,2024-03-15,150\n8,2024-02-15,50"
)
TABS = ["What to do?", "Tank OK?", "On target?", "Dry off or cull?", "Accuracy", "Models"]


def test_it_opens_on_a_simulated_herd_and_every_tab_draws(visit):
    page = visit("forecast")
    assert "simulated example herd" in page.text
    says = [
        "Paddle-test:",
        "The tank is about",
        "kg of milk a day",
        "would get an antibiotic",
        "has been reliable",
        "six networks",
    ]
    for tab, words in zip(TABS, says, strict=True):
        assert words in page.open(tab).text


@pytest.mark.parametrize("model", ["Herdlens forecaster", "TBESO-BP (ready-trained)"])
def test_a_bare_file_gets_every_view_it_can_support(visit, model):
    page = visit("forecast").upload({"a.csv": SMALL}).open("Models")
    page.set("selectbox", "Model", model).open("Which cows?")
    assert "Red cows: 1 of 2" in page.text
    assert page.app.dataframe[0].value["Cow"].tolist() == ["**<b>", "9", "007"]
    says = [
        "Resample: 1 cow",
        "need a column of milk",
        "Too few records",
        "needs due dates",
        "nothing to check",
        "train",
    ]
    for tab, words in zip(TABS, says, strict=True):
        assert words in page.open(tab).text
    assert "needs more history" in page.press("Train the six").text


def test_bands_and_search_change_the_list(visit):
    page = visit("forecast").upload({"a.csv": SMALL})
    assert (
        "Red cows: 2 of 2"
        in page.settings("Traffic lights")
        .set("radio", "Limits", "early-warning")
        .press("Save")
        .text
    )
    page.settings("Traffic lights").set("radio", "Limits", "own")
    assert "Amber must start below red" in page.set("text_input", "Red from", "50").text
    assert "Nothing was saved" in page.press("Save").text
    assert page.set("text_input", "Find", "00").app.dataframe[0].value["Cow"].tolist() == ["007"]
    assert "No cow has “(” in her tag" in page.set("text_input", "Find", "(").text


def test_records_survive_a_bad_file_and_a_page_switch(visit):
    page = visit("forecast").upload({"a.csv": SMALL}).upload({"a.csv": SMALL, "b.csv": ""})
    assert "b.csv is empty" in page.text
    assert "Red cows: 1 of 2" in page.go_to("mastitis").go_to("forecast").text
    assert "simulated example herd" in visit("forecast").text


def test_questions_are_asked_and_answered(visit):
    page = visit("forecast").upload(
        {"a.csv": "Bete,date,scc\n1,03/04/24,5\n2,03/04/24,9\n3,03/04/24,30"}
    )
    assert "recognised as cow" in page.text
    assert "Does 03/04/24" in page.set("selectbox", "Cow", "Bete").press("Read the file").text
    assert "What does 9" in page.press("3 Apr 2024").text
    assert "Red cows: 1 of 3" in page.press("90,000 cells").text
    assert "Test of 3 Apr 2024, **some time ago**" in page.text


def test_a_typed_date_does_not_carry_over_to_a_new_file_of_the_same_name(visit):
    page = visit("forecast").upload({"a.csv": "cow,scc\n1,80"})
    page.set("date_input", "Test date", datetime.date(2024, 3, 15)).press("Use this date")
    assert "When was this test" in page.upload({"a.csv": "cow,scc\n1,90"}).text


def test_of_several_herds_the_worst_opens_first(visit):
    page = visit("forecast").upload(
        {"a.csv": "herd,cow,date,scc\nA,1,2024-03-15,50\nB,1,2024-03-15,500"}
    )
    assert page.app.title[0].value == "B"
    ranking = page.press("2 herds").app.dataframe[-1].value
    assert ranking[["Herd", "High tests"]].to_numpy().tolist() == [["B", 100], ["A", 0]]
    assert page.click("herd_clicked", 1).app.title[0].value == "A"
    assert "number 1 from the best" in page.open("On target?").text


def test_a_trained_model_can_be_adopted(visit):
    page = visit("forecast").open("Models").press("Train the six")
    assert "missed least" in page.text
    page.press("Use this model")
    assert "that this model learnt from are left out" in page.open("Accuracy").text
    assert "not a Herdlens model" in page.open("Models").upload({"m.json": "{}"}, box=1).text


def test_the_demo_setting_lowers_the_limits(visit, monkeypatch):
    monkeypatch.setenv("HERDLENS_DEMO", "1")
    assert (
        "limit of 200 columns"
        in visit("forecast").upload({"a.csv": "cow,date,scc" + ",x" * 200}).text
    )


def test_her_tag_opens_her_from_any_list(visit):
    page = visit("forecast").upload({"a.csv": TESTS}).click("Cow in forecast", 1)
    assert "**Cow 2** · Lactation 3" in page.text
    page.open("What to do?").click("Cow in Cows whose next step is: Paddle-test", 1)
    assert "**Cow 121** · Lactation 1" in page.text


def test_a_forecast_that_has_failed_in_this_herd_says_so_on_the_first_tab(visit, herd):
    shuffled = herd.assign(scc=np.random.default_rng(0).permutation(herd["scc"]))
    page = visit("forecast")
    assert "Do not rely" not in page.text
    assert "Do not rely" in page.upload({"a.csv": history_file(shuffled)}).text


def test_units_species_and_the_length_of_a_list_are_hers_to_set(visit, monkeypatch):
    page = visit("forecast").upload({"a.csv": TESTS}).settings("Herd and units")
    assert "learnt from cattle" not in page.text
    page.set("radio", "Show milk", "pounds").set("radio", "Show each cow", True)
    page.set("radio", "The animals are", "buffalo").set("text_input", "Most cows", "2").press(
        "Save"
    )
    assert "88.2 lb a day" in page.text
    assert "She is at linear score 7.3" in page.text
    assert "learnt from cattle" in page.text
    assert "first 2 of 3" in page.open("What to do?").text
    monkeypatch.setattr("core.mastitis.one_cow.OLD_COUNT_DAYS", 10**6)
    page.go_to("mastitis").set("selectbox", "Cow", "5")
    assert value_of(page, "text_input", "Milk today (lb)") == "88.2"


def test_one_pen_can_be_shown(visit):
    page = visit("forecast").set("selectbox", "Pen", "Fresh")
    assert set(page.app.dataframe[0].value["Pen"]) == {"Fresh"}
    assert set(page.open("What to do?").app.dataframe[0].value["Pen"]) == {"Fresh"}
