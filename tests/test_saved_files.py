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
    assert farm.settings == Settings(
        dry_off=DryOffRule(name=RuleName.UK),
        open_herd="Hill",
        targets=Targets(chronic=0.05),
        prices=Prices((0, 200), (0.5, 0.4)),
        species={"Hill": Species.BUFFALO},
        buffalo_tank_limit=300,
        ticks={"Hill": Ticks("2024-03-15", ("007",))},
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
