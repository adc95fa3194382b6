"""A herd is one herd whatever it is called, and has settings of its own."""

import pandas as pd
import pytest

from core import InputError, Settings, read_farm
from core.farm.store import FarmStore
from core.farm.undoing import WhoseEventsError
from core.herd.verdicts import Targets
from core.records.choices import Question
from core.records.sheets.containers import File
from core.report.month import months_of
from core.scc.bands import Bands
from tests.farm.test_keeping import events
from tests.farm.test_store import answering, month

NEW = answering(new_herds=True)


@pytest.fixture
def store(tmp_path):
    store = FarmStore.at(tmp_path / "farm")
    store.add([month(1, [150, 50], "Hill")])
    return store


def treat(store, herd, cow="1"):
    dose = {"herd": herd, "cow": cow, "date": "2024-02-20", "event": "treatment"}
    store.record(pd.DataFrame([dose]))


def kept_out(store):
    return list(map(list, store.farm().keep_out().by_tag))


def options(store, *files):
    with pytest.raises(Question) as asked:
        store.add(files)
    return list(asked.value.options)


def test_a_renamed_herd_takes_the_next_lab_file_and_a_form_that_was_open(store):
    store.rename_herd("Hill", "Top")
    treat(store, "Hill")
    store.add([month(2, [60, 60], "HILL"), events(2)])
    assert (store.farm().all_herds, kept_out(store)) == (["Top"], [["Top", "1"]])
    assert store.farm().review("Hill").herd == "Top"
    store.rename_herd("Top", "")
    assert store.farm().all_herds == ["Hill"]


def test_a_herd_cannot_take_a_name_that_anothers_files_use(store):
    store.add([month(1, [50], "Dale")], NEW)
    store.rename_herd("Hill", "Top")
    with pytest.raises(InputError, match="Files that say “hill” are added to herd Top"):
        store.rename_herd("Dale", "hill")
    store.rename_herd("Top", "Peak")
    store.rename_herd("Dale", "Top")
    assert store.farm().herd_called("Top").names_in_files == ("Dale",)


def test_starting_a_second_herd_is_a_question_that_is_asked_once(store):
    assert options(store, month(2, [60], "Hill Ltd")) == [
        (("Hill Ltd", "Hill"),),
        (("Hill Ltd", "Hill Ltd"),),
    ]
    assert options(store, events(9, herd="Vale"))[-1] == (("Vale", "Vale"),)
    assert options(store, month(2, [60], "A"), month(2, [60], "B")) == [True]
    assert options(store, month(2, [60, 60], calved="2023-02-01")) == ["Hill", "2"]
    store.add([month(2, [60], "Hill Ltd")], answering(herds={"Hill Ltd": "Hill"}))
    store.add([month(3, [70], "Hill Ltd")])
    assert (store.farm().all_herds, len(store.farm().tests)) == (["Hill"], 4)


def test_tags_alone_never_give_a_named_file_to_an_unnamed_herd():
    store = FarmStore()
    store.add([month(1, [50, 50])])
    sale = File("sale.csv", b"herd,cow,date,event\nVale,1,2024-02-21,sold")
    assert options(store, sale) == [(("Vale", ""),), (("Vale", "Vale"),)]
    store.add([sale], answering(herds={"Vale": ""}))
    assert store.farm().all_herds == ["Vale"]
    store.undo(2)
    assert store.farm().all_herds == [""]


def test_the_command_names_the_option_that_answers(herdlens, store, tmp_path):
    (file := tmp_path / "oak.csv").write_bytes(month(2, [60], "Oak Farm").data)
    said = herdlens("add", file, "--farm", store.path, refuses=True)
    assert "--herd-is 'Oak Farm=Hill' or 'Oak Farm=Oak Farm'" in said
    assert len(herdlens("forecast", store.path, file)) == 3
    herdlens("add", file, "--farm", store.path, "--herd-is", "Oak Farm=Oak Farm")
    assert store.farm().all_herds == ["Hill", "Oak Farm"]


@pytest.mark.parametrize(
    ("owner", "herds"), [("Hill", ["Hill"]), ("Oak", ["Hill", "Oak"])], ids=["hers", "its own"]
)
def test_an_undo_asks_whose_the_events_typed_meanwhile_are(store, owner, herds):
    treat(store, "Hill", "2")
    store.add([month(2, [60], "Oak")], NEW)
    treat(store, "Oak")
    with pytest.raises(WhoseEventsError) as asked:
        store.undo(2)
    (found,) = asked.value.orphans.values()
    assert (found.events["cow"].tolist(), found.options) == (["1"], ["Oak", "Hill"])
    assert store.farm().herds == ["Hill", "Oak"]
    store.undo(2, {"Oak": owner})
    assert (store.farm().all_herds, store.farm().herds) == (herds, ["Hill"])
    assert sorted(kept_out(FarmStore.at(store.path))) == sorted([[owner, "1"], ["Hill", "2"]])


def test_an_undo_asks_too_where_the_upload_had_named_her_herd():
    store = FarmStore()
    store.add([month(1, [50, 50])])
    store.add([month(2, [60, 60], "Oak")])
    treat(store, "Oak")
    with pytest.raises(WhoseEventsError) as asked:
        store.undo(2)
    assert asked.value.orphans["Oak"].options == ["", "Oak"]
    store.undo(2, {"Oak": ""})
    assert (store.farm().all_herds, kept_out(store)) == ([""], [["", "1"]])


def test_reading_a_file_again_keeps_its_herds_settings_and_events(store):
    store.change_settings("Hill", tank_limit=250)
    treat(store, "Hill")
    store.add([month(1, [70, 50], "Hill")], replacing=1)
    assert (store.farm().settings_of("Hill").tank_limit, kept_out(store)) == (250, [["Hill", "1"]])


def test_merged_herds_share_their_cows_events_and_file_names(store):
    other = b"herd,cow,test_date,calving_date,scc\nDale,001,2024-02-15,2023-12-01,80"
    store.add([File("dale.csv", other)], NEW)
    store.change_settings("Hill", tank_limit=250)
    store.change_settings("Dale", tank_limit=300, colostrum_days=6)
    treat(store, "Dale", "001")
    store.merge_herds("Dale", "Hill")
    store.add([month(3, [90], "Dale")])
    farm = FarmStore.at(store.path).farm()
    assert farm.tests.query("cow == '1'")["scc"].tolist() == [150, 80, 90]
    assert (farm.all_herds, kept_out(store)) == (["Hill"], [["Hill", "1"]])
    assert (farm.settings_of("Hill").tank_limit, farm.settings_of("Hill").colostrum_days) == (
        250,
        6,
    )
    assert read_farm(store.path.with_name("farm.before-merge")).all_herds == ["Dale", "Hill"]


def test_each_herd_has_its_own_settings_and_starts_from_the_defaults(store, herdlens):
    store.change_settings(tank_limit=300)
    store.change_settings("Hill", bands=Bands(50, 100), targets=Targets(chronic=0.5), most_listed=5)
    assert read_farm(store.path).settings.bands == Bands(50, 100)
    store.add([month(1, [150, 50], "Dale")], NEW)
    farm = store.farm()
    assert [(m.tank_limit, m.review.bands.red) for m in months_of(farm)] == [(300, 200), (300, 100)]
    assert farm.settings == Settings(tank_limit=300, most_listed=5)

    def bands(*flags):
        return herdlens("forecast", store.path, *flags).query("scc == 150")["band_today"].tolist()

    assert (bands(), bands("--bands", "standard")) == (["amber", "red"], ["amber", "amber"])
    figures = herdlens("figures", store.path).query("figure == 'chronic'")
    assert figures["target"].tolist() == [0.1, 0.5]
    store.reset_settings("Hill", ["bands"])
    assert bands() == ["amber", "amber"]
