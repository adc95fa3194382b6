import shutil
import subprocess
import sys
import tomllib
import zipfile

from core import __version__
from core.assets import ASSETS

ROOT = ASSETS.parent
FOLDERS = ["core", "ui", "pages", "assets", ".streamlit"]


def test_the_wheel_holds_the_whole_app_and_runs_elsewhere(tmp_path, herd_file):
    source = tmp_path / "source"
    for folder in FOLDERS:
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    shutil.copy(ROOT / "app.py", source)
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
