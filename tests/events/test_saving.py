import pandas as pd
import pytest

from core import InputError
from core.events.rows import no_events
from core.farm.store import FarmStore
from core.records.choices import Choices, Question
from core.records.opening import Answers
from core.records.sheets.containers import File
from core.report.history_words import row_in_words
from tests.events.herd import EVENTS, HEADER, TESTS, log


def add(store, text, **choices):
    return store.add([File("file.csv", text.encode())], Answers(for_all=Choices(**choices))).saved


def correct(store, old, new=None):
    """With nothing new, delete."""
    ids = store.farm().ledger.rows_behind(old.index)["id"].tolist()
    store.record(no_events() if new is None else new, ids)
    return store.farm().ledger.rows["id"].iloc[-1]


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
    correct(store, of(store, "5").tail(1))
    assert of(store, "5")["product"].tolist() == ["", "A"]


def test_a_later_export_undoes_no_correction_or_deletion(store):
    treatment = of(store, "2")
    correct(store, treatment, treatment.assign(milk_ok_date=pd.Timestamp("2024-02-15")))
    correct(store, of(store, "3"))
    noted = EVENTS.replace("date\n", "date,note\n").replace("dry_off,,,,,", "dry_off,,,,,,again")
    add(store, f"{noted}4,2024-03-01,sold,,,,,")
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
    merged.add([File("backup", store.backup())], Answers(for_all=Choices(new_herds=True)))
    for other in (store, restored, merged):
        assert other.farm().events["herd"].tolist() == ["Hill"] * 11
    store.delete_herd("Hill")
    assert store.farm().is_blank
    assert b"aureus" not in store.path.read_bytes()


@pytest.mark.parametrize(
    ("of_events", "of_tests", "answer"),
    [("", "Hill", {"herds": {"Hill": ""}}), ("Hill", "", {"herd_name": "Hill"})],
)
def test_events_that_came_first_join_their_tests_once_she_says_so(of_events, of_tests, answer):
    store, tests = FarmStore(), "herd," + TESTS.strip().replace("\n", f"\n{of_tests},")
    add(store, f"herd,cow,date,event\n{of_events},005,2024-03-11,sold")
    with pytest.raises(Question, match="Which herd is it"):
        add(store, tests)
    add(store, tests, **answer)
    assert store.farm().all_herds == ["Hill"]
    assert "5" not in set(store.farm().forecast()["cow"])


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"date": pd.Timestamp.today() + pd.Timedelta(days=3)}, "not come yet"),
        ({"milk_ok_date": "2024-01-01"}, "before the treatment"),
        ({"cow": " "}, "needs a cow"),
        ({"quarter": "left"}, "LF, RF"),
        ({"event": "bred"}, "not one that we know"),
    ],
)
def test_a_bad_correction_changes_nothing(store, change, says):
    before, sale = store.farm(), of(store, "3")
    with pytest.raises(InputError, match=says):
        correct(store, sale, sale.assign(**change))
    assert store.farm() is before


def test_of_two_dates_for_one_treatment_the_later_stands(store):
    store.record(log(["2,2024-02-12,treatment,,,,Tubes,2024-02-14"]))
    assert of(store, "2")["milk_ok_date"].tolist() == [pd.Timestamp("2024-02-20")]


def test_each_row_has_an_id_a_source_an_author_and_a_time_and_is_saved_once(store):
    began = pd.Timestamp.now("UTC").tz_localize(None)
    for ending in ("\n", "\n\n"):
        store.record(log(["5,2024-03-11,sold,,,,,"]), form="one form")
        add(store, EVENTS + ending)
    rows = FarmStore.at(store.path).farm().ledger.rows
    assert (rows["id"].nunique(), len(rows), set(rows["author"])) == (11, 11, {"owner"})
    assert rows["source"].tolist() == ["file:file.csv"] * 10 + ["typed"]
    assert (rows["entered"] >= began).tolist() == [False] * 10 + [True]


def test_a_correction_does_not_block_a_later_longer_milk_date(store):
    correct(store, of(store, "2"), of(store, "2").assign(note="swollen"))
    added = add(store, f"{HEADER}2,2024-02-12,treatment,,,,Tubes,2024-02-28")
    assert of(store, "2")[["milk_ok_date", "note"]].astype(str).to_numpy().tolist() == [
        ["2024-02-28", "swollen"]
    ]
    assert added.changes[0].new_events == 1


def test_changes_keep_what_they_replaced_and_are_taken_back_one_by_one(store):
    before = store.farm().events
    moved = correct(store, of(store, "2"), of(store, "2").assign(cow="5"))
    deleted = correct(store, of(store, "5"))
    ledger = store.farm().ledger
    history = ledger.history(ledger.with_ids([deleted]))
    assert [row_in_words(row, ledger)[:33] for row in history.itertuples()] == [
        "12 Feb 2024, Treatment: Tubes, mi",
        "Corrected to: Cow 5, 12 Feb 2024,",
        "Deleted: 12 Feb 2024, Treatment: ",
    ]
    with pytest.raises(InputError, match="changed this event meanwhile"):
        store.take_back(moved)
    for change, cows in ((deleted, (0, 1)), (deleted, (0, 1)), (moved, (1, 0))):
        store.take_back(change)
        assert (len(of(store, "2")), len(of(store, "5"))) == cows
    assert store.farm().events.equals(before)
    store.undo(2)
    assert store.farm().events.empty


def test_a_correction_of_what_somebody_else_has_changed_is_refused_but_a_repeat_is_not(store):
    old = of(store, "2")
    ids = store.farm().ledger.rows_behind(old.index)["id"].tolist()
    for _ in range(2):
        store.record(old.assign(note="mine"), ids, "my form")
    with pytest.raises(InputError, match="changed this event meanwhile"):
        store.record(no_events(), ids, "her form")
    assert of(store, "2")["note"].tolist() == ["mine"]


def test_a_changed_byte_in_an_event_is_damage(store):
    store.path.write_bytes(store.path.read_bytes().replace(b"2024-02-19", b"2024-02-13"))
    with pytest.raises(InputError, match="damaged"):
        FarmStore.at(store.path).farm()
