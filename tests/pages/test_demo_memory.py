"""A demo refuses what would take it past its host's memory, and loses nothing by it."""

import pytest

from core.errors import InputError
from ui.server import memory


@pytest.fixture(autouse=True)
def demo(monkeypatch):
    monkeypatch.setenv("HERDLENS_DEMO", "1")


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
    monkeypatch.setattr(memory.visits(), "drop_overdue", lambda: in_use.__setitem__(0, 300))
    with memory.room_for(300):
        assert in_use == [300]


def test_a_farm_pc_has_no_such_ceiling(in_use, monkeypatch):
    monkeypatch.delenv("HERDLENS_DEMO")
    with memory.room_for(1e6):
        assert memory._promised == [1e6]


def test_a_full_demo_refuses_an_upload_and_a_report_but_keeps_her_farm(in_use, visit, herd_file):
    page = visit("forecast").upload({"a.csv": herd_file.read_bytes()})
    in_use[0] = 620
    assert "has no room" in page.press("Report (Excel)").text
    assert "has no room" in page.upload({"b.csv": "cow,test_date,scc\n1,2026-12-20,50"}).text
    assert "Red cows" in page.text
    assert "simulated example" not in page.text
