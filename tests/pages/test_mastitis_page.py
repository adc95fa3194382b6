from pathlib import Path

import pytest
from streamlit.elements.widgets.data_editor import DataEditorSerde

from tests.pages.actions import reload, value_of


def with_details(page):
    page.tabs["code_details"] = True
    return page


def test_the_form_codes_one_cow(visit):
    page = with_details(visit("mastitis"))
    assert "Enter her SCC" in page.text
    assert "Code I: no sign in these records" in page.type("SCC (thousand", 60).text
    assert "A rule set her code" in page.type("SCC (thousand", 250).text
    assert "Code III: call the vet now" in page.set("checkbox", "Sick", True).text
    assert "From her records alone" not in page.text
    assert "Type a number from 0.5" in page.type("SCC (thousand", "25o").text
    assert "Code III: call the vet now" in page.go_to("forecast").go_to("mastitis").text


def test_a_file_and_the_loaded_herd_are_coded(visit):
    file = {"a.csv": "cow,test_date,scc\n1,2024-03-15,50\n2,2024-03-15,300"}
    page = visit("forecast").upload(file).go_to("mastitis")
    for coded in (
        page.open("Your herd").app.dataframe[-1].value,
        page.open("File").upload(file).app.dataframe[-1].value,
    ):
        assert coded.filter(["Cow", "cow", "code"]).to_numpy().tolist() == [["2", "II"], ["1", "I"]]
    assert "One row per cow" in page.open("Table").text


def test_an_adopted_model_redraws_the_form(visit):
    page = visit("mastitis").open("Models").press("Try a simulated file").press("Train the six")
    assert "five folds by cow" in page.text
    page.press("Use this model").open("One cow")
    assert any("Total milk" in box.label for box in page.app.text_input)
    assert "Your model's figures" in with_details(page).type("SCC (thousand", 60).text
    assert "also needs columns" in page.open("Your herd").text
    assert "III" in set(page.app.dataframe[-1].value["code"])


def test_a_count_in_cells_is_queried(visit):
    page = visit("mastitis").type("SCC (thousand", 45_000)
    assert "What does 45,000 mean?" in page.app.radio[0].label
    assert "Code I" not in page.text
    assert "Code III: examine her today" in page.set("radio", "What does 45", 45_000).text
    page.type("SCC (thousand", 46_000).set("radio", "What does 46", 46)
    assert "Code I: no sign" in page.text


def type_into_table(page, row):
    """AppTest cannot type into a grid, so this stands in for the browser's edits."""
    with pytest.MonkeyPatch.context() as patch:
        edits = {"edited_rows": {0: row}, "added_rows": [], "deleted_rows": []}
        patch.setattr(DataEditorSerde, "deserialize", lambda *_: edits)
        return page.open("Table")


def test_a_count_in_cells_is_queried_in_the_table(visit):
    page = type_into_table(visit("mastitis"), {"cow": "Bess", "scc": "45,000"})
    assert "Check 45,000 (Bess)" in reload(page).open("Table").text
    assert page.app.dataframe[-1].value["code"].tolist() == [""]
    page.set("checkbox", "As typed", True)
    assert reload(page).open("Table").app.dataframe[-1].value["code"].tolist() == ["III"]


def test_the_form_survives_a_reload(visit):
    page = visit("mastitis").type("Days in milk", 80).type("SCC (thou", 45_000)
    assert "Code III: examine her today" in reload(page.set("radio", "What does 45", 45_000)).text
    assert value_of(page, "text_input", "Days in milk") == "80"
    page.set("checkbox", "Sick", True).set("pills", "Paddle", "trace")
    assert "the cow is sick and her paddle test shows a trace" in reload(page).text


def test_the_table_keeps_what_another_model_does_not_read(visit):
    page = type_into_table(visit("mastitis"), {"scc": "40", "milk": "10", "usual_milk": "30"})
    saved = Path(__file__).parents[1] / "saved" / "mastitis-1.json"
    page.open("Models").upload({"m.json": saved.read_bytes()}, box=1).open("Table")
    assert "fallen by a third" not in page.app.dataframe[-1].value["why"].iloc[0]
    page.open("Models").set("selectbox", "Model", "default").open("Table")
    assert "fallen by a third" in page.app.dataframe[-1].value["why"].iloc[0]


def test_a_file_stays_until_it_is_removed(visit):
    page = visit("mastitis").open("File").upload({"a.csv": "cow,scc\n1,50\n2,300"})
    assert "**a.csv**: 2 records" in reload(page).open("File").text
    assert "a.csv" not in reload(page.press("Remove these records")).open("File").text


def test_both_lists_keep_the_signs_and_put_the_sick_cow_first(visit):
    file = {
        "a.csv": "cow,test_date,scc,Clots,Fever\n1,2024-03-15,5000,,\n2,2024-03-15,60,LF,\n"
        "3,2024-03-15,50,,yes\n4,2024-03-15,150,none,no"
    }
    page = visit("forecast").upload(file).go_to("mastitis")
    for tab in ("Your herd", "File"):
        page = page.open(tab).upload(file) if tab == "File" else page.open(tab)
        coded = page.app.dataframe[-1].value
        assert (coded.iloc[:, 0] + ":" + coded["code"]).tolist() == [
            "3:III",
            "2:III",
            "1:III",
            "4:I",
        ]
        assert "As of 15 Mar 2024. **That is some time ago" in page.text
        assert "3: Call the vet now" in page.text
    assert "Signs were read from: “Clots”, “Fever”." in page.text


def test_the_paddle_scale_is_asked(visit):
    page = visit("mastitis").open("File").upload({"a.csv": "cow,scc,CMT\n1,50,1\n2,150,3"})
    assert "What does 1 mean" in page.text
    assert page.press("1 is negative").app.dataframe[-1].value["code"].tolist() == ["II", "I"]


def test_pasted_cells_are_read_as_a_files_are_and_what_cannot_be_is_named(visit):
    row = {"scc": "2,400", "cmt": "Positive", "sick_cow": "maybe", "dim": "soon"}
    page = type_into_table(visit("mastitis"), row)
    assert "row 1, Sick cow “maybe”; row 1, Days in milk “soon”" in page.text
    why = page.app.dataframe[-1].value["why"].item()
    assert "paddle test is positive" in why
    assert "SCC is high" in why
