import numpy as np
import pandas as pd
import pytest

from core import Farm
from core.assets import MODELS
from core.records.simulated import simulated_herd
from core.records.timeline.checked import checked_table
from core.scc.after_calving import shipped_after_calving
from core.scc.backtest import Backtest, Scores
from core.scc.bands import Bands
from core.scc.distribution import Distribution, median_scores
from core.scc.forecaster import GruForecaster, shipped_forecaster
from core.scc.herd_fit import HerdFit
from core.scc.targets import first_after_calving
from core.scc.trust import Record
from core.units import linear_score


def test_a_shift_is_the_shrunk_mean_of_the_misses_known_by_its_day():
    # Both herds are forecast at score 3. A's ten cows come out at 3.2, and then far too high.
    days = ["2024-01-01", "2024-02-01", "2024-03-01"]
    scores = {"A": [3, 3.2, 9], "B": [3, 3, 3]}
    rows = [
        (h, c, d, 100 * 2.0 ** (s - 3))
        for h in scores
        for c in range(10)
        for d, s in zip(days, scores[h], strict=True)
    ]
    table = checked_table(pd.DataFrame(rows, columns=["herd", "cow", "test_date", "scc"]))
    first = (table["test_date"] == days[0]).to_numpy()
    shifts = HerdFit(penalty=30).shifts(table, np.arange(60), np.full(60, 3.0), first)
    assert shifts[:2] == pytest.approx([0, 10 * 0.2 / (10 + 30)])
    assert shifts[30:] == pytest.approx(0)


def test_it_learns_that_a_herds_cows_never_change():
    herd = simulated_herd(150, 12)
    steady = checked_table(herd.assign(scc=herd.groupby("animal")["scc"].transform("first")))
    plain = GruForecaster((MODELS / "scc-gru.onnx").read_bytes(), fit=None)
    before, after = (
        Scores.of(Backtest.of(steady, m).pairs(Bands())) for m in (plain, shipped_forecaster())
    )
    assert after.error < 0.8 * before.error


def test_a_backtest_gives_what_the_forecast_gave_on_the_day_in_a_large_herd():
    herd = simulated_herd(400, 6)
    day = herd["test_date"].unique()[3]
    then = Farm(herd[herd["test_date"] <= day]).forecast().set_index("cow")["p_high"]
    pairs = Backtest.of(herd, shipped_forecaster()).pairs(Bands()).query("test_date == @day")
    assert pairs["p_high"].tolist() == pytest.approx(then[pairs["cow"]].tolist(), abs=2e-4)


def test_the_quick_median_is_the_curves():
    rng = np.random.default_rng(0)
    mixture = (
        rng.dirichlet([1] * 6, 200),
        rng.normal(3, 0.7, (200, 6)),
        rng.uniform(0.3, 1, (200, 6)),
    )
    exact = linear_score(Distribution.from_logistics(*mixture).quantile(0.5))
    assert median_scores(*mixture) == pytest.approx(exact, abs=0.02)


def test_shuffled_counts_are_not_to_be_relied_on(herd):
    shuffled = herd.assign(scc=np.random.default_rng(0).permutation(herd["scc"]))
    assert Scores.of(Backtest.of(shuffled, shipped_forecaster()).pairs(Bands())).gain > 0.1
    records = [Farm(tests).review().counts.record for tests in (herd, shuffled, herd.head(60))]
    assert [record.trust for record in records] == ["reliable", "unreliable", "too_little"]
    assert records[1].doubts == ["ranking"]


@pytest.mark.parametrize(
    ("covered", "trust"), [(80, "reliable"), (65, "with_care"), (50, "unreliable")]
)
def test_trust_weighs_the_range_and_counts_the_cows_on_watch(covered, trust):
    actual = np.where(np.arange(100) < 20, 400, 50)
    pairs = pd.DataFrame(
        {"actual": actual, "forecast": actual, "scc": 100, "band_today": "amber", "low": 1}
    )
    pairs = pairs.assign(
        high=np.where(pairs.index < covered, 999, 2),
        turned_high=actual > 200,
        p_high=np.where(pairs.index < 25, 0.5, 0.1),
    )
    record = Record.of(pairs)
    assert (record.trust, record.watched, record.others) == (trust, (20, 25), (0, 75))


def test_the_first_count_after_calving_is_her_own():
    rows = [
        ("a", "2024-01-01", 300, 2, 80),
        ("a", "2024-04-01", 10, 3, None),
        ("a", "2024-05-01", 40, 3, 500),
        ("reused", "2024-01-01", 300, 4, 80),
        ("reused", "2024-04-01", 10, 1, 900),
    ]
    table = checked_table(pd.DataFrame(rows, columns=["cow", "test_date", "dim", "parity", "scc"]))
    assert first_after_calving(table).tolist() == [2, -1, -1, -1, -1]


def test_after_calving_is_forecast_from_before_it(herd, herd_file, herdlens):
    printed = herdlens("backtest", herd_file, "--after-calving")
    assert list(printed) == ["herd", "cow", "test_date", "p_high", "actual"]
    day = pd.Timestamp(printed["test_date"].min())
    later = herd.assign(scc=herd["scc"].mask(herd["test_date"] > day, 9000))
    found = shipped_after_calving().backtest(later, Bands()).query("test_date == @day")
    earliest = printed[printed["test_date"] == f"{day:%Y-%m-%d}"]
    assert found["p_high"].tolist() == pytest.approx(earliest["p_high"].tolist(), abs=2e-4)
