import signal
import subprocess
import sys

import pytest

from core import __version__
from core.assets import ASSETS
from core.cli import _parser, main
from core.scc.bands import Bands
from core.scc.forecaster import shipped_forecaster
from core.scc.outlook import Outlook, worst_first

PROMISED = "herd,cow,test_date,scc,forecast,low,high,p_high,band,band_today".split(",")  # noqa: SIM905


def test_forecast_gives_the_numbers_of_the_page(herdlens, herd, herd_file):
    printed = herdlens("forecast", herd_file)
    shown = worst_first(Outlook.of(herd, shipped_forecaster()).cows(Bands()))
    assert list(printed)[:10] == PROMISED
    for name in ("cow", "forecast", "p_high", "band"):
        assert printed[name].tolist() == shown[name].tolist()


def test_backtest_adds_the_actual_count_and_scores(herdlens, herd_file):
    assert list(herdlens("backtest", herd_file))[:11] == [*PROMISED, "actual"]
    assert "same as last test" in herdlens.said


def test_a_question_names_the_option_that_answers_it(herdlens, tmp_path):
    file = tmp_path / "a.csv"
    file.write_text("cow,date,scc\n=1+1,03/04/24,250")
    assert "--date-order day-first or month-first" in herdlens("forecast", file, refuses=True)
    printed = herdlens("forecast", file, "--date-order", "day-first", "--limits", 100, 300)
    assert printed[["cow", "test_date", "band_today"]].iloc[0].tolist() == [
        "'=1+1",
        "2024-04-03",
        "amber",
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["missing.csv"], "missing.csv cannot be opened"),
        (["--column", "scc=Nope"], "No column is headed “Nope”"),
        (["--model", "README.md"], "not a Herdlens model"),
        (["--out", "no/such/folder.csv"], "cannot be written"),
        (["--max-rows", "10"], "limit of 10 rows"),
    ],
)
def test_bad_input_exits_with_a_message(herdlens, herd_file, options, message):
    assert message in herdlens("forecast", herd_file, *options, refuses=True)


def test_an_input_is_never_overwritten(herdlens, herd_file):
    assert "one of the input files" in herdlens(
        "forecast", herd_file, "--out", herd_file, refuses=True
    )


def test_a_trained_model_drives_the_forecast(herdlens, herd_file, tmp_path):
    herdlens("train", "scc", herd_file, "--method", "so-bp", "--out", tmp_path / "m.json")
    own, shipped = (
        herdlens("forecast", herd_file, "--model", tmp_path / "m.json"),
        herdlens("forecast", herd_file),
    )
    assert set(own["cow"]) == set(shipped["cow"])
    assert own["p_high"].sum() != shipped["p_high"].sum()


@pytest.mark.parametrize("command", ["forecast", "classify"])
def test_scoring_does_not_import_torch(herd_file, command):
    script = (
        f"import sys, core.cli; assert core.cli.main({[command, str(herd_file)]}) == 0;"
        "assert 'torch' not in sys.modules"
    )
    subprocess.run(
        [sys.executable, "-c", script], cwd=ASSETS.parent, check=True, capture_output=True
    )


def test_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"herdlens {__version__}\n"


INTERRUPT = """
import os, signal, sys
def interrupt(event, details):
    if {moment}:
        try:
            signal.raise_signal({signal})
        except KeyboardInterrupt as error:
            raise ImportError("as an extension module would") from error
sys.addaudithook(interrupt)
from core.cli import main
sys.exit(main())
"""


@pytest.mark.parametrize(
    "moment",
    ["event == 'import' and details[0] == 'numpy'", "event == 'os.rename' and 'old' in details[1]"],
    ids=["importing", "writing"],
)
def test_ctrl_c_leaves_no_traceback_and_no_half_file(herd_file, tmp_path, moment):
    out = tmp_path / "old.csv"
    out.write_text("old")
    script = INTERRUPT.format(moment=moment, signal=int(signal.SIGINT))
    ran = subprocess.run(
        [sys.executable, "-B", "-c", script, "history", herd_file, "--out", out],
        cwd=ASSETS.parent,
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, "Traceback" in ran.stderr) == (130, False)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_every_option_has_help():
    parsers, silent = [_parser()], []
    for parser in parsers:
        parser.format_help()
        for action in parser._actions:
            if isinstance(action.choices, dict):
                parsers += action.choices.values()
            elif not action.help:
                silent.append(f"{parser.prog} {action.dest}")
    assert len(parsers) > 12
    assert silent == []
