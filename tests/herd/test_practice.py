"""Herds side by side, worked by hand."""

import numpy as np
import pandas as pd
import pytest

from core.herd.ranking import Practice, standing_among
from core.herd.verdicts import Targets
from tests.files import read

# Cows, then how many were high 13 months ago and now. Hill's last test is a day later.
HERDS = {"Hill": (50, 5, 20), "Moor": (49, 0, 7), "Vale": (50, 25, 5)}
TESTS = "herd,cow,test_date,scc\n" + "".join(
    f"{herd},{cow},{date},{250 if cow < high else 150}\n"
    for herd, (cows, *highs) in HERDS.items()
    for date, high in zip(("2023-02-01", f"2024-03-0{1 + (herd == 'Hill')}"), highs, strict=True)
    for cow in range(cows)
)
# Hill's begin 73 days, a fifth of a year, before its test. Farm has no tests.
CASES = "herd,cow,date,event\nFarm,1,2024-01-01,clinical\nMoor,1,2024-01-01,sold\n" + "".join(
    f"Hill,{cow},2023-12-20,clinical\n" for cow in range(30)
)


@pytest.fixture(scope="module")
def records():
    return read(TESTS, CASES)


def test_herds_are_ranked_by_their_share_of_high_tests(records):
    found = Practice(records.table, Targets()).ranking(records.events)
    assert found.index.tolist() == ["Hill", "Moor", "Vale"]
    assert found[["high_tests", "tests"]].to_numpy().tolist() == [[20, 50], [7, 49], [5, 50]]
    np.testing.assert_allclose(found["high"], [0.4, 1 / 7, 0.1])
    np.testing.assert_allclose(found["change"], [0.3, np.nan, -0.4])
    assert found["date"].dt.day.tolist() == [2, 1, 1]
    assert found["problem"].fillna("").tolist() == ["clinical_cases", "", ""]
    np.testing.assert_allclose(found["clinical_cases"], [3, np.nan, np.nan])
    assert "chronic" not in found


def test_high_is_counted_at_the_targets_own_limit(records):
    found = Practice(records.table, Targets(limit=150)).ranking(records.events)
    assert found["high"].tolist() == [1, 1, 1]


def test_only_a_herd_with_tests_and_cases_gets_case_figures(records):
    found = Practice(records.table, Targets()).verdicts(records.events)
    cases = found[found["figure"] == "clinical_cases"]
    assert cases[["herd", "n", "of", "worth", "verdict"]].to_numpy().tolist() == [
        ["Hill", 30, 10, 10, "worse"]
    ]


def test_a_herds_place_is_counted_from_the_best():
    ranking = pd.DataFrame(
        {
            "high": [0.3, 0.1, 0.3, 0.5],
            "dry_period_cure": [0.9, 0.6, np.nan, 0.7],
            "chronic": [0.2, np.nan, np.nan, np.nan],
            "new_infection": [0.2, 0.1, np.nan, np.nan],
            "fresh_heifer": [np.nan, 0.1, 0.2, 0.3],
        },
        list("abcd"),
    )
    found = standing_among(ranking, "a")
    assert found.round(6).to_dict("index") == {
        "high": {"place": 2, "of": 4, "median": 0.3},
        "new_infection": {"place": 2, "of": 2, "median": 0.15},
        "dry_period_cure": {"place": 1, "of": 3, "median": 0.7},
    }
