"""Commands and Python, on a farm."""

import re
import subprocess
import sys

import pandas as pd
import pytest

from core import Farm, InputError, read_farm
from core.assets import ASSETS
from core.farm.store import FarmStore
from core.records.history import history_file
from core.scc.bands import Bands
from core.scc.forecaster import shipped_forecaster
from core.scc.outlook import Outlook


@pytest.fixture
def months(herd, tmp_path):
    files = [tmp_path / "earlier.csv", tmp_path / "latest.csv"]
    for file, rows in zip(files, (herd["herd_test"] < 9, herd["herd_test"] == 9), strict=True):
        file.write_bytes(history_file(herd[rows]))
    return files


@pytest.mark.parametrize("command", ["forecast", "backtest", "classify", "history"])
def test_a_farm_file_gives_what_its_files_give(herdlens, months, herd_file, own_farm, command):
    for file in months:
        herdlens("add", file)
    assert "Added to your herd" in herdlens.said
    saved = own_farm.read_bytes()
    pd.testing.assert_frame_equal(herdlens(command, own_farm), herdlens(command, herd_file))
    assert own_farm.read_bytes() == saved


def test_a_farm_and_a_new_file_are_read_together_without_saving(
    herdlens, months, herd_file, tmp_path
):
    farm = tmp_path / "other.db"
    herdlens("add", months[0], "--farm", farm)
    saved = farm.read_bytes()
    pd.testing.assert_frame_equal(
        herdlens("forecast", months[1], farm), herdlens("forecast", herd_file)
    )
    assert farm.read_bytes() == saved


def test_a_command_follows_the_farms_settings_unless_an_option_overrules(
    herdlens, herd_file, own_farm
):
    herdlens("add", herd_file)
    FarmStore.at(own_farm).change_settings(bands=Bands(30, 60), scc_model="tbeso-bp")
    for options, equivalent in (
        ([], ["--limits", 30, 60, "--model", "tbeso-bp"]),
        (["--bands", "standard"], ["--model", "tbeso-bp"]),
    ):
        pd.testing.assert_frame_equal(
            herdlens("forecast", own_farm, *options), herdlens("forecast", herd_file, *equivalent)
        )


def test_adding_a_backup_to_no_farm_restores_it(herdlens, herd_file, own_farm, tmp_path):
    herdlens("add", herd_file)
    FarmStore.at(own_farm).change_settings(tank_limit=250)
    herdlens("add", own_farm, "--farm", tmp_path / "new")
    assert read_farm(tmp_path / "new").settings.tank_limit == 250


def test_a_refused_file_leaves_no_farm_behind(herdlens, tmp_path, own_farm):
    (tmp_path / "a.csv").write_text("cow,date,scc\n1,03/04/24,80")
    assert "--date-order" in herdlens("add", tmp_path / "a.csv", refuses=True)
    assert FarmStore.at(own_farm).farm().is_blank


def test_the_python_examples_in_the_docs_run(months, tmp_path):
    manual = (ASSETS.parent / "docs" / "commands.md").read_text()
    examples = re.findall(r"```python\n(.*?)```", manual, re.S)
    months[0].rename(tmp_path / "march.csv")
    months[1].rename(tmp_path / "april.xlsx")
    assert len(examples) == 2
    for example in examples:
        ran = subprocess.run(
            [sys.executable, "-c", example], cwd=tmp_path, capture_output=True, text=True
        )
        assert "p_high" in ran.stdout, ran.stderr


@pytest.mark.parametrize(
    "shuffle",
    [
        lambda tests: tests.sample(frac=1, random_state=0),
        lambda tests: tests.sort_values("test_date"),
        lambda tests: tests.iloc[::-1, :12].astype({"cow": str, "herd": str, "test_date": str}),
    ],
)
def test_tests_are_sorted_where_they_enter(herd, shuffle):
    pd.testing.assert_frame_equal(Farm(shuffle(herd)).forecast(), Farm(herd).forecast())
    cows = Outlook.of(shuffle(herd), shipped_forecaster()).cows(Bands())
    assert cows["forecast"].sum() == Farm(herd).forecast()["forecast"].sum()


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda tests: tests.drop(columns="scc"), "no column named scc"),
        (lambda tests: pd.concat([tests, tests.head(1)]), "two rows on"),
        (lambda tests: tests.iloc[:, :12].assign(milk=-1), "Milk is negative"),
        (lambda tests: tests.iloc[:, :12].assign(test_date=None), "needs a cow and a test date"),
        (lambda tests: tests.iloc[:, :12].assign(scc="high"), "not numbers"),
    ],
)
def test_and_validated(herd, spoil, says):
    with pytest.raises(InputError, match=says):
        Farm(spoil(herd))
