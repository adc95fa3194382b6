"""Commands never destroy data."""

import os
import shlex
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from core.assets import ASSETS, MODELS
from tests.files import xlsx

MARCH = "cow,test_date,milk (kg),scc (x1000)\n1,2025-03-14,30,50\n2,2025-03-14,25,400\n"
APRIL = "cow,test_date,milk (kg),scc (x1000)\n1,2025-04-15,29,60\n2,2025-04-15,24,300\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs /dev, links and modes")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, herdlens):
    monkeypatch.chdir(tmp_path)
    Path("march.csv").write_text(MARCH)
    Path("april.csv").write_text(APRIL)
    herdlens("history", "march.csv", "--out", "history.csv")


@pytest.fixture
def refusal(herdlens):
    """The message of a command that is refused, and changes no file."""

    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    def run(command):
        before, said = files(), herdlens(*command.split(), refuses=True)
        assert files() == before
        return said

    return run


def shell(command, before=""):
    script = f"import sys; from core.cli import main; {before}sys.exit(main())"
    return subprocess.run(
        f"{shlex.join([sys.executable, '-B', '-c', script])} {command}",
        shell=True,
        env=os.environ | {"PYTHONPATH": str(ASSETS.parent)},
        capture_output=True,
        text=True,
    )


@posix_only
@pytest.mark.parametrize(
    "command",
    [
        "history march.csv --problems march.csv",
        "history march.csv april.csv --out march.csv",
        "history history.csv --problems history.csv",
        "backtest march.csv --out soft.csv",
        "classify soft.csv --out hard.csv",
        "forecast march.csv --model m.json --out m.json",
        "train scc march.csv --out march.csv",
        "train mastitis march.csv --label code --out march.csv",
        "breed photos/a/1.jpg --out photos/a/1.jpg",
        "breed photos --out photos/a/1.jpg",
        "train breed photos --out hard.jpg",
    ],
)
def test_no_output_replaces_an_input(refusal, command):
    Path("photos/a").mkdir(parents=True)
    Path("photos/a/1.jpg").write_text("photo")
    Path("m.json").write_text("model")
    Path("soft.csv").symlink_to("march.csv")
    Path("hard.csv").hardlink_to("march.csv")
    Path("hard.jpg").hardlink_to("photos/a/1.jpg")
    assert "one of the input files" in refusal(command)


@pytest.mark.parametrize(
    ("outputs", "message"),
    [
        ("--out new.csv --problems ./sub/../new.csv", "two outputs"),
        ("--out new.csv --problems no/p.csv", "its folder does not exist"),
        ("--out sub", "sub cannot be written"),
        ("--out march.csv/new.csv", "cannot be written"),
    ],
)
def test_outputs_are_checked_before_any_file_is_read(refusal, outputs, message):
    Path("sub").mkdir()
    assert message in refusal(f"history missing.csv {outputs}")


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="root may write anywhere")
def test_read_only_files_and_folders_are_respected(refusal):
    Path("locked").mkdir(0o555)
    Path("kept.csv").touch(0o444)
    for out in ("locked/new.csv", "kept.csv"):
        assert "Permission denied" in refusal(f"forecast missing.csv --out {out}")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (MARCH.encode(), "holds records"),
        (b"Stock No;Day;Zz\nA;14.03.2025;50\n", "holds records"),
        (b"101,50\n102,60\n103,70\n104,80\n", "holds records"),
        (xlsx(Summary=[["Cow", "SCC"], [1, 50]]), "holds records"),
        (b"%PDF-1.4 from the lab", "may hold records"),
        ((MODELS / "mastitis.json").read_bytes(), "trained model"),
        ((MODELS / "scc-gru.onnx").read_bytes(), "trained model"),
    ],
    ids=["export", "unknown headers", "no headers", "workbook", "pdf", "model", "onnx"],
)
def test_other_files_of_value_are_not_replaced(refusal, content, message):
    Path("old").write_bytes(content)
    for command in ("forecast", "history"):
        assert message in refusal(f"{command} april.csv --out old")


def test_a_database_is_not_replaced(refusal):
    database = sqlite3.connect("farm")
    database.execute("create table cows (tag)")
    database.close()
    assert "is a database" in refusal("history april.csv --out farm")


def test_only_the_history_command_replaces_a_history(refusal):
    assert "is a history file" in refusal("forecast april.csv --out history.csv")
    assert "is a history file" in refusal("history april.csv --problems history.csv")


def test_a_month_never_replaces_the_history_but_can_be_added_to_it(refusal, herdlens):
    safe = refusal("history april.csv --out history.csv").split("run: herdlens ")[1].split()
    assert safe == ["history", "history.csv", "april.csv", "--out", "history.csv"]
    for _ in range(2):
        herdlens(*safe)
        assert herdlens("history", "history.csv")["scc"].tolist() == [50, 60, 400, 300]


def test_a_history_can_be_made_again_from_its_files_and_more(herdlens):
    herdlens("history", "march.csv", "april.csv", "--out", "history.csv")
    assert len(herdlens("history", "history.csv")) == 4


@pytest.mark.parametrize(
    ("change", "options", "lost"),
    [
        (lambda text: text.replace("2,2025-03-14", "2,soon"), "", "line 3"),
        (lambda text: text.replace(",25,", ",plenty,"), "", "line 3"),
        (lambda text: text.replace("\n", ",Vet's word\n"), "", "column “Vet's word”"),
        (lambda text: text, "--column milk=", "column “milk”"),
    ],
    ids=["row", "value", "added column", "column left out"],
)
def test_a_history_is_not_updated_if_part_of_it_was_not_read(refusal, change, options, lost):
    history = Path("history.csv")
    history.write_text(change(history.read_text("utf-8")), "utf-8")
    assert lost in refusal(f"history history.csv april.csv --out history.csv {options}")


def test_a_history_is_not_updated_if_new_files_set_one_of_its_rows_aside(refusal, herdlens):
    header = "cow,test_date,scc (x1000)\n"
    Path("late.csv").write_text(f"{header}0,2026-04-15,50\n")
    herdlens("history", "late.csv", "--out", "small.csv")
    rows = [f"{cow},2025-{day},50\n" for cow in range(1, 60) for day in ("02-14", "03-14", "04-15")]
    Path("herd.csv").write_text(header + "".join(rows))
    assert "a row dated 2026-04-15" in refusal("history small.csv herd.csv --out small.csv")


@pytest.mark.parametrize(
    "command",
    [
        "forecast HERD --out out.csv",
        "backtest HERD --out out.csv",
        "classify HERD --out out.csv",
        "report HERD --out out.pdf",
        "report HERD --out out.xlsx",
        "history march.csv march.csv --out out.csv --problems problems.csv",
        "breed photos --out photos/out.csv",
    ],
)
def test_a_command_can_run_again_over_its_own_output(herdlens, herd_file, command):
    Path("photos").mkdir()
    Path("photos/1.jpg").write_text("unreadable")
    for _ in range(2):
        herdlens(*(herd_file if word == "HERD" else word for word in command.split()))


def test_training_may_replace_a_model(refusal):
    Path("m.json").write_bytes((MODELS / "scc-tbeso-bp.json").read_bytes())
    assert "missing.csv cannot be opened" in refusal("train scc missing.csv --out m.json")


@posix_only
def test_a_link_is_followed_and_permissions_are_kept(herdlens):
    Path("history.csv").chmod(0o640)
    Path("link.csv").symlink_to("history.csv")
    herdlens("history", "history.csv", "april.csv", "--out", "link.csv")
    assert Path("link.csv").is_symlink()
    assert Path("history.csv").stat().st_mode & 0o777 == 0o640
    assert "2025-04-15" in Path("history.csv").read_text()


@posix_only
def test_devices_and_pipes_are_written_and_not_replaced(herdlens):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    herdlens("history", "march.csv", "--out", "pipe", "--problems", "pipe")
    assert os.read(reader, 9999).startswith(Path("history.csv").read_bytes() + b"File,Line")
    os.close(reader)
    Path("log").write_text("earlier\n")
    assert shell("history march.csv --out /dev/stdout --problems /dev/null >> log").returncode == 0
    assert Path("log").read_bytes() == b"earlier\n" + Path("history.csv").read_bytes()


@posix_only
@pytest.mark.parametrize(
    ("where", "name"), [("--out history.csv", "history.csv"), ("> new.csv", "Standard output")]
)
def test_a_full_disk_is_reported_and_leaves_the_old_file(where, name):
    before = Path("history.csv").read_bytes()
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99)); "
    ran = shell(f"history history.csv april.csv {where}", no_room)
    assert ran.returncode == 2
    assert ran.stderr.endswith(f"herdlens: {name} cannot be written: File too large.\n")
    assert Path("history.csv").read_bytes() == before
    assert not list(Path().glob(".*"))
