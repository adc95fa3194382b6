import json
from pathlib import Path

import numpy as np
import onnx
import pandas as pd
import pytest

from core.assets import MODELS
from core.breed.model import BreedModel
from core.breed.sighting import Sighting
from core.errors import InputError
from core.mastitis.model import CodeModel
from core.model_file import UPGRADES, read_model, write_model
from core.records.simulated import simulated_herd
from core.report.mastitis.codes import worded_codes
from core.scc.bands import Bands
from core.scc.bp.forecaster import BpForecaster
from core.scc.outlook import Outlook


def version_of(data):
    return json.loads(data)["version"]


def test_an_older_file_takes_only_the_steps_that_it_lacks(monkeypatch):
    steps, files = [], []
    monkeypatch.setitem(UPGRADES, "mastitis", steps)
    for step in (lambda saved: {"n": saved["n"] + 1}, lambda saved: {"n": saved["n"] * 10}):
        files.append(write_model("mastitis", {"n": 2}))
        steps.append(step)
    files.append(write_model("mastitis", {"n": 2}))
    assert list(map(version_of, files)) == [1, 2, 3]
    assert [read_model(data, "mastitis", dict)["n"] for data in files] == [30, 20, 2]


def test_raising_one_version_keeps_released_files_open_and_other_kinds_as_they_are(monkeypatch):
    others = version_of(write_model("breed", {}))
    steps = [*UPGRADES["mastitis"], lambda saved: saved | {"name": "upgraded"}]
    monkeypatch.setitem(UPGRADES, "mastitis", steps)
    released = Path(__file__).with_name("saved") / "mastitis-1.json"
    assert CodeModel.from_file(released.read_bytes()).name == "upgraded"
    assert version_of(write_model("breed", {})) == others


def test_only_a_greater_version_is_newer():
    file = json.loads(write_model("scc", {}))
    file["version"] += 1
    with pytest.raises(InputError, match="newer Herdlens"):
        read_model(json.dumps(file).encode(), "scc", dict)


@pytest.mark.parametrize("version", [0, -1, 1.5, 2.5, "1", "two", None, True, [1]])
def test_a_nonsense_version_is_damage(version):
    file = json.loads(write_model("scc", {})) | {"version": version}
    with pytest.raises(InputError, match="damaged"):
        read_model(json.dumps(file).encode(), "scc", dict)


def with_each_number_as(part, number):
    """Copies of a saved model: each has one array all set to the number, or only its first."""
    if isinstance(part, dict):
        for key, value in part.items():
            yield from (part | {key: spoilt} for spoilt in with_each_number_as(value, number))
    elif isinstance(part, list) and part:
        for at in {0, len(part) - 1} if len(part) > 4 else range(len(part)):
            for spoilt in with_each_number_as(part[at], number):
                yield [*part[:at], spoilt, *part[at + 1 :]]
        if all(isinstance(item, int | float) for item in part):
            yield [number] * len(part)
    elif isinstance(part, int | float):
        yield number


HERD = simulated_herd(cows=4, tests=3)


def scc_answers(data):
    cows = Outlook.of(HERD, BpForecaster.from_file(data)).cows(Bands())
    assert (cows["low"] <= cows["high"]).all()
    return cows[["forecast", "low", "high", "p_high"]]


def mastitis_answers(data):
    model = CodeModel.from_file(data)
    extremes = pd.DataFrame(dict.fromkeys(model.fields, (1.0, 30.0, 9e3))).assign(cow="a")
    return worded_codes(extremes, model)[["p_I", "p_II", "p_III"]]


def breed_answers(data):
    model = BreedModel.from_file(data)
    return model.head.chances([Sighting(None, np.full(1536, 9.0), None)])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("number", [1e308, -1e30, 10**30, 9e8, 1e-300, 0, -1])
@pytest.mark.parametrize(
    ("name", "answers"),
    [("scc-1", scc_answers), ("mastitis-1", mastitis_answers), ("breed-2", breed_answers)],
)
def test_an_absurd_number_is_refused_or_still_gives_answers(name, answers, number):
    file = json.loads((Path(__file__).with_name("saved") / f"{name}.json").read_bytes())
    refused = []
    for spoilt in with_each_number_as(file["model"], number):
        try:
            found = answers(write_model(file["herdlens_model"], spoilt))
        except InputError:
            refused.append(spoilt)
        else:
            assert np.isfinite(np.asarray(found, float)).all()
    assert refused or 0 <= number < 1


@pytest.mark.parametrize("factor", [np.nan, 1e30, 1e4])
def test_a_network_with_absurd_weights_is_refused(herdlens, herd_file, tmp_path, factor):
    network = onnx.load(MODELS / "scc-gru.onnx")
    for tensor in network.graph.initializer:
        if tensor.name.endswith("head.3.bias"):
            values = onnx.numpy_helper.to_array(tensor) * np.float32(factor)
            tensor.CopyFrom(onnx.numpy_helper.from_array(values, tensor.name))
    onnx.save(network, path := tmp_path / "absurd.onnx")
    assert "gives no forecasts" in herdlens("forecast", herd_file, "--model", path, refuses=True)
