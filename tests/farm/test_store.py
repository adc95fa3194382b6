"""What goes into a farm comes out again, whatever happens in between."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from unittest.mock import patch

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.assets import ASSETS
from core.errors import InputError
from core.farm import schema
from core.farm.imports import HerdChange
from core.farm.settings import Settings
from core.farm.store import FarmStore
from core.records.choices import Choices, DateOrder, MilkUnit, Question, SccUnit
from core.records.history import history_file
from core.records.opening import Answers
from core.records.sheets.containers import File
from core.scc.bands import Bands

IN_COUNTS = {"units": {"show_scores": False}}
SCC_MODEL = (ASSETS.parent / "tests" / "saved" / "scc-1.json").read_bytes()


def month(number, counts, herd=None, calved="2023-12-01", name=None, first=1):
    head, start = ("herd,", f"{herd},") if herd else ("", "")
    rows = "".join(
        f"{start}{cow},2024-{number:02}-15,{calved},{scc}\n"
        for cow, scc in enumerate(counts, first)
    )
    return File(name or f"{number}.csv", f"{head}cow,test_date,calving_date,scc\n{rows}".encode())


def answering(**choices):
    return Answers(for_all=Choices(**choices))


def counts(store):
    return store.farm().tests["scc"].tolist()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "my #1.herdlens"


@pytest.fixture(params=["file", "memory"])
def store(request, path):
    return FarmStore.at(path) if request.param == "file" else FarmStore()


def test_an_upload_adds_to_the_farm_and_says_what_is_new(store):
    assert store.add([month(1, [50, 900])]).saved.changes == [
        HerdChange("", True, 2, 0, 0, **IN_COUNTS)
    ]
    added = store.add([month(1, [50, 90, 70], name="again.csv"), month(2, [60])])
    assert added.saved.changes == [HerdChange("", False, 2, 1, 1, **IN_COUNTS)]
    assert added.records.corrections[["was", "now"]].to_numpy().tolist() == [[900, 90]]
    assert counts(store) == [50, 60, 90, 70]


def test_the_same_file_twice_changes_nothing_even_after_a_correction(store):
    store.add([month(1, [50, 900])])
    store.add([month(1, [50, 90])])
    before = store.farm()
    assert store.add([month(1, [50, 900], name="copy.csv")]).already_in == ["copy.csv"]
    assert store.farm() is before


def test_an_old_history_file_does_not_take_back_a_correction(store):
    store.add([month(1, [50, 900])])
    history = File("history.csv", history_file(store.farm().tests))
    store.add([month(1, [50, 90])])
    store.add([history])
    assert counts(store) == [50, 90]
    store.undo(1)
    assert counts(store) == [50, 90]


@given(
    st.lists(st.tuples(st.integers(1, 3), st.lists(st.integers(20, 999), min_size=1, max_size=3)),
             min_size=2, max_size=4, unique_by=str),
    st.integers(0, 3),
)  # fmt: skip
@settings(max_examples=15)
def test_undoing_any_import_gives_the_farm_that_never_had_it(uploads, which):
    files, which = [month(*upload, herd="A") for upload in uploads], which % len(uploads)
    undone, never = FarmStore(), FarmStore()
    for number, file in enumerate(files):
        undone.add([file])
        if number != which:
            never.add([file])
    with patch("core.farm.imports.ROWS_AT_ONCE", 2):
        undone.undo(which + 1)
    pd.testing.assert_frame_equal(undone.farm().tests, never.farm().tests)


def test_a_list_without_counts_adds_to_a_farm_but_cannot_start_one(store):
    with pytest.raises(InputError, match="no SCC results"):
        store.add([month(2, [0, 0])])
    store.add([month(1, [50, 60])])
    assert "not a herd test" in store.add([month(2, [0, 0])]).records.notes[0]
    assert sorted(store.farm().forecast()["scc"]) == [50, 60]


def test_a_question_or_a_bad_file_leaves_the_farm_as_it_was(store):
    store.add([month(1, [50])])
    before = store.farm()
    for bad in (b"%PDF", b"cow,date,scc\n1,03/04/24,80"):
        with pytest.raises(InputError):
            store.add([month(2, [60]), File("bad.csv", bad)], replacing=1)
    assert (counts(store), store.farm().imports) == ([50], before.imports)


def lab(date, counts=(5, 9, 30)):
    rows = "".join(f"{cow};{date};{scc};40\n" for cow, scc in enumerate(counts))
    return [File("export.csv", f"Bete;date;scc;milk\n{rows}".encode())]


ANSWERED = answering(
    columns={"cow": "Bete"},
    scc_unit=SccUnit.TEN_THOUSANDS,
    milk_unit=MilkUnit.POUNDS,
    date_order=DateOrder.MONTH_FIRST,
)


def test_nothing_is_asked_twice_until_the_answer_is_undone(path):
    FarmStore.at(path).add(lab("03/04/24"), ANSWERED)
    store = FarmStore.at(path)
    store.add(lab("04/05/24"))
    latest = store.farm().tests.iloc[-1]
    assert [str(latest["test_date"].date()), latest["scc"], latest["milk"]] == [
        "2024-04-05",
        300,
        18.14,
    ]
    store.undo(1)
    store.undo(2)
    with pytest.raises(Question):
        store.add(lab("04/05/24"))


def test_a_remembered_answer_gives_way_when_the_lab_changes_its_habit(store):
    store.add(lab("03/04/24"), ANSWERED)
    store.add(lab("25/04/24", [50_000, 90_000, 310_000]))
    latest = store.farm().tests.iloc[-1]
    assert (str(latest["test_date"].date()), latest["scc"]) == ("2024-04-25", 310)


def test_a_file_joins_the_herd_whose_cows_it_has(store):
    store.add([month(1, [50] * 4, "Hill"), month(1, [50] * 4, "Dale", "2023-06-01")])
    assert store.add([month(2, [60] * 4)]).saved.changes[0].herd == "Hill"


def test_a_file_of_unknown_cows_is_asked_about(store):
    store.add([month(1, [50] * 4)])
    with pytest.raises(Question, match="Which herd is it") as asked:
        store.add([month(2, [60] * 4, first=70)])
    assert list(asked.value.options) == ["", "2"]
    store.add([month(2, [60] * 4, first=70)], answering(herd_name=""))
    assert store.farm().herds == [""]


def test_which_herd_is_asked_once_for_files_with_nothing_but_tags(store):
    def bare(number):
        return [File("a.csv", f"cow,date,scc\n1,2024-0{number}-15,80".encode())]

    store.add([month(1, [50], "Hill")])
    with pytest.raises(Question):
        store.add(bare(2))
    store.add(bare(2), answering(herd_name="Hill"))
    store.rename_herd("Hill", "Hill Farm")
    store.add(bare(3))
    assert store.farm().herds == ["Hill Farm"]


def test_a_herd_takes_the_first_name_that_a_file_gives_it(store):
    store.add([month(1, [50, 50])])
    assert store.add([month(2, [60, 60], "Hill")]).saved.changes == [
        HerdChange("Hill", False, 2, 0, 0, **IN_COUNTS)
    ]
    store.undo(2)
    assert store.farm().herds == [""]


def test_a_deleted_herd_is_gone_from_the_file_and_no_undo_brings_it_back(path):
    store = FarmStore.at(path)
    store.add([month(1, [50], "Hill"), month(1, [70], "Dale")])
    store.add([month(2, [80], "Dale")])
    store.add([month(2, [60], "Hill")])
    store.delete_herd("Dale")
    store.undo(3)
    assert (store.farm().herds, counts(store)) == (["Hill"], [50])
    assert b"Dale" not in path.read_bytes()
    key = store.key()
    store.delete_everything()
    assert (store.farm().is_blank, store.farm().imports, store.key()) == (True, [], key)
    assert b"Hill" not in path.read_bytes()


def full_farm(store):
    store.add(lab("03/04/24"), ANSWERED)
    store.change_settings(bands=Bands(80, 150, (60, 120)), milk_price=0.4)
    store.adopt("scc", SCC_MODEL)
    return store


def test_a_backup_restores_everything_but_the_key(store, tmp_path):
    farm, key, backup = full_farm(store).farm(), store.key(), store.backup()
    other = FarmStore.at(tmp_path / "other.herdlens")
    other.add([month(1, [77])])
    other.restore(File("backup", backup))
    restored = other.farm()
    pd.testing.assert_frame_equal(restored.tests, farm.tests)
    chosen = {"scc_model": "own", "show_milk": "pounds", "show_scores": False}
    assert restored.settings_of("") == Settings(Bands(80, 150, (60, 120)), 400, 0.4, **chosen)
    assert (restored.imports, restored.models) == (farm.imports, {"scc": SCC_MODEL})
    assert key.encode() not in backup
    assert counts(FarmStore.at(tmp_path / "other.before-restore.herdlens")) == [77]


def altered(backup, statement):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        database.deserialize(backup)
        database.executescript(statement)
        return database.serialize()


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda backup: b"cow,scc", "not a Herdlens farm"),
        (lambda backup: backup[: len(backup) // 2], "damaged"),
        (lambda backup: altered(backup, "PRAGMA application_id = 7"), "not a Herdlens farm"),
        (lambda backup: altered(backup, "PRAGMA user_version = 99"), "newer Herdlens"),
        (lambda backup: altered(backup, "CREATE VIEW extra AS SELECT 1"), "damaged"),
        (lambda backup: altered(backup, "UPDATE settings SET value = '[]'"), "damaged"),
        (lambda backup: altered(backup, "UPDATE parts SET content = x'00'"), "damaged"),
        (lambda backup: altered(backup, "UPDATE parts SET sha256 = 'ab'"), "damaged"),
        (lambda backup: altered(backup, "DELETE FROM parts WHERE name = 'import/1'"), "damaged"),
    ],
)
def test_a_damaged_foreign_or_newer_file_is_refused_and_harms_nothing(path, spoil, says):
    store = full_farm(FarmStore.at(path))
    before = path.read_bytes()
    with pytest.raises(InputError, match=says):
        store.restore(File("backup", spoil(store.backup())))
    assert path.read_bytes() == before


BACKUP = full_farm(FarmStore()).backup()


@given(st.lists(st.tuples(st.integers(0, len(BACKUP) - 1), st.integers(1, 255)), max_size=30))
@settings(max_examples=100)
def test_flipped_bytes_give_the_same_tests_or_our_own_error(flips):
    content, store = bytearray(BACKUP), FarmStore()
    for place, bits in flips:
        content[place] ^= bits
    with suppress(InputError):
        store.restore(File("backup", bytes(content)))
    assert counts(store) in ([], [50, 90, 300])


def test_somebody_elses_database_is_never_written_to(tmp_path):
    with closing(sqlite3.connect(tmp_path / "theirs.db")) as database:
        database.execute("CREATE TABLE accounts (total)")
    before = (tmp_path / "theirs.db").read_bytes()
    with pytest.raises(InputError, match="not a Herdlens farm"):
        FarmStore.at(tmp_path / "theirs.db").add([month(1, [50])])
    assert (tmp_path / "theirs.db").read_bytes() == before


def test_an_older_file_opens_unchanged_and_is_copied_before_it_is_upgraded(path, monkeypatch):
    FarmStore.at(path).add([month(1, [50])])
    old, version = path.read_bytes(), len(schema.MIGRATIONS) + 1
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ["CREATE TABLE later (x)"]])
    assert (counts(FarmStore.at(path)), path.read_bytes()) == ([50], old)
    FarmStore.at(path).add([month(2, [60])])
    assert counts(FarmStore.at(path)) == [50, 60]
    assert path.with_suffix(f".before-version-{version}.herdlens").read_bytes() == old


ADD_THEN = """
import os, resource, signal, sys
from core.cli import main
from core.farm import parts, saving
{}
sys.exit(main(["add", sys.argv[1], "--farm", sys.argv[2], "--new-herds"]))
"""
MISHAPS = {
    # With so small a cache, the new tests are already in the file when the process dies.
    -9: """
write_part = parts.write_part
def spilling(database, *part):
    database.execute("PRAGMA cache_size = 1")
    return write_part(database, *part)
parts.write_part = spilling
saving.write_import = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
""",
    2: "resource.setrlimit(resource.RLIMIT_FSIZE, [os.path.getsize(sys.argv[2]) + 4096] * 2)",
}


@pytest.mark.parametrize("status", MISHAPS, ids=["killed", "disk full"])
def test_an_import_is_all_or_nothing(path, herd, tmp_path, status):
    store, file = FarmStore.at(path), tmp_path / "large.csv"
    store.add([month(1, [50], "Hill")])
    before = path.read_bytes()
    file.write_bytes(history_file(herd.assign(herd="Dale")))
    command = [sys.executable, "-c", ADD_THEN.format(MISHAPS[status]), file, path]
    ran = subprocess.run(command, cwd=ASSETS.parent, capture_output=True, text=True)
    assert ran.returncode == status, ran.stderr
    assert path.read_bytes() != before if status < 0 else "disk is full" in ran.stderr
    assert (counts(FarmStore.at(path)), len(store.farm().imports)) == ([50], 1)


def test_browsers_and_a_command_write_at_once_and_see_each_others_changes(path, tmp_path):
    watcher, file = FarmStore.at(path), tmp_path / "a.csv"
    file.write_bytes(month(9, [90], "A").data)
    command = [sys.executable, "-c", ADD_THEN.format(""), file, path]
    with subprocess.Popen(command, cwd=ASSETS.parent), ThreadPoolExecutor(4) as pool:
        jobs = [pool.submit(watcher.change_settings, tank_limit=250)]
        jobs += [pool.submit(FarmStore.at(path).change_settings, milk_price=2)]
        jobs += [
            pool.submit(FarmStore.at(path).add, [month(n, [10 * n], "A")]) for n in range(2, 9)
        ]
    assert [job.exception() for job in jobs] == [None] * 9
    assert counts(watcher) == list(range(20, 100, 10))
    assert (watcher.farm().settings.tank_limit, watcher.farm().settings.milk_price) == (250, 2)


def test_only_its_owner_can_read_the_file(path):
    FarmStore.at(path).key()
    assert path.stat().st_mode & 0o077 == 0


def test_the_store_that_renames_or_deletes_a_herd_lists_the_herds_that_its_file_holds(tmp_path):
    store = FarmStore.at(tmp_path / "farm.herdlens")
    store.add([month(1, [100, 250], herd, name=f"{herd}.csv") for herd in "ABC"])
    store.rename_herd("A", "Z")
    assert store.farm().herds == ["B", "C", "Z"]
    store.delete_herd("C")
    assert store.farm().herds == ["B", "Z"]
    pd.testing.assert_frame_equal(store.farm().tests, FarmStore.at(store.path).farm().tests)
