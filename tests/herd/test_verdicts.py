import numpy as np
import pandas as pd
import pytest

from core import Farm, Settings
from core.events.rows import no_events
from core.farm.settings import Species
from core.herd.ranking import Practice, standing_among
from core.herd.verdicts import Targets, judged
from core.records.simulated import simulated_herd
from core.report.figure_words import diagnosis, figure_table
from core.report.month import Month, months_of
from core.report.tank_words import loss_in_words, tank_in_words
from core.scc.bands import PRESETS, Bands
from tests.events.herd import NOBODY


def counts(*rows):
    return pd.DataFrame(
        [("", *row, row[-1]) for row in rows], columns=["herd", "figure", "n", "of", "worth"]
    )


@pytest.mark.parametrize(
    ("figure", "n", "of", "verdict"),
    [
        # On target, 10 of 100 scatter by 3, so 5.4 either way is beyond chance.
        ("fresh_heifer", 16, 100, "worse"),
        ("fresh_heifer", 15, 100, "near"),
        ("fresh_heifer", 5, 100, "near"),
        ("fresh_heifer", 4, 100, "better"),
        ("fresh_heifer", 2, 10, "too_few"),
        ("fresh_heifer", 8, 10, "worse"),
        ("fresh_heifer", 4, 4, "too_few"),
        ("fresh_heifer", 0, 0, "too_few"),
        ("chronic", 16, 100, "worse"),
        ("chronic", 15, 100, "near"),
        ("chronic", 5, 100, "near"),
        ("chronic", 4, 100, "better"),
        ("chronic", 5, 5, "worse"),
        ("chronic", 4, 4, "too_few"),
        ("chronic", 2, 20, "near"),
        ("chronic", 2, 19, "too_few"),
        ("chronic", 0, 0, "too_few"),
        # 15 are expected to fail, and 1.645 x 3.57 + 0.5 is 6.4.
        ("dry_period_cure", 78, 100, "worse"),
        ("dry_period_cure", 79, 100, "near"),
        ("dry_period_cure", 92, 100, "better"),
        ("dry_period_cure", 70, 100, "worse"),
        ("dry_period_cure", 95, 100, "better"),
        # 35 cases scatter by 5.9.
        ("clinical_cases", 45, 100, "near"),
        ("clinical_cases", 46, 100, "worse"),
        ("clinical_cases", 150, 100, "worse"),
    ],
)
def test_a_verdict_allows_for_chance(figure, n, of, verdict):
    assert judged(counts((figure, n, of)), Targets())["verdict"].item() == verdict


def test_the_worst_is_the_furthest_from_its_own_target_not_the_most_cases():
    found = counts(
        ("new_infection", 160, 1000),
        ("dry_period_new_infection", 12, 30),
        ("dry_period_cure", 11, 20),
    )
    assert judged(found, Targets())["ratio"].tolist() == pytest.approx([4, 3, 2])
    assert judged(found, Targets(new_infection=0.03))["figure"][0] == "new_infection"


def herd(name, high_cows, cows=40, months=12, start="2024-01-15"):
    dates = pd.date_range(start, periods=months, freq="30D")
    rows = [
        (name, cow, day, 500 if cow < high_cows else 50) for cow in range(cows) for day in dates
    ]
    return pd.DataFrame(rows, columns=["herd", "cow", "test_date", "scc"])


def test_a_few_cows_that_are_high_all_year_are_not_proof():
    found = Practice(Farm(herd("A", 6)).tests, Targets()).verdicts(no_events()).set_index("figure")
    assert found.loc["chronic", ["n", "of", "verdict"]].tolist() == [66, 440, "near"]
    assert found.at["chronic", "worth"] == pytest.approx(40)


def test_herds_are_ranked_on_the_year_and_not_on_its_last_day():
    last_day = herd("B", 30, months=1, start="2024-12-10")
    before = herd("A", 4, months=12, start="2023-01-20")
    tests = pd.concat([before, herd("A", 16), herd("B", 2, months=11), last_day, herd("C", 0)])
    ranking = Practice(Farm(tests).tests, Targets()).ranking(no_events())
    assert ranking.index.tolist() == ["A", "B", "C"]
    assert ranking["high_tests"].tolist() == [12 * 16 + 4, 11 * 2 + 30, 0]
    assert ranking.at["A", "change"] == pytest.approx(196 / 520 - 0.1)
    assert ranking["problem"].fillna("").tolist() == ["chronic", "", ""]
    assert standing_among(ranking, "B").loc["high"].tolist() == pytest.approx([2, 3, 52 / 480])


def test_the_diagnosis_differs_between_herds():
    def headline(tests):
        return diagnosis(next(months_of(Farm(tests))))[0]

    assert "while dry" in headline(simulated_herd(400, dry_period_risk=14))
    assert "chronic cows" in headline(herd("A", 16))
    assert "No figure is clearly worse" in headline(herd("A", 0))
    assert "Too few" in headline(herd("A", 1, months=1))


def test_the_command_and_the_page_agree_whatever_the_traffic_lights(herdlens, herd_file):
    printed = herdlens("figures", herd_file).set_index("figure")
    assert list(printed) == ["herd", "n", "of", "target", "verdict"]
    tests = simulated_herd(cows=150, tests=10, seed=1)
    shown = next(months_of(Farm(tests, Settings(PRESETS["early-warning"])))).verdicts
    assert (
        shown[["n", "of", "verdict"]].to_numpy().tolist()
        == printed[["n", "of", "verdict"]].to_numpy().tolist()
    )
    strict = herdlens("figures", herd_file, "--target", "new_infection=0.001")
    assert strict.iloc[0][["figure", "target", "verdict"]].tolist() == [
        "new_infection",
        0.001,
        "worse",
    ]


def test_a_reference_is_shown_only_for_cattle_at_its_own_limit():
    def references(**settings):
        month = next(months_of(Farm(herd("A", 3), Settings(**settings))))
        return figure_table(month)["reference"]

    assert references()["new_infection"] == "UK 6%, Quebec 11%"
    assert references()["fresh_heifer"] == ""
    assert references(bands=Bands(100, 150))["new_infection"] == ""
    assert references(bands=Bands(heifers=(60, 120)))["new_infection"] == ""
    assert set(references(species=Species.BUFFALO)) == {""}


def test_buffalo_have_no_cattle_limit_and_no_milk_loss():
    review = Farm(herd("A", 3).assign(milk=10)).review()
    cattle, buffalo = (Month(review, Settings(species=kind), NOBODY) for kind in Species)
    assert "limit of 400,000" in tank_in_words(cattle)[0]
    assert "limit" not in " ".join(tank_in_words(buffalo))
    assert (bool(loss_in_words(cattle)), loss_in_words(buffalo)) == (True, "")


def test_patterns():
    lives = {
        "first": [(100, 2, 50), (130, 2, 50), (160, 2, 300)],
        "repeat": [(100, 2, 300), (130, 2, 50), (160, 2, 300)],
        "low_once": [(100, 2, 50), (130, 2, 300), (160, 2, 50)],
        "dry_period": [(300, 2, 50), None, (10, 3, 300)],
        "not_cured": [(300, 2, 300), None, (10, 3, 300)],
        "heifer": [None, None, (10, 1, 300)],
        "none: chronic": [(100, 2, 50), (130, 2, 300), (160, 2, 300)],
        "none: nothing known": [None, None, (10, 3, 300)],
    }
    rows = [
        (cow, day, *test)
        for cow, tests in lives.items()
        for day, test in zip(["2024-01-15", "2024-02-14", "2024-03-15"], tests, strict=True)
        if test
    ]
    cows = Farm(pd.DataFrame(rows, columns=["cow", "test_date", "dim", "parity", "scc"])).forecast()
    named = cows["cow"].astype(str)
    assert np.array_equal(
        cows["pattern"].astype(str).fillna(""), named.mask(named.str.startswith("none"), "")
    )
    assert list(cows)[-2:] == ["pattern", "step"]
