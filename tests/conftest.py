import io
import os
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import settings

from core.breed.weights import find_weights
from core.cli import main
from core.errors import InputError
from core.records.history import history_file
from core.records.simulated import simulated_herd
from tests import pictures

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def own_farm(tmp_path_factory, monkeypatch):
    """So that no test can reach the farm of whoever runs it."""
    path = tmp_path_factory.mktemp("own") / "farm.herdlens"
    monkeypatch.setenv("HERDLENS_FARM", str(path))
    return path


@pytest.fixture(scope="session")
def herd():
    return simulated_herd(cows=150, tests=10, seed=1)


@pytest.fixture(scope="session")
def herd_file(herd, tmp_path_factory):
    path = tmp_path_factory.mktemp("herd") / "herd.csv"
    path.write_bytes(history_file(herd))
    return path


@pytest.fixture
def herdlens(capsys):
    """Run a command. Returns its CSV, or its message when it is expected to refuse."""

    def run(*arguments, refuses=False):
        status = main([str(argument) for argument in arguments])
        out, run.said = capsys.readouterr()
        assert status == (2 if refuses else 0), run.said
        if refuses:
            return run.said
        return pd.read_csv(io.StringIO(out), dtype={"cow": str}) if out else None

    return run


@pytest.fixture(scope="session")
def real_data():
    if not os.environ.get("HERDLENS_DATA"):
        pytest.skip("HERDLENS_DATA does not name the real data")
    return Path(os.environ["HERDLENS_DATA"])


@pytest.fixture(scope="session")
def backbone_weights():
    try:
        return find_weights()
    except InputError:
        pytest.skip("the photo model cannot be downloaded")


@pytest.fixture
def colour_backbone(monkeypatch):
    """Stands in for DINOv2, whose weights are a download: see `tests.pictures.look`."""
    monkeypatch.setattr("core.breed.viewer.find_weights", lambda progress: None)
    monkeypatch.setattr("core.breed.backbone.load_backbone", lambda weights: pictures)
