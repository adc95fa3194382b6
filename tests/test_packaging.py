import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest

from core import __version__, platforms
from core.assets import ASSETS

ROOT = ASSETS.parent
FOLDERS = ["core", "ui", "pages", "assets", ".streamlit"]


def test_the_wheel_holds_the_whole_app_and_runs_elsewhere(tmp_path, herd_file):
    source = tmp_path / "source"
    for folder in FOLDERS:
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for file in ("app.py", "setup.py"):
        shutil.copy(ROOT / file, source)
    wanted = {
        f"herdlens/{p.relative_to(source).as_posix()}" for p in source.rglob("*") if p.is_file()
    }
    for file in ("pyproject.toml", "requirements.txt", "README.md"):
        shutil.copy(ROOT / file, source)
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation"],
        cwd=source,
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next((source / "dist").glob(f"herdlens-{__version__}-*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == wanted
        wheel.extractall(tmp_path / "site")
    script = "from herdlens.core import cli; print(cli.__file__); raise SystemExit(cli.main())"
    ran = subprocess.run(
        [sys.executable, "-c", script, "forecast", herd_file],
        cwd=tmp_path / "site",
        check=True,
        capture_output=True,
        text=True,
    )
    assert ran.stdout.startswith(str(tmp_path / "site"))


def test_the_server_is_private_by_default():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    assert (config["server"]["address"], config["browser"]["gatherUsageStats"]) == (
        "localhost",
        False,
    )


@pytest.mark.parametrize(
    ("place", "reason"),
    [
        (((3, 11), "linux", "x86_64"), None),
        (((3, 14), "darwin", "arm64"), None),
        (((3, 13), "win32", "amd64"), None),
        (((3, 10), "linux", "x86_64"), "3.11 to 3.14, and this is 3.10"),
        (((3, 15), "linux", "aarch64"), "this is 3.15"),
        (((3, 12), "darwin", "x86_64"), "Intel Mac"),
        (((3, 12), "win32", "arm64"), "ARM or 32-bit Windows"),
        (((3, 12), "linux", "armv7l"), "Linux for armv7l"),
    ],
)
def test_where_it_runs(place, reason):
    found = platforms.refusal(*place)
    assert reason in found if reason else found is None


def test_the_command_and_the_metadata_refuse_the_same_pythons(herdlens, monkeypatch):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"]
    assert declared == f">=3.{platforms.OLDEST[1]},<3.{platforms.NEWEST[1] + 1}"
    monkeypatch.setattr(platforms, "NEWEST", (3, 10))
    assert "needs Python" in herdlens("forecast", "any.csv", refuses=True)
