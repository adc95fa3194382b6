"""A demo refuses what would take it past its host's memory, and loses nothing by it."""

import pytest

from core.errors import InputError
from ui import memory


@pytest.fixture
def in_use(monkeypatch):
    megabytes = [400]
    monkeypatch.setenv("HERDLENS_DEMO", "1")
    monkeypatch.setattr(memory, "_in_use", lambda: megabytes[0])
    return megabytes


def test_work_under_way_counts_until_it_ends(in_use):
    # 690 MB, less 60 to spare and 400 in use, leave 230.
    with memory.room_for(200):
        with memory.room_for(30):
            pass
        with pytest.raises(InputError, match="no room"), memory.room_for(31):
            pass
    with memory.room_for(230):
        pass


def test_overdue_visits_make_way_first(in_use, monkeypatch):
    monkeypatch.setattr(memory, "drop_overdue_visits", lambda: in_use.__setitem__(0, 300))
    with memory.room_for(300):
        assert in_use == [300]


def test_a_farm_pc_has_no_such_ceiling(in_use, monkeypatch):
    monkeypatch.delenv("HERDLENS_DEMO")
    with memory.room_for(1e6):
        assert memory._promised == [1e6]
