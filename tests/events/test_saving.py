import pandas as pd
import pytest

from core import InputError
from core.farm.store import FarmStore
from core.records.events.log import no_events
from core.records.sheets.containers import File
from tests.events.herd import EVENTS, HEADER, TESTS, log


def add(store, text):
    return store.add([File("file.csv", text.encode())]).saved


def of(store, cow):
    return store.farm().events.query("cow == @cow")


@pytest.fixture
def store(tmp_path):
    store = FarmStore.at(tmp_path / "farm")
    add(store, TESTS)
    add(store, EVENTS)
    return store


def test_recording_twice_records_once_and_leaves_the_tests_as_they_were(store):
    tests = store.farm().tests
    for tag in ("5", "5", "005"):
        store.record(log([f"{tag},2024-03-11,paddle,LF,,positive,,"]))
    assert len(of(FarmStore.at(store.path), "5")) == 1
    assert store.farm().tests is tests


def test_a_result_joins_its_sample_but_two_products_are_two_treatments(store):
    for line in ("culture,LF,,,,", "culture,LF,,CNS,,", "treatment,,,,A,", "treatment,,,,B,"):
        store.record(log([f"5,2024-03-11,{line}"]))
    assert (of(store, "5")["result"] + of(store, "5")["product"]).tolist() == ["CNS", "A", "B"]
    store.record(no_events(), replacing=of(store, "5").tail(1))
    assert of(store, "5")["product"].tolist() == ["", "A"]


def test_a_later_export_undoes_no_correction_or_deletion(store):
    treatment = of(store, "2")
    store.record(treatment.assign(milk_ok_date=pd.Timestamp("2024-02-15")), replacing=treatment)
    store.record(no_events(), replacing=of(store, "3"))
    add(store, f"{EVENTS}4,2024-03-01,sold,,,,,")
    assert of(store, "2")["milk_ok_date"].tolist() == [pd.Timestamp("2024-02-15")]
    assert (len(of(store, "3")), len(of(store, "4"))) == (0, 1)


def test_undo_keeps_what_another_upload_or_the_user_gave(store):
    add(store, f"{HEADER}3,2024-02-20,dry_off,,,,,")
    store.record(log(["5,2024-03-11,sold,,,,,"]))
    store.undo(2)
    assert store.farm().events["cow"].tolist() == ["3", "5"]
    store.undo(1)
    assert (store.farm().herds, store.farm().all_herds) == ([], [""])


def test_events_follow_their_herd(store):
    store.record(log(["5,2024-03-11,sold,,,,,"]))
    store.rename_herd("", "Hill")
    restored, merged = FarmStore(), FarmStore()
    restored.restore(File("backup", store.backup()))
    add(merged, "herd,cow,date,scc\nDale,a,2024-01-01,50")
    merged.add([File("backup", store.backup())])
    for other in (store, restored, merged):
        assert other.farm().events["herd"].tolist() == ["Hill"] * 11
    store.delete_herd("Hill")
    assert store.farm().is_blank
    assert b"aureus" not in store.path.read_bytes()


@pytest.mark.parametrize(("of_events", "of_tests"), [("", "Hill"), ("Hill", ""), ("HILL", "Hill")])
def test_events_that_came_first_join_the_herd_of_their_tests(of_events, of_tests):
    store = FarmStore()
    add(store, f"herd,cow,date,event\n{of_events},005,2024-03-11,sold")
    add(store, "herd," + TESTS.strip().replace("\n", f"\n{of_tests},"))
    assert store.farm().all_herds == [of_tests]
    assert "5" not in set(store.farm().forecast()["cow"])


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"date": pd.Timestamp.today() + pd.Timedelta(days=3)}, "not come yet"),
        ({"milk_ok_date": "2024-01-01"}, "before the treatment"),
        ({"cow": " "}, "needs a cow"),
        ({"quarter": "left"}, "LF, RF"),
        ({"event": "calved"}, "not one that we know"),
    ],
)
def test_a_bad_correction_changes_nothing(store, change, says):
    before, sale = store.farm(), of(store, "3")
    with pytest.raises(InputError, match=says):
        store.record(sale.assign(**change), replacing=sale)
    assert store.farm() is before


def test_of_two_dates_for_one_treatment_the_later_stands(store):
    store.record(log(["2,2024-02-12,treatment,,,,Tubes,2024-02-14"]))
    assert of(store, "2")["milk_ok_date"].tolist() == [pd.Timestamp("2024-02-20")]


def test_a_herds_species_follows_its_name(store):
    store.change_settings(species={"": "buffalo"})
    store.rename_herd("", "Hill")
    assert store.farm().settings.species == {"Hill": "buffalo"}
    store.delete_herd("Hill")
    assert store.farm().settings.species == {}
