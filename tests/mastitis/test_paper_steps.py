"""That each step of the paper's pipeline is really taken."""

import numpy as np
import pandas as pd
import pytest

from core.mastitis import pipeline, trainers
from core.mastitis.anfis import Anfis
from core.mastitis.estimator import AnfisClassifier
from core.mastitis.pipeline import Trial, compare, fit_model
from core.search.genetic import Genetic
from core.search.swarm import ParticleSwarm

CODES = np.repeat([0, 1, 2], [200, 60, 40])
QUICK = AnfisClassifier(epochs=1)


@pytest.fixture
def random():
    return np.random.default_rng(0)


def test_pearson_follows_the_code_and_pca_the_variance(random):
    # Five columns tell the code a little. Five others tell only each other.
    shared = random.normal(size=300)
    telling = {f"t{n}": CODES + 2 * random.normal(size=300) for n in range(5)}
    twins = {f"s{n}": shared + random.normal(size=300) / 100 for n in range(5)}
    entries = pd.DataFrame(telling | twins)
    for reduction, chosen in (("pearson", telling), ("pca", twins)):
        assert set(fit_model(entries, CODES, reduction, QUICK).fields) == set(chosen)


def test_the_system_is_fitted_on_equal_classes(monkeypatch, random):
    sizes, fit = [], AnfisClassifier.fit
    monkeypatch.setattr(
        AnfisClassifier, "fit", lambda s, x, y, _: sizes.extend(np.bincount(y)) or fit(s, x, y)
    )
    fit_model(pd.DataFrame({"a": random.normal(size=300)}), CODES, "pearson", QUICK)
    assert sizes == [40, 40, 40]


@pytest.mark.parametrize(("trainer", "kind"), [("pso", ParticleSwarm), ("ga", Genetic)])
def test_each_trainer_keeps_the_result_of_its_own_search(monkeypatch, random, trainer, kind):
    found, minimise = [], kind.minimise
    monkeypatch.setattr(kind, "minimise", lambda *a: found.append(minimise(*a)) or found[-1])
    x = random.uniform(-1, 1, (100, 2))
    fitted = AnfisClassifier(trainer=trainer).fit(x, x[:, 0] * x[:, 1] > 0)
    assert fitted.system_.parameters.tolist() == found[0].best.tolist()


def test_descent_moves_the_memberships_of_every_input_that_is_not_fixed(random):
    x = random.uniform(-1, 1, (300, 2))
    start = Anfis.untrained(x, 2, np.array([[-1, 1]] * 2), np.ones((2, 2)), "bell", grid=True)
    labels = trainers.wanted(((x[:, 0] > 0.4) ^ (x[:, 1] > 0.4)).astype(int), 2)
    free, held = (
        np.abs(
            trainers.descend(start, start.signals(x), labels, 60, 1e-4, fixed).premises
            - start.premises
        )[:3].max(axis=2)
        for fixed in ((), (1,))
    )
    assert free.min() > 0.1
    assert held[:, 0].min() > 0.1
    assert held[:, 1].max() == 0


def test_the_estimator_trains_its_memberships_too(random):
    x = random.uniform(-1, 1, (300, 1))
    first, last = (AnfisClassifier(epochs=n).fit(x, np.abs(x[:, 0]) > 0.5) for n in (0, 50))
    assert np.abs(last.system_.premises - first.system_.premises)[:3].max() > 0.1


def test_the_comparison_runs_all_six_and_puts_the_best_first(monkeypatch):
    wrong = {"gd pearson": 3, "gd pca": 5, "pso pearson": 1, "pso pca": 4, "ga pearson": 6}

    def trial(records, reduction, anfis, progress):
        name = f"{anfis.trainer} {reduction}"
        return Trial(name, 10 * np.eye(3, dtype=int) + wrong.get(name, 0), 0)

    monkeypatch.setattr(pipeline, "run_trial", trial)
    ranked = [found.model for found in compare(None, QUICK)]
    assert ranked == ["ga pca", "pso pearson", "gd pearson", "pso pca", "gd pca", "ga pearson"]


@pytest.mark.parametrize("rules", [None, 7])
@pytest.mark.parametrize("shape", ["bell", "gaussian", "triangular"])
def test_one_pass_along_an_input_equals_a_pass_for_each_value(random, shape, rules):
    x = random.uniform(-1, 1, (200, 3))
    system = AnfisClassifier(shape, rules=rules).fit(x, (x > 0).sum(axis=1) % 3).system_
    rows, values = np.where(random.random(x.shape) < 0.2, np.nan, x), np.array([-3, -0.2, 0.6])
    each = [system.predict_proba(np.where([0, 1, 0], value, rows)) for value in values]
    along = system.chances_along(system.signals(rows), 1, values)
    np.testing.assert_allclose(along.transpose(1, 2, 0), each, atol=1e-5)
