"""The promises that hold for whichever model drives the page."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core.records.simulated import simulated_herd
from core.records.timeline.checked import checked_table
from core.report.display import Display
from core.report.explain import why
from core.scc.backtest import Backtest, Scores, calibration
from core.scc.bands import Bands
from core.scc.bp.forecaster import shipped_tbeso_bp
from core.scc.forecaster import GruForecaster, shipped_forecaster
from core.scc.outlook import Outlook, worst_first
from core.scc.targets import scores_ahead
from core.scc.training import NEXT_TESTS, train_forecaster
from tests.files import read

FIGURES = ["forecast", "low", "high", "p_high"]
either_model = pytest.mark.parametrize("load", [shipped_forecaster, shipped_tbeso_bp])


def forecast(table, load=shipped_forecaster):
    return Outlook.of(checked_table(table), load()).cows(Bands())


@either_model
@pytest.mark.parametrize("last_day", ["2026-03-13", "2026-07-11", "2026-07-13", "2026-11-10"])
def test_later_rows_never_change_an_earlier_forecast(herd, load, last_day):
    # Half of the cows are sampled two days late, so a cut can fall inside a herd test.
    herd = checked_table(
        herd.assign(test_date=herd["test_date"] + pd.to_timedelta(herd["animal"] % 2 * 2, "D"))
    )
    known = (herd["test_date"] <= last_day).to_numpy()
    then = checked_table(herd[known])
    for with_hindsight, on_the_day in zip(
        load().predict(herd, known, [0, 3]),
        load().predict(then, np.ones(len(then), bool), [0, 3]),
        strict=True,
    ):
        np.testing.assert_allclose(with_hindsight.cumulative, on_the_day.cumulative, atol=1e-5)


def test_pounds_read_as_kilograms_change_nothing(herd):
    in_pounds = forecast(herd.assign(milk=herd["milk"] * 2.2046))
    pd.testing.assert_frame_equal(in_pounds[FIGURES], forecast(herd)[FIGURES], atol=2e-4)


def test_another_herd_in_the_file_changes_nothing(herd):
    both = forecast(pd.concat([herd.assign(herd="B"), simulated_herd(30, 20).assign(herd="A")]))
    np.testing.assert_allclose(
        both[both["herd"] == "B"][FIGURES], forecast(herd)[FIGURES], atol=2e-4
    )


@either_model
@pytest.mark.parametrize(
    "thin",
    [
        lambda t: t[["cow", "test_date", "scc"]],
        lambda t: t[t["herd_test"] == 4],
        lambda t: t[t["animal"] < 5],
        lambda t: t.head(1),
        lambda t: t.assign(scc=t["scc"] / 8, fat=9.0),
    ],
)
def test_thin_files_still_get_ordered_forecasts(herd, load, thin):
    cows = forecast(thin(herd), load)
    assert (
        (cows["low"] >= 1) & (cows["low"] <= cows["forecast"]) & (cows["forecast"] < cows["high"])
    ).all()
    assert cows["p_high"].between(0, 1).all()


def test_it_beats_same_as_last_test_with_an_honest_range(herd):
    pairs = Backtest.of(herd, shipped_forecaster()).pairs(Bands())
    scores, groups = Scores.of(pairs), calibration(pairs, 3)
    assert scores.gain > 0.05
    assert 0.72 < scores.coverage < 0.88
    assert (groups["risk"] - groups["observed"]).abs().max() < 0.08


SMALL = """
    cow,test_date,parity,scc
    chronic,2024-01-15,3,800
    chronic,2024-02-15,3,1600
    chronic,2024-03-15,3,800
    spike,2024-01-15,1,25
    spike,2024-02-15,1,0
    spike,2024-03-15,1,400
    missed,2024-02-15,2,25
    missed,2024-03-15,2,0
    sold,2024-02-15,5,900
"""


def test_todays_list():
    outlook = Outlook.of(read(SMALL).table, shipped_forecaster())
    cows = worst_first(outlook.cows(Bands()))
    assert cows["cow"].tolist() == ["chronic", "spike", "missed"]
    assert cows[["band", "band_today"]].iloc[-1].tolist() == ["unsampled", "unsampled"]


def test_a_backtest_pairs_each_count_with_the_next_one():
    pairs = Backtest.of(read(SMALL).table, shipped_forecaster()).pairs(Bands())
    assert pairs[["scc", "actual"]].to_numpy().tolist() == [[800, 1600], [1600, 800], [25, 400]]
    assert Scores.of(pairs).baseline_error == 2


def test_the_reason_cites_her_record():
    assert why(read(SMALL).table.head(3), 700, Bands(), Display()).startswith(
        "She is at 800,000 cells/mL today and was red at 2 of 2 tests earlier this lactation."
    )


def test_targets_look_three_tests_ahead():
    rows = "".join(
        f"1,2024-0{month}-15,{scc}\n" for month, scc in enumerate([50, 400, 100, 200], 1)
    )
    ahead = scores_ahead(read(f"cow,test_date,scc\n{rows}").table)
    np.testing.assert_array_equal(ahead[:, :2].T, [[5, 3, 4, 3], [3, 4, np.nan, np.nan]])


def test_training_learns_and_survives_export(herd):
    model = GruForecaster(
        train_forecaster(simulated_herd(800, 10), replace(NEXT_TESTS, members=2, epochs=12))
    )
    assert Scores.of(Backtest.of(herd, model).pairs(Bands())).gain > 0.03
