"""Which moves each snake optimiser makes, and when."""

from itertools import groupby

import numpy as np
import pytest

from core.search import moves, snake
from core.search.interface import Bounds, Tally
from core.search.snake import BEESO, TBESO, Snake

BOUNDS = Bounds.box(5.0, 2)


def bowl(points):
    return ((points - 1.5) ** 2).sum(axis=1)


def watch(monkeypatch, owner, names):
    """The names of the calls, in order."""
    calls = []

    def noting(name, real):
        return lambda *arguments, **options: calls.append(name) or real(*arguments, **options)

    for name in names:
        monkeypatch.setattr(owner, name, noting(name, getattr(owner, name)))
    return calls


@pytest.mark.parametrize(
    ("search", "additions"),
    [
        (Snake(), set()),
        (TBESO, {"tent_sequence", "bidirectional", "opposite"}),
        (BEESO, {"bidirectional", "opposite", "mutate", "jump"}),
    ],
)
def test_what_each_adds_to_plain_so(monkeypatch, search, additions):
    names = ["tent_sequence", "bidirectional", "opposite", "mutate", "jump"]
    calls = watch(monkeypatch, moves, names)
    search.minimise(bowl, BOUNDS)
    assert set(calls) == additions


def test_snakes_explore_then_feed_then_fight_or_mate(monkeypatch):
    calls = watch(monkeypatch, snake._Nest, ["explore", "feed", "fight", "mate"])
    Snake(population=4, iterations=1000).minimise(bowl, BOUNDS)
    # Food reaches 0.25 at 1 - ln 2 of the way, and the heat falls to 0.6 at ln(5/3).
    runs = [(name, len(list(run))) for name, run in groupby(calls[:510])]
    assert runs == [("explore", 306), ("feed", 204)]
    assert set(calls[510:]) == {"fight", "mate"}
    assert calls.count("fight") / 490 == pytest.approx(0.4, abs=0.06)


@pytest.mark.parametrize(
    ("act", "approached"),
    [
        (lambda nest: nest.fight(0.5), [3, 3, 0, 0]),
        (lambda nest: nest.mate(0.5, replace_worst=False), [2, 3, 0, 1]),
    ],
    ids=["the best of the other sex", "the partner"],
)
def test_whom_a_snake_approaches(monkeypatch, act, approached):
    start = np.array([[1.0, 1], [-3, -3], [5, 5], [2, 3]])
    nest = snake._Nest(start.copy(), Tally(bowl), BOUNDS, np.random.default_rng(0))
    # The first would leave the best place, and so stays.
    monkeypatch.setattr(moves, "approach", lambda x, other, *_: seen.append(other) or 0 * x + 2.2)
    seen = []
    act(nest)
    assert seen[0].tolist() == start[approached].tolist()
    assert nest.x[:, 0].tolist() == [1, 2.2, 2.2, 2.2]
