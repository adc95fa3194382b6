import datetime

import pytest
from streamlit.elements.widgets.data_editor import DataEditorSerde

from tests.events.herd import EVENTS, HEADER, TESTS
from tests.pages.actions import reload, value_of

TODAY = datetime.date.today()


@pytest.fixture
def page(visit):
    return visit("forecast").upload({"t.csv": TESTS, "e.csv": EVENTS})


def record(page, cow):
    return page.open("Which cows?").set("text_input", "Find", cow).press("Record")


def logged(page):
    return page.go_to("forecast").open("Events").app.dataframe[-1].value


def test_a_result_moves_her_on_and_can_be_corrected_and_deleted(page):
    record(page, "5").set("pills", "Quarter", ["LF"]).press("Positive")
    assert "Next step: **Culture**" in page.text
    record(page, "5").press("Paddle test LF: positive").set("pills", "Result", "negative").press(
        "Save"
    )
    assert "Paddle test LF: negative" in page.text
    assert "positive" not in page.text
    record(page, "5").press("Paddle test LF").press("Delete this event")
    assert "Next step: **Paddle-test**" in page.text


def test_a_treatment_keeps_her_milk_out_until_it_has_a_date(page):
    record(page, "5").set("pills", "What happened", "treatment").set("text_input", "Product", "**A")
    reload(page).type("Milk OK", "1 Jan 2020").press("Save")
    assert "Nothing was saved. Milk OK from: That is before" in page.text
    assert "is not a whole date" in page.type("Milk OK", "15/01").press("Save").text
    page.type("Milk OK", "").press("Save")
    assert "Treatment: **A" in page.text
    assert "The forecast does not know" in page.text
    assert "**5** (no date given)" in page.go_to("mastitis").text
    record(page.go_to("forecast"), "5").type("Her milk is OK", "today").press("Save date")
    assert "Keep out of the tank" not in page.text
    assert "No longer on the list of milk to keep out: 5." in page.text


def test_any_cow_can_be_looked_up(page):
    assert "**Cow 12**" in page.set("text_input", "Find", "12").text
    assert "**Cow 3** · Dry" in page.set("text_input", "Find", "3").text
    assert "**Cow 4** · Missed the test" in page.set("text_input", "Find", "4").text
    assert page.set("text_input", "Find", "7").app.dataframe[0].value["Today"].iloc[1] == ["Gone"]


def test_a_barn_sheet_is_saved_once(page):
    page.open("What to do?")
    with pytest.MonkeyPatch.context() as patch:
        rows = {0: {"LF": "Positive"}, 1: {"fate": "Sold"}}
        edits = {"edited_rows": rows, "added_rows": [], "deleted_rows": []}
        patch.setattr(DataEditorSerde, "deserialize", lambda *_: edits)
        page.set("segmented_control", "Show", "Barn sheet")
    reload(page).open("What to do?").press("Save the sheet")
    assert "no result on the sheet" in page.press("Save the sheet").text
    assert logged(page)[["Cow", "Event"]].head(3).to_numpy().tolist() == [
        ["5", "Paddle test"],
        ["121", "Sold"],
        ["7", "Paddle test"],
    ]


def test_an_unknown_name_is_mapped_once(page):
    page.upload({"a.csv": f"{HEADER}5,2024-03-11,SPECT,,,,,"})
    page.set("selectbox", "SPECT", "treatment").press("Use these meanings")
    assert "**5** (no date given)" in page.text
    assert (
        "**6** (no date given)" in page.upload({"b.csv": "ID,Date,Event\n6,2024-03-12,Spect"}).text
    )


def test_what_is_recorded_in_the_example_stays_out_of_the_farm(visit):
    page = (
        visit("forecast").press("Record").set("pills", "What happened", "treatment").press("Save")
    )
    assert "Keep out of the tank today (example herd)" in page.text
    assert "Keep out" not in page.upload({"t.csv": TESTS}).text


def test_a_smallholder_starts_with_a_paddle(visit):
    page = visit("forecast").press("I have only a paddle")
    page.set("text_input", "Her tag", "Rani").press("Record").press("Trace")
    assert "Culture: 1 cow" in page.text
    assert "Culture: 1 cow" in page.upload({"t.csv": TESTS}).open("What to do?").text


def test_the_example_cow_leaves_nothing_behind(visit):
    page = visit("mastitis").press("Fill in an example")
    assert "Code III" in page.text
    assert "Code II:" in page.type("SCC (thousand", 300).text
    assert value_of(page, "text_input", "Usual milk") == ""
    assert not any("Fat" in box.label for box in page.app.text_input)


def test_her_card_shows_a_correction_and_takes_it_back(page):
    record(page, "2").press("Treatment: Tubes").press("Delete this event")
    page.tabs["card_history"] = True
    assert "Deleted: 12 Feb 2024, Treatment: Tubes" in page.run().text
    assert "From e.csv, added by the owner" in page.text
    assert "**12 Feb 2024** Treatment" in page.press("Take this back").text


def test_the_banner_names_every_cow_of_every_herd_also_beside_the_example(visit):
    rows = [f"{herd},{cow},{TODAY},lame,A" for herd in ("Hill", "Vale") for cow in range(12, 0, -1)]
    page = visit("forecast").upload({"e.csv": "\n".join(["herd,cow,date,event,product", *rows])})
    cows = ", ".join(f"**{cow}** (no date given)" for cow in range(1, 13))
    banner = f"24 cows.**  \nHill: {cows}  \nVale: {cows}"
    assert banner in page.text
    page.tabs["round_view"] = "Your farm"
    assert banner in page.run().press("Look at the example").text


def test_old_undated_doses_are_asked_about_once_for_each_product(page):
    rows = [f"{cow},2023-01-05,treatment,,,,Pen," for cow in range(200, 230)]
    page.upload({"old.csv": HEADER + "\n".join(rows)})
    assert "The list is not complete" in page.text
    assert "Type a whole number" in page.set("text_input", "30 cows had Pen", "x").text
    page.set("text_input", "30 cows had Pen", "4").press("Save these days")
    assert "No cow's milk has to be kept out" in page.text


def test_a_sick_cow_in_a_file_of_records_is_put_on_the_list_in_one_tap(page):
    page.go_to("mastitis").open("File").upload({"c.csv": "cow,scc,clots\n005,900,yes\n6,50,no"})
    assert "Not yet on your list of milk to keep out:** 5." in page.text
    assert "1 cow.**  \n**5** (OK from" in page.press("Record their signs").text
    assert "Not yet" not in page.text
