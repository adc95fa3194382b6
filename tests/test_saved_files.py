"""Files saved by a release, from simulated data. Add to saved/, but never change what is there."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from core import Settings, read_farm
from core.breed.model import BreedModel
from core.breed.sighting import Sighting
from core.farm.settings import Species, Ticks
from core.farm.store import FarmStore
from core.herd.dry_off import DryOffRule, RuleName
from core.herd.money import Prices
from core.herd.verdicts import Targets
from core.mastitis.model import CodeModel
from core.records.choices import MilkUnit
from core.records.sheets.containers import File
from core.scc.bands import Bands

SAVED = Path(__file__).with_name("saved")


def test_history_and_scc_model_version_1(herdlens):
    printed = herdlens("forecast", SAVED / "history-1.csv", "--model", SAVED / "scc-1.json")
    assert printed[["cow", "scc", "forecast"]].to_numpy().tolist() == [
        ["104", 29, 45],
        ["102", 29, 42],
        ["103", 25, 20],
    ]
    assert "7 of 7 rows used" in herdlens.said


def test_farm_file_version_1(herdlens, tmp_path):
    farm = read_farm(SAVED / "farm-1.herdlens")
    assert farm.settings == Settings(
        Bands(80, 150, (60, 120)), 250, 0.45, DryOffRule(200, 3, 150), "own", "own", None, "Hill"
    )
    assert farm.events.empty
    assert (farm.herds, len(farm.tests), set(farm.models)) == (
        ["", "Hill"],
        9,
        {"scc", "mastitis", "breed"},
    )
    assert farm.answers["bete|date|scc|milk|clots|farm"].milk_unit == "pounds"
    printed = herdlens("forecast", SAVED / "farm-1.herdlens")
    assert printed["forecast"].tolist()[:3] == [45, 42, 20]

    store = FarmStore.at(shutil.copy(SAVED / "farm-1.herdlens", tmp_path / "copy"))
    assert store.farm().tests.tail(2)[
        ["cow", "scc", "milk", "abnormal_milk"]
    ].to_numpy().tolist() == [
        ["007", 90, 18.14, 1],
        ["=1+1", 50, 18.14, 0],
    ]
    store.undo(3)
    assert store.farm().tests["scc"].tolist()[-2:] == [900, 50]


def test_farm_file_version_2(tmp_path):
    store = FarmStore.at(shutil.copy(SAVED / "farm-2.herdlens", tmp_path / "copy"))
    farm = store.farm()
    assert farm.settings_of("Hill") == Settings(
        dry_off=DryOffRule(name=RuleName.UK),
        open_herd="Hill",
        targets=Targets(chronic=0.05),
        prices=Prices((0, 200), (0.5, 0.4)),
        species=Species.BUFFALO,
        buffalo_tank_limit=300,
        ticks=Ticks("2024-03-15", ("007",)),
        show_milk=MilkUnit.POUNDS,
        show_scores=False,
        most_listed=10,
    )
    assert farm.tests[["cow", "pen", "name"]].to_numpy().tolist() == [["007", "A", "=Rose"]]
    assert farm.events[["event", "quarter", "product"]].to_numpy().tolist() == [
        ["treatment", "LF", "Tubes"],
        ["paddle", "RH", ""],
    ]
    assert farm.answers["cow|date|event|quarter|product"].events == {"SPECT": "treatment"}
    store.undo(2)
    assert store.farm().events["event"].tolist() == ["paddle"]


BOOK = b"""herd,cow,date,event,product,milk_ok_date
Hill,1,2024-03-11,lame,Penicillin,2024-03-30
Hill,2,2024-03-11,treatment,Tubes,2024-03-25
Hill,3,2024-03-12,sold,,
Hill,4,2024-03-11,treatment,Tubes,2024-03-15
Hill,5,2024-03-11,treatment,Penicillin,
Hill,5,2024-03-11,treatment,,2024-03-13
Hill,6,2024-03-18,calved,,
"""


def kept_out(farm):
    cows = farm.keep_out(pd.Timestamp("2024-03-20")).cows
    return {cow.cow: cow.milk_ok_date.day if cow.milk_ok_date else 0 for cow in cows}


def test_a_version_2_farm_keeps_its_corrections_and_takes_its_files_again(tmp_path, herdlens):
    """It was given BOOK. Cow 2's date was shortened, 3's sale deleted and her dose typed, and 4's
    dose got a note, which then hid the longer date of a later file.
    """
    path = shutil.copy(SAVED / "farm-2-corrected.herdlens", tmp_path / "farm")
    store, opened = FarmStore.at(path), {"2": 22, "3": 21, "4": 28}
    assert (kept_out(store.farm()), store.farm().settings_of("Hill").tank_limit) == (opened, 250)
    assert store.farm().events.query("cow == '4'")["note"].tolist() == ["swollen"]
    herdlens("events", path)
    assert "missed: book.csv, later.csv." in herdlens.said
    assert path.read_bytes() == (SAVED / "farm-2-corrected.herdlens").read_bytes()

    again = store.add([File("copy.csv", BOOK)]).saved.number
    assert kept_out(store.farm()) == opened | {"1": 30, "5": 0, "6": 22}
    assert (len(store.farm().events), store.farm().files_to_add_again) == (7, ["later.csv"])
    assert store.add([File("copy.csv", BOOK)]).already_in == ["copy.csv"]
    store.undo(again)
    assert kept_out(store.farm()) == opened
    for change in store.farm().ledger.reversible["id"]:
        store.take_back(change)
    assert kept_out(store.farm()) == {"2": 25, "4": 28}


def test_farm_file_version_3(tmp_path):
    """Hill was renamed. Cow 007's date was shortened, 8's dose deleted and 22's purchase typed."""
    store = FarmStore.at(shutil.copy(SAVED / "farm-3.herdlens", tmp_path / "farm"))
    farm = store.farm()
    assert (farm.herds, farm.name_now("Hill")) == (["Dale", "High Hill"], "High Hill")
    assert [farm.settings_of(herd).tank_limit for herd in farm.herds] == [250, 300]
    assert farm.events[["cow", "event", "batch"]].to_numpy().tolist() == [
        ["007", "treatment", "B12"],
        ["21", "calved", ""],
        ["22", "bought", ""],
    ]
    assert kept_out(farm) == {"21": 24, "007": 22}
    for change in farm.ledger.reversible["id"]:
        store.take_back(change)
    assert kept_out(store.farm()) == {"21": 24, "007": 25, "8": 28}
    store.undo(3)
    assert store.farm().events["cow"].tolist() == ["22"]


def test_an_old_file_of_tests_that_is_added_again_overrules_no_correction(tmp_path):
    store = FarmStore.at(shutil.copy(SAVED / "farm-2-corrected.herdlens", tmp_path / "farm"))
    rows = [b"herd,cow,test_date,scc\n", *(b"Hill,%d,2024-03-10,50\n" % c for c in range(1, 8))]
    store.add([File("fix.csv", rows[0] + b"Hill,1,2024-03-10,90")])
    store.add([File("tests.csv", b"".join(rows))])
    assert store.farm().tests["scc"].tolist()[:2] == [90, 50]


def test_a_version_1_farm_takes_events_and_leaves_a_copy(tmp_path):
    store = FarmStore.at(shutil.copy(SAVED / "farm-1.herdlens", tmp_path / "farm.herdlens"))
    before = store.farm()
    store.record(
        pd.DataFrame([{"herd": "Hill", "cow": "007", "date": "2026-01-01", "event": "sold"}])
    )
    after, copy = store.farm(), read_farm(tmp_path / "farm.before-version-2.herdlens")
    assert (len(after.events), len(copy.events), after.settings) == (1, 0, before.settings)
    assert after.tests.equals(before.tests)


def test_mastitis_model_version_1():
    model = CodeModel.from_file((SAVED / "mastitis-1.json").read_bytes())
    assert model.probabilities(pd.DataFrame({"scc": [400]}))[0] == pytest.approx(
        [0.045, 0.563, 0.392], abs=1e-3
    )


def test_breed_model_version_1():
    model = BreedModel.from_file((SAVED / "breed-1.json").read_bytes())
    chances = model.chances([Sighting(None, np.full(1536, 0.02), None)]).iloc[0]
    assert chances.to_dict() == pytest.approx({"Blue": 0.55, "Red": 0.45}, abs=1e-3)
    assert (model.proven, model.likeness) == (["Blue", "Red"], None)


def test_breed_model_version_2():
    model = BreedModel.from_file((SAVED / "breed-2.json").read_bytes())
    seen = [Sighting(None, np.full(1536, 0.02), None)]
    assert model.chances(seen).iloc[0]["Blue"] == pytest.approx(0.55, abs=1e-3)
    assert model.proven == ["Blue"]
    assert [model.likeness.holds(seen, breed) for breed in ("Blue", "Red")] == [True, False]
