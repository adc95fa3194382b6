"""Nothing leaves the computer. ONNX Runtime's device id under the home folder is the telltale."""

import os
import subprocess
import sys

import pytest

from core.assets import ASSETS
from core.cli import main

ROOT = ASSETS.parent
FORECASTS = {
    "command": "from core.cli import main; assert main(['forecast', sys.argv[1]]) == 0",
    "python": """
from core.records.reader import open_paths, read_records
from core.scc.forecaster import shipped_forecaster
from core.scc.outlook import Outlook
Outlook.of(read_records(open_paths(sys.argv[1:])).table, shipped_forecaster())
""",
    "page": f"""
from streamlit.testing.v1 import AppTest
app = AppTest.from_file({str(ROOT / "app.py")!r}, default_timeout=120).run()
app.file_uploader[0].set_value([("herd.csv", open(sys.argv[1], "rb").read(), "text/csv")]).run()
assert not app.exception, app.exception
assert app.dataframe and "simulated" not in str([i.value for i in app.info])
""",
}


@pytest.fixture
def run(tmp_path):
    """Runs Python in a new home folder, and returns what it printed."""

    def run(script, *arguments):
        # Only these are passed on: CI and a dozen like it quieten ONNX Runtime by themselves,
        # XDG_CACHE_HOME moves its file, and this process has Herdlens's own switches set.
        kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
        home = dict.fromkeys(("HOME", "USERPROFILE"), str(tmp_path))
        ran = subprocess.run(
            [sys.executable, "-c", f"import sys\n{script}", *arguments],
            env=kept | home | {"PYTHONPATH": str(ROOT)},
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert ran.returncode == 0, ran.stderr
        return ran.stdout

    return run


@pytest.mark.parametrize("way_in", FORECASTS)
def test_a_forecast_leaves_a_new_home_folder_empty(run, tmp_path, herd_file, way_in):
    run(f"{FORECASTS[way_in]}\nassert 'onnxruntime' in sys.modules", herd_file)
    assert list(tmp_path.rglob("*")) == []


def test_a_swarm_search_leaves_no_log_or_font_cache(run, tmp_path):
    run("""
import numpy as np
from core.search.interface import Bounds
from core.search.swarm import ParticleSwarm
ParticleSwarm(4, 2).minimise(lambda points: points.sum(axis=1), Bounds(np.zeros(2), np.ones(2)))
""")
    assert list(tmp_path.rglob("*")) == []


def test_an_onnxruntime_that_the_host_imported_first_is_told_to_stop(run):
    # A stand-in, because the real one would start reporting.
    assert "stopped" in run("""
from types import SimpleNamespace
sys.modules["onnxruntime"] = SimpleNamespace(disable_telemetry_events=lambda: print("stopped"))
import core
""")


@pytest.mark.parametrize("imports", ["core, {}", "{}, core"])
def test_the_model_hub_keeps_quiet_whichever_is_imported_first(run, imports):
    modules = imports.format("huggingface_hub.constants as settings")
    run(f"import {modules}; assert settings.HF_HUB_DISABLE_TELEMETRY")


# In place of the server: the lookup that it makes for a strange origin, printed and not made.
WELCOME_ONLY = """
from streamlit import config, net_util
from streamlit.web import bootstrap
net_util._make_blocking_http_get = lambda url, timeout: print("asked", url)
def welcome(*_, **__):
    print("statistics", config.get_option("browser.gatherUsageStats"))
    print("public address", net_util.get_external_ip())
bootstrap.run_asgi_app = welcome
"""


def test_the_dashboard_does_not_look_up_its_public_address(run, monkeypatch):
    command = []
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(os, "execv", lambda *_: None)
    monkeypatch.setattr(subprocess, "call", command.extend)
    main(["--server.address", "0.0.0.0", "--server.headless", "true"])
    script, *arguments = command[command.index("-c") + 1 :]
    printed = run(WELCOME_ONLY + script, *arguments)
    assert "statistics False" in printed
    assert "public address None" in printed
    assert "asked" not in printed
