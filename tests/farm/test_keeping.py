"""The key, the settings, the copies and the account of each upload."""

import re
import sqlite3
from contextlib import closing
from dataclasses import replace

import pandas as pd
import pytest

from core import Farm, Settings, read_farm
from core.errors import InputError
from core.farm import imports
from core.farm.backups import as_tables
from core.farm.farm import herd_tests
from core.farm.imports import HerdChange
from core.farm.opening import own_farm_path, saved_farm
from core.farm.settings import Species, Ticks
from core.farm.store import Added, FarmStore
from core.herd.dry_off import DryOffRule, RuleName
from core.herd.money import Prices
from core.herd.verdicts import Targets
from core.records.choices import Choices, MilkUnit
from core.records.limits import Limits
from core.records.sheets.containers import File
from core.scc.bands import Bands
from tests.farm.test_store import SCC_MODEL, answering, counts, month
from tests.files import read
from tests.test_saved_files import SAVED

EVERYTHING = Settings(
    Bands(60, 120, (40, 80), over=True),
    350,
    0.4,
    DryOffRule(200, 2, 150, RuleName.UK),
    "tbeso-bp",
    "own",
    "cnn",
    "Hill",
    Targets(limit=150),
    Prices((0, 200), (0.5, 0.4)),
    Species.BUFFALO,
    300,
    Ticks("2024-01-15", ("007", "8")),
    MilkUnit.LITRES,
    True,
    5,
    6,
    {"tubes": 4},
)
IN_COUNTS = {"show_scores": False}


def events(*cows, herd="Hill"):
    rows = "".join(f"{herd},{cow},2024-01-20,clinical\n" for cow in cows)
    return File("events.csv", f"herd,cow,date,event\n{rows}".encode())


@pytest.fixture
def store(tmp_path):
    return FarmStore.at(tmp_path / "two" / "deep" / "farm.herdlens")


def test_the_key_lasts_until_it_is_changed(store):
    first = store.key()
    assert re.fullmatch("[0-9a-f]{32}", first)
    assert FarmStore.at(store.path).key() == first
    assert store.change_key() == FarmStore.at(store.path).key() != first


def test_every_setting_is_kept_and_seen_by_another_browser(store):
    other = FarmStore.at(store.path)
    assert other.farm() is other.farm()
    store.change_settings(**vars(EVERYTHING))
    assert other.farm().settings == EVERYTHING
    store.change_settings(**vars(Settings()))
    assert other.farm().settings == Settings()


@pytest.mark.parametrize("name", ["tank_limit", "buffalo_tank_limit", "most_listed", "milk_price"])
def test_a_limit_or_price_has_bounds(name):
    assert getattr(Settings(**{name: 0.5}), name) == 0.5
    for value in (-0.5, 1e6 + 1):
        with pytest.raises(InputError, match=r"^A limit or a price must be between"):
            Settings(**{name: value})


def test_the_first_file_sets_the_units_and_undoing_it_unsets_them(store):
    store.add([events(1)])
    assert store.farm().settings_of("Hill").show_scores is None
    scores = b"herd,cow,test_date,milk (lb),linear score\nHill,1,2024-01-15,60,2.5"
    first = store.add([File("a.csv", scores)]).saved.number
    second = store.add([month(2, [50], "Hill")]).saved.number
    shown = []
    for number in (0, first, second):
        store.undo(number)
        settings = store.farm().settings_of("Hill")
        shown.append((settings.show_milk, settings.show_scores))
    assert shown == [("pounds", True), (None, False), (None, None)]


def test_what_an_upload_reports(store):
    added = store.add([month(1, [50, 60], "Hill", name="in/jan.csv")])
    assert (added.saved.number, added.saved.files, added.records.rows_used) == (1, ["jan.csv"], 2)
    assert (store.farm().imports, store.farm().settings.open_herd) == ([added.saved], None)
    assert added.saved.added_at.tzinfo is not None
    assert added.saved.added_at.microsecond == 0

    again = store.add([month(1, [50, 60], "Hill"), events(1, 2)])
    assert (again.already_in, again.restored) == (["1.csv"], False)
    assert again.saved.changes == [HerdChange("Hill", False, 0, 0, 0, 2, 2)]
    files = [month(2, [50], "Hill"), events(2, 3), events(1, herd="Vale")]
    both = store.add(files, answering(new_herds=True)).saved.changes
    assert both == [
        HerdChange("Hill", False, 1, 0, 0, 2, 1, IN_COUNTS),
        HerdChange("Vale", True, 0, 0, 0, 1, 1),
    ]
    assert [change.has_tests for change in both] == [True, False]
    assert [HerdChange("", False, *rows).has_tests for rows in ((0, 1, 1), (1, 1, 0))] == [True] * 2
    assert store.farm().all_herds == ["Hill", "Vale"]
    assert not store.add([events(2, herd="Vale")]).saved.changes[0].is_new_herd


def test_an_upload_can_take_the_place_of_an_earlier_one_and_keeps_to_its_limits(store):
    opened = []
    store.add([month(1, [50, 60])])
    store.add([month(1, [70])], replacing=1, opened=opened.append)
    assert (counts(store), [table.name for table in opened[0].tables]) == ([70], ["1.csv"])
    with pytest.raises(InputError, match="limit of 1 rows"):
        store.add([month(2, [50, 60])], limits=Limits(rows=1))


def test_a_farm_holds_exactly_as_many_rows_and_events_as_its_limit():
    store = FarmStore(most_rows=40)
    store.add([month(1, [50] * 40, "Hill"), events(*range(40))])
    assert FarmStore(most_rows=40).add([File("b", store.backup())]).restored
    for more in (month(2, [50], "Hill"), events(40)):
        with pytest.raises(InputError, match="past the limit of 40 rows"):
            store.add([more])
    with pytest.raises(InputError, match="past the limit of 39 rows"):
        FarmStore(most_rows=39).restore(File("b", store.backup()))


def test_the_room_that_a_farm_asks_for():
    asked = []
    store = FarmStore(make_room=asked.append)
    store.add([month(1, [50, 60], "Hill"), events(1)])
    store.adopt("scc", SCC_MODEL)
    with store._database.reading() as database:
        stored = len(database.serialize())
    assert asked[1:] == [store.size()] == [stored + 130 * (2 + 5) + len(SCC_MODEL)]


def test_a_herd_cannot_take_anothers_name_but_can_respell_its_own(store):
    store.add([month(1, [50], "Hill"), events(1, herd="Vale")], answering(new_herds=True))
    with pytest.raises(InputError, match="already a herd called “Vale”"):
        store.rename_herd("Hill", "VALE")
    store.rename_herd("Hill", "HILL")
    (added,) = store.farm().imports
    assert {change.herd for change in added.changes} == {"HILL", "Vale"}
    assert {answers.usual_herd for answers in added.answers.values()} == {"HILL", "Vale"}
    assert len(herd_tests(store.farm().tests, "hill")) == 1
    with pytest.raises(InputError, match="no herd “Moor”"):
        store.farm().review("Moor")


def test_a_backup_is_restored_into_no_farm_and_added_to_any_other(store):
    source = FarmStore()
    source.add([month(1, [50], "Hill"), events(1)])
    backup = File("b", source.backup())
    assert [file.name for file in as_tables([backup])] == ["b", "b [events]"]
    assert FarmStore().add([backup]) == Added(restored=True)
    store.add([month(2, [60], "Hill")])
    assert store.add([backup]).saved.changes == [
        HerdChange("Hill", False, 1, 0, 0, 1, 1, IN_COUNTS)
    ]
    source.undo(1)
    source.add([events(1)])
    assert [file.name for file in as_tables([File("b", source.backup())])] == ["b [events]"]


def test_deleting_everything_takes_the_copies_too_and_leaves_the_key(store):
    store.path.parent.mkdir(parents=True)
    store.path.write_bytes((SAVED / "farm-1.herdlens").read_bytes())
    key = store.key()
    store.restore(File("b", (SAVED / "farm-2.herdlens").read_bytes()))
    assert sorted(path.name for path in store.path.parent.iterdir()) == [
        "farm.before-restore.herdlens",
        "farm.before-version-2.herdlens",
        "farm.herdlens",
    ]
    store.delete_everything()
    assert list(store.path.parent.iterdir()) == [store.path]
    assert (store.farm().is_blank, store.farm().imports, store.key()) == (True, [], key)


def test_what_stops_a_change_is_named(store, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="farm cannot be made: "):
        FarmStore.at(tmp_path / "file" / "farm").key()
    store.add([month(1, [50])])
    backup = File("b", store.backup())
    store.path.with_name("farm.before-restore.herdlens").mkdir()
    with pytest.raises(InputError, match=r"before-restore\.herdlens cannot be written: "):
        store.restore(backup)
    monkeypatch.setattr("core.farm.database.SECONDS_TO_WAIT", 0)
    with closing(sqlite3.connect(store.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(InputError, match=r"farm\.herdlens was left as it was: another program"):
            store.undo(1)


def test_a_long_history_is_replayed_in_parts_with_the_same_result(store, monkeypatch):
    for number, scc in enumerate((50, 60, 70, 80)):
        store.add([month(1, [scc] * (4 - number), "Hill", name=str(number))])
    monkeypatch.setattr(imports, "ROWS_AT_ONCE", 0)
    store.undo(4)
    assert counts(store) == [70, 70, 60, 50]


def test_reading_a_farm_beside_other_files(store, tmp_path):
    store.change_settings(tank_limit=250)
    with pytest.raises(InputError, match="has no tests yet"):
        read_farm(store.path)
    store.add([month(1, [50], "Hill"), events(1)])
    for file in (month(2, [60, 70]), events(2)):
        (tmp_path / file.name).write_bytes(file.data)
    files = [tmp_path / "2.csv", tmp_path / "events.csv"]
    farm = read_farm(files, str(store.path), choices=Choices(herd_name="Hill"))
    assert (len(farm.tests), farm.events["cow"].tolist()) == (3, ["1", "2"])
    assert (farm.settings.tank_limit, farm.records.rows_used) == (250, 3)
    assert (saved_farm(files), saved_farm([*files, store.path]).herds) == (None, ["Hill"])
    assert read_farm(files[0]).settings.show_scores is False
    with pytest.raises(InputError, match="limit of 1 rows"):
        read_farm(files[0], limits=Limits(rows=1))


def test_where_her_own_farm_is(own_farm, monkeypatch):
    assert own_farm_path() == own_farm
    monkeypatch.delenv("HERDLENS_FARM")
    assert own_farm_path().parts[-2:] == ("herdlens", "farm.herdlens")


def test_a_farm_uses_the_models_that_its_settings_name():
    models = {"scc": SCC_MODEL, "mastitis": (SAVED / "mastitis-1.json").read_bytes()}
    tests = read(month(1, [50, 900]).data).table
    shipped, own = Farm(tests, models=models), Settings(scc_model="own", mastitis_model="own")
    adopted, lost = replace(shipped, settings=own), Farm(tests, own)
    assert [len(farm.code_model().stages) for farm in (shipped, adopted, lost)] == [2, 1, 2]
    assert shipped.forecaster() is lost.forecaster() is not adopted.forecaster()
    assert Farm(settings=Settings(scc_model="tbeso-bp")).forecaster().name == "TBESO-BP"
    pd.testing.assert_frame_equal(shipped.forecast(adopted.forecaster()), adopted.forecast())
    assert shipped.review(None, model := adopted.forecaster()).outlook.model is model
    assert not Farm(models=models).is_blank
