import json

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.utils.estimator_checks import check_estimator

from core.errors import InputError
from core.model_file import write_model
from core.records.simulated import simulated_herd
from core.records.timeline.checked import checked_table
from core.scc.backtest import Backtest, Scores
from core.scc.bands import Bands
from core.scc.bp import network
from core.scc.bp.contest import rank, run_contest
from core.scc.bp.estimator import BpRegressor
from core.scc.bp.forecaster import BpForecaster
from core.scc.bp.inputs import fit_for_training, paper_inputs, uncorrelated
from core.scc.bp.methods import METHODS
from core.scc.bp.training import TrainingSet, train_bp
from tests.files import read


def test_a_network_by_hand():
    # One hidden unit: 3 tanh(2x - 1) + 0.5.
    weights, signals = np.array([[2, -1, 3, 0.5]]), network.with_bias(np.array([[0.5], [1.0]]))
    np.testing.assert_allclose(network.outputs(weights, signals), [[0.5, 2.78478]], rtol=1e-5)
    assert network.squared_errors(weights, signals, np.array([1.5, 2.78478])) == pytest.approx(0.5)
    np.testing.assert_allclose(network.jacobian(weights[0], signals)[:, 0], [1.5, 3, 0, 1])


@pytest.mark.parametrize("method", METHODS)
def test_each_method_fits_a_curve_inside_cross_validation(method):
    x = np.random.default_rng(0).uniform(-2, 2, (300, 2))
    estimator = BpRegressor(method, population=20, iterations=10)
    assert cross_val_score(estimator, x, np.sin(x[:, 0]) + x[:, 1] ** 2, cv=2).min() > 0.95


@pytest.mark.filterwarnings("ignore")
def test_it_is_a_scikit_learn_estimator():
    results = check_estimator(BpRegressor(population=4, iterations=2, epochs=20), on_fail=None)
    assert [r["check_name"] for r in results if r["status"] == "failed"] == []


def test_derived_inputs_and_cleaning():
    table = read("""
        cow,test_date,dim,milk,fat,scc
        1,2024-01-15,4,20,4,50
        1,2024-02-15,35,30,7.1,100
        1,2024-03-15,64,24,4,0
        2,2024-03-15,64,6,4,80
        3,2024-03-15,,30,4,80
    """).table
    inputs = paper_inputs(table).head(3)
    np.testing.assert_array_equal(inputs["persistency"], [np.nan, 1.5, 0.8])
    assert inputs["peak_day"].tolist() == [4, 35, 35]
    assert inputs["previous_score"].tolist() == [2, 3, 3]
    assert fit_for_training(table).tolist() == [False, False, True, False, False]
    assert fit_for_training(table.assign(fat=8.0)).tolist() == [False, True, True, True, False]


def test_of_two_correlated_inputs_the_better_stays():
    inputs = pd.DataFrame(
        {"echo": [1, 2, 4, 3], "signal": [1, 2, 3, 4], "other": [1, -1, -1, 1], "flat": 0}
    )
    assert uncorrelated(inputs, np.arange(4.0)) == ["signal", "other"]


@pytest.fixture(scope="module")
def model(herd):
    return train_bp(TrainingSet.of(checked_table(herd[herd["herd_test"] < 8])))


def test_ranges_hold_on_another_herd(model):
    scores = Scores.of(Backtest.of(simulated_herd(500, 8, seed=9), model).pairs(Bands()))
    assert 0.74 < scores.coverage < 0.87
    assert scores.gain > 0


def test_a_backtest_never_scores_training_rows_even_under_new_tags(herd, model):
    retagged = checked_table(herd.assign(cow="x" + herd["cow"].astype(str)))
    assert Backtest.of(retagged, model).tests["herd_test"].min() == 7
    with pytest.raises(InputError, match="trained on every pair"):
        Backtest.of(checked_table(herd[herd["herd_test"] < 8]), model)


def test_a_model_file_gives_the_same_forecasts(herd, model):
    loaded, everyone = BpForecaster.from_file(model.to_file()), np.ones(len(herd), bool)
    for before, after in zip(
        *(m.predict(herd, everyone, [0, 1, 2, 3]) for m in (model, loaded)), strict=True
    ):
        np.testing.assert_array_equal(before.cumulative, after.cumulative)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:500], "cut short"),
        (lambda data: b"[1, 2]", "not a Herdlens model"),
        (lambda data: data.replace(b'"weights":[', b'"weights":[0,'), "damaged"),
        (lambda data: data.replace(b'"version":1', b'"version":2'), "newer Herdlens"),
        (lambda data: write_model("breed", {}), "for buffalo breeds, not for the SCC forecast"),
        (lambda data: write_model("scc", json.loads(data)["model"] | {"residuals": []}), "damaged"),
    ],
)
def test_a_bad_model_file_is_named(model, spoil, message):
    with pytest.raises(InputError, match=message):
        BpForecaster.from_file(spoil(model.to_file()))


def test_the_contest_tests_only_on_later_months(herd):
    contest = run_contest(herd)
    assert len(contest.ranking) == 8
    assert contest.ranking["score_error"].is_monotonic_increasing
    backtest = Backtest.of(herd, contest.models["TBESO-BP"])
    assert backtest.tests["test_date"].min() == contest.tested_from
    assert len(backtest.tests) == len(contest.actual)


def test_too_little_history_says_how_much_is_needed():
    with pytest.raises(InputError, match="150 pairs of consecutive tests"):
        run_contest(simulated_herd(30, 3))


def test_a_small_gap_is_within_noise_and_a_steady_one_is_not():
    guesses = pd.DataFrame({"best": [100, 200] * 10, "near": [210, 100] * 10, "far": 800})
    ranking = rank(guesses, np.full(20, 100.0), np.arange(20))
    assert ranking["within_noise"].to_dict() == {"best": True, "near": True, "far": False}
