import pytest

from core.errors import InputError
from core.records.history import history_file
from core.records.sheets.containers import File
from ui.server.visits import Visits


@pytest.fixture
def minutes():
    return [0]


@pytest.fixture
def visits(minutes):
    """With room for one of the test herds, but not for two."""
    return Visits(600_000, 10_000, lambda: 60 * minutes[0])


def test_a_full_server_refuses_new_records_until_a_visit_has_had_its_half_hour(
    visits, minutes, herd
):
    files = [File("a.csv", history_file(herd))]
    first = visits.get("first")
    first.store.add(files)
    minutes[0] = 30
    with pytest.raises(InputError, match="no room"):
        visits.get("second").store.add(files)
    assert visits.get("second").store.farm().is_blank
    minutes[0] = 31
    visits.get("second").store.add(files)
    assert visits.get("first") is not first


def test_a_visit_lasts_longer_while_there_is_room_but_not_for_ever(visits, minutes):
    first = visits.get("first")
    minutes[0] = 11 * 60
    assert visits.get("first") is first
    minutes[0] = 24 * 60
    assert visits.get("first") is not first


def test_a_farm_in_memory_cannot_grow_past_the_row_limit(herd):
    with pytest.raises(InputError, match="limit of 1,000 rows"):
        Visits(10**9, 1000).get("a").store.add([File("a.csv", history_file(herd))])


def test_a_full_server_keeps_what_is_half_typed_and_whoever_holds_the_key(visits, minutes):
    idle, typing, owner = (visits.get(name) for name in ("idle", "typing", "owner"))
    typing.tab("a").typed["sheet"], owner.holds_key = {"rows": 1}, True
    minutes[0] = 2
    for stranger in "abcdef":
        visits.get(stranger)
    assert (visits.get("typing"), visits.get("idle") is idle) == (typing, False)
    minutes[0] = 60
    visits.get("g")
    visits.drop_overdue()
    assert visits.get("owner") is owner
