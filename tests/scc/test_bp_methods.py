"""What sets each of the six BP models apart, and the steps that they share."""

from dataclasses import replace

import numpy as np
import pytest

from core.records.timeline.checked import checked_table
from core.scc.bp import estimator, training
from core.scc.bp.estimator import BpRegressor
from core.scc.bp.levenberg import Rows, levenberg_marquardt
from core.scc.bp.methods import SEARCHES
from core.scc.bp.network import with_bias
from core.scc.bp.training import TrainingSet, train_bp
from core.search.snake import Snake
from core.search.swarm import ParticleSwarm

X = np.random.default_rng(0).uniform(-2, 2, (200, 6))
Y = np.sin(2 * X[:, 0]) + X[:, 1] ** 2


@pytest.fixture
def descents(monkeypatch):
    """Each run of Levenberg-Marquardt: its start, training rows, held-out rows and result."""
    runs = []

    def noting(start, rows, held_out, epochs):
        runs.append((start, rows, held_out, levenberg_marquardt(start, rows, held_out, epochs)))
        return runs[-1][-1]

    monkeypatch.setattr(estimator, "levenberg_marquardt", noting)
    return runs


def test_each_name_has_the_papers_search():
    both = Snake(bidirectional=True, elite_opposition=True)
    papers = {
        "bp": None,
        "ahl-bp": None,
        "pso-bp": ParticleSwarm(),
        "so-bp": Snake(),
        "beeso-bp": replace(both, evolved_eggs=True),
        "tbeso-bp": replace(both, tent_start=True),
    }
    assert papers == SEARCHES


def test_training_starts_from_the_best_that_each_search_found(descents):
    starts = set()
    for method in ("pso-bp", "so-bp", "beeso-bp", "tbeso-bp"):
        fitted = BpRegressor(method, population=20, iterations=30, epochs=1).fit(X, Y)
        start, rows, *_ = descents.pop()
        assert rows.error(start) == pytest.approx(fitted.curve_[-1], rel=1e-4)
        assert fitted.curve_[-1] < fitted.curve_[0]
        starts.add(start.tobytes())
    assert len(starts) == 4


def test_ahl_tries_every_size_and_keeps_the_best_on_held_out_rows(descents):
    fitted = BpRegressor("ahl-bp", hidden=2).fit(X, Y)
    assert [(len(start) - 1) // 8 for start, *_ in descents] == [3, 4, 5, 6]
    errors = [held_out.error(weights) for *_, held_out, weights in descents]
    assert fitted.hidden_ == 3 + np.argmin(errors) > 3
    assert fitted.network_.weights is descents[fitted.hidden_ - 3][-1]


def test_whole_cows_are_held_out_of_the_descent(descents):
    cows = np.arange(200) % 20
    BpRegressor("bp", epochs=1).fit(np.column_stack([cows, X]), Y, groups=cows)
    ((_, rows, held_out, _),) = descents
    trained, held = set(rows.signals[0]), set(held_out.signals[0])
    assert (len(trained), len(held), trained & held) == (17, 3, set())


def test_the_descent_returns_what_did_best_on_the_held_out_rows():
    signals = with_bias(np.linspace(-1, 1, 50)[:, None])
    rows, start = Rows(signals, signals[0]), np.array([0.5, 0, 0.1, 0])
    assert rows.error(levenberg_marquardt(start, rows, rows, 50)) < 1e-3
    contrary = Rows(signals, -signals[0])
    assert levenberg_marquardt(start, rows, contrary, 50).tolist() == start.tolist()


def test_the_network_learns_from_clean_rows_and_its_ranges_come_from_other_cows(herd, monkeypatch):
    fat = herd["fat"].mask(np.arange(len(herd)) % 7 == 0, 9.0)
    pairs = TrainingSet.of(checked_table(herd.assign(fat=fat)))
    assert pairs.inputs["fat"][pairs.fitted].max() <= 7
    assert pairs.inputs["fat"][pairs.kept_back].max() == 9
    fitted, kept_back = (set(pairs.animal[rows]) for rows in (pairs.fitted, pairs.kept_back))
    assert not fitted & kept_back
    assert len(kept_back) / len(set(pairs.animal)) == pytest.approx(0.25, abs=0.01)

    sizes = []
    fit, of = BpRegressor.fit, training.Residuals.of
    monkeypatch.setattr(BpRegressor, "fit", lambda s, x, *a: sizes.append(len(x)) or fit(s, x, *a))
    monkeypatch.setattr(training.Residuals, "of", lambda p, a: sizes.append(len(p)) or of(p, a))
    twinned = replace(pairs, inputs=pairs.inputs.assign(lactose=2 * pairs.inputs["dim"]))
    model = train_bp(twinned, "bp")
    assert sizes[:2] == [pairs.fitted.sum(), pairs.kept_back.sum()]
    assert len({"dim", "lactose"} & set(model.typical_inputs)) == 1
