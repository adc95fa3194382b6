import json
from pathlib import Path

import pytest

from core.errors import InputError
from core.mastitis.model import CodeModel
from core.model_file import UPGRADES, read_model, write_model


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
