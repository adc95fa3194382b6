"""On each Models tab, choices last, and a result is shown only under the inputs that made it."""

import json

import pytest

from core.csv_export import to_csv
from core.mastitis.simulated import simulated_records
from tests.files import zipped
from tests.pages.actions import look_elsewhere, lose_uploads, reload, value_of
from tests.pictures import breed_folders


@pytest.fixture
def offered(monkeypatch):
    """The name of the file behind each download button, and of the model in it."""
    found = {}

    def note(label, make, file_name):
        found[label] = file_name, json.loads(make())["model"]["name"]

    monkeypatch.setattr("ui.farm.own_model.download", note)
    return found


def test_the_scc_contest(visit, offered):
    page = visit("forecast").open("Models").set("toggle", "raw counts", True).press("Train the six")
    other = next(n for n in ("SO-BP", "BP") if n != value_of(page, "selectbox", "Look closer"))
    page.set("selectbox", "Look closer", other)
    offered.clear()
    assert "missed least" in look_elsewhere(page, "Tank OK?").text
    assert offered["Download this model"] == (f"herdlens-scc-{other.lower()}.json", other)
    assert "missed least" not in page.set("toggle", "raw counts", False).text
    assert "missed least" in page.set("toggle", "raw counts", True).text
    assert value_of(reload(page).open("Models"), "toggle", "raw counts")


def test_the_anfis_trials(visit, offered):
    records = simulated_records(300).assign(Second=lambda rows: rows["Code"])
    settings = [
        ("selectbox", "Membership shape", "bell", "gaussian"),
        ("number_input", "Memberships per", 2, 3),
        ("number_input", "number of rules", 5, 4),
        ("multiselect", "leave out", [], ["fat"]),
        ("selectbox", "code is in", "Code", "Second"),
    ]
    page = visit("mastitis").open("Models").upload({"a.csv": to_csv(records)})
    for kind, label, _, chosen in settings:
        page.set(kind, label, chosen)
    page.press("Train the six")
    assert value_of(page, "selectbox", "Look closer") != "GA with PCA"
    page.set("selectbox", "Look closer", "GA with PCA")
    inputs = next(box for box in page.app.selectbox if box.label == "Memberships of")
    inputs.select_index(2)
    shown = value_of(page.run(), "selectbox", "Memberships of")
    offered.clear()
    assert "did best" in look_elsewhere(page, "Table").text
    assert offered["Download this model"] == ("herdlens-mastitis-ga-with-pca.json", "GA with PCA")
    assert value_of(page, "selectbox", "Memberships of") == shown

    for kind, label, other, chosen in settings:
        assert "did best" not in page.set(kind, label, other).text, label
        assert "did best" in page.set(kind, label, chosen).text, label
    assert "did best" not in page.upload({"a.csv": to_csv(records[1:])}).text
    reload(page).open("Models")
    assert [value_of(page, kind, label) for kind, label, *_ in settings] == [s[3] for s in settings]

    page.upload({"b.csv": to_csv(records.drop(columns=["Fat (%)", "Second"]))})
    assert value_of(page, "selectbox", "code is in") == "Code"
    assert value_of(page, "multiselect", "leave out") == []
    assert "b.csv" not in look_elsewhere(page.press("Remove these records"), "Table").text


def test_the_breed_training(visit, offered, colour_backbone, monkeypatch):
    page = visit("breed").open("Models").upload({"Hill farm.zip": zipped(breed_folders())})
    look_elsewhere(page, "Photos").press("Train on these")
    assert "Right on 12 of 12" in look_elsewhere(page, "Photos").text
    assert offered["Download this model"] == (
        "herdlens-breed-model-from-hill-farm.json",
        "model from Hill farm",
    )
    assert "Right on" not in page.upload({"vale.zip": zipped(breed_folders(4))}).text
    lose_uploads(monkeypatch)
    assert "vale.zip" in page.upload({"lost.zip": b""}).text
    assert "Right on 8 of 8" in reload(page).open("Models").press("Train on these").text
    text = look_elsewhere(page.press("Remove this zip"), "Photos").text
    assert "Right on" not in text
    assert "vale.zip" not in text
