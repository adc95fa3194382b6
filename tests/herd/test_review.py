"""A herd small enough to work by hand, with a missed test, calvings, a sale and no sample."""

import io
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader
from python_calamine import CalamineWorkbook

from core.farm.settings import Settings
from core.herd import figures
from core.herd.dry_off import DryOffRule
from core.herd.review import Review
from core.herd.steps import Step
from core.herd.tank import TankForecast, least_to_withhold, tank_scc
from core.records.timeline.checked import checked_table
from core.report.display import Display
from core.report.figure_words import figure_table
from core.report.lists import step_lists
from core.report.month import Month
from core.report.pdf import pdf_report
from core.report.tank_words import NEEDS_MILK, loss_in_words
from core.report.workbook import excel_report
from core.scc.bands import Bands
from core.scc.distribution import Distribution
from core.scc.forecaster import shipped_forecaster
from core.scc.outlook import Outlook
from tests.events.herd import NOBODY
from tests.files import read

TABLE = read("""
    cow,test_date,calving_date,parity,milk,scc
    chronic,2024-01-15,2023-05-01,4,12,900
    chronic,2024-02-15,2023-05-01,4,11,1000
    chronic,2024-03-15,2023-05-01,4,10,800
    missed,2024-01-15,2023-11-01,2,30,50
    missed,2024-03-15,2023-11-01,2,30,400
    cured,2024-01-15,2023-06-01,2,20,80
    cured,2024-02-15,2023-06-01,2,20,200
    cured,2024-03-15,2023-06-01,2,20,100
    calved,2024-01-15,2023-03-01,2,15,600
    calved,2024-03-15,2024-03-01,3,40,50
    牛é,2024-03-15,2024-03-05,1,20,200
    =1+1,2024-03-15,2023-10-01,3,20,400
    sold,2024-01-15,2023-09-01,5,20,900
    sold,2024-02-15,2023-09-01,5,20,900
    007,2024-01-15,2023-12-01,1,25,25
    007,2024-02-15,2023-12-01,1,25,25
    007,2024-03-15,2023-12-01,1,25,0
""").table


def review(table=TABLE, bands=None):
    return Review(Outlook.of(table, shipped_forecaster()), bands or Bands())


def month(table=TABLE, **settings):
    return Month(review(table), Settings(**settings), NOBODY)


def by_cow(name, found=None):
    return (found or review()).cows.set_index("cow")[name].to_dict()


def test_statuses():
    assert by_cow("status") == {
        "chronic": "chronic", "missed": "new", "cured": "cured", "calved": "healthy",
        "牛é": "fresh_high", "=1+1": "high", "007": "unsampled",
    }  # fmt: skip
    assert by_cow("status", review(bands=Bands(300, 500)))["missed"] == "healthy"


def test_the_work_list():
    found = review()
    lists = {
        s: set(cows["Cow"])
        for s, (cows, _) in step_lists(found.work, found.diary, Display()).items()
    }
    assert lists[Step.PADDLE_TEST] == {"missed", "牛é", "=1+1"}
    assert (lists[Step.VET], lists[Step.RESAMPLE]) == ({"chronic"}, {"007"})
    low_again = by_cow("p_low_again")
    assert low_again["chronic"] < 0.3 < low_again["牛é"]
    assert np.isnan(low_again["cured"])


def test_figures():
    latest = figure_table(month())
    assert dict(zip(latest.index, latest[["n", "N"]].to_numpy().tolist(), strict=True)) == {
        "healthy": [2, 6],
        "new_infection": [1, 1],
        "cure": [1, 2],
        "chronic": [1, 7],
        "poor_cure_prospect": [1, 7],
        "dry_period_new_infection": [0, 0],
        "dry_period_cure": [1, 1],
        "fresh_heifer": [1, 1],
    }
    assert review().trends.query("figure == 'chronic'")["N"].tolist() == [0, 4, 7]
    assert figures.splits(review().today)["parity"].to_numpy().tolist() == [
        [1, 1],
        [1, 2],
        [2, 3],
    ]


def test_milk_lost():
    # Points over score 2: chronic 4, missed 3, cured 1, calved 0, =1+1 3, and a heifer's 2 at half.
    assert figures.milk_lost(review().today) == pytest.approx(0.7 * 12)
    assert "worth 126 a month" in loss_in_words(month(milk_price=0.5))


def test_the_tank():
    # 8,000 + 12,000 + 2,000 + 2,000 + 4,000 + 8,000 cells in 140 kg.
    assert review().tank == pytest.approx(36_000 / 140)
    assert by_cow("tank_share")["missed"] == pytest.approx(1 / 3, abs=1e-6)
    assert np.isnan(by_cow("tank_share")["007"])
    cows = review().cows.set_index("cow")
    assert list(least_to_withhold(cows, 220)) == ["chronic"]
    assert (len(least_to_withhold(cows, 400)), least_to_withhold(cows, 50)) == (0, None)


@given(st.lists(st.tuples(st.integers(5, 50), st.integers(10, 3000)), min_size=1, max_size=7))
def test_no_other_cows_get_under_the_limit_with_less_milk(pairs):
    cows = pd.DataFrame([(30, 50), *pairs], columns=["milk", "scc"], dtype=float)
    chosen = least_to_withhold(cows, 200)
    enough = (
        list(some)
        for size in range(len(cows))
        for some in combinations(cows.index[1:], size)
        if tank_scc(cows.drop(list(some))) < 200
    )
    assert tank_scc(cows.drop(chosen)) < 200
    assert cows.loc[chosen, "milk"].sum() == min(cows.loc[some, "milk"].sum() for some in enough)


def test_the_tank_forecast_uses_means_and_stays_wide_in_a_huge_herd():
    cows = Distribution.from_logistics(*(np.full((5000, 1), x, "f4") for x in (1, 3, 0.7)))
    forecast = TankForecast.of(pd.Series(np.full(5000, 30.0)), cows)
    median, low, high = forecast.median_and_range
    assert median > 1.25 * 100
    assert high / low > 1.5
    assert forecast.chance_over(high) == pytest.approx(0.1)


@pytest.mark.parametrize(
    ("rule", "flagged"),
    [
        (DryOffRule(), ["chronic", "cured"]),
        (DryOffRule(last_tests=1), ["chronic"]),
        (DryOffRule(limit=500), ["chronic"]),
    ],
)
def test_the_dry_off_review(rule, flagged):
    late = review().dry_off(rule)
    assert late["cow"].tolist() == ["chronic", "cured"]
    assert late.loc[late["advice"] == "vet_to_confirm", "cow"].tolist() == flagged


def pages(table):
    return [page.extract_text() for page in PdfReader(io.BytesIO(pdf_report([month(table)]))).pages]


def test_the_pdf_has_a_one_page_summary_and_every_tag_intact():
    summary, lists, *_ = pages(TABLE)
    assert "257,000" in summary
    assert "4 of 6" in summary
    assert all(tag in "".join(lists.split()) for tag in ("牛é", "=1+1", "007"))


def test_the_workbook_has_typed_cells():
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(excel_report([month()])))
    headings, *rows = workbook.get_sheet_by_name("Cows", load_merged_cells=False).to_python()
    assert {row[0]: row[headings.index("SCC")] for row in rows}.items() >= {
        "=1+1": 400.0,
        "007": "",
    }.items()


def test_counts_alone_give_what_they_can_and_say_what_is_missing():
    bare = checked_table(TABLE[["cow", "test_date", "scc"]])
    assert NEEDS_MILK in pages(bare)[1]
    assert by_cow("status", review(bare))["牛é"] == "high"
    assert excel_report([month(bare)]).startswith(b"PK")


@pytest.mark.parametrize(("name", "start"), [("r.pdf", b"%PDF"), ("r.xlsx", b"PK")])
def test_the_report_command(herdlens, herd_file, tmp_path, name, start):
    herdlens("report", herd_file, "--out", tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)
    assert herdlens("forecast", herd_file)["tank_share"].sum() == pytest.approx(1, abs=1e-3)
