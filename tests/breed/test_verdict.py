from dataclasses import replace

import numpy as np
import pytest

from core.breed.likeness import Likeness
from core.breed.linear import LinearHead
from core.breed.model import (
    BUFFALO,
    MEDITERRANEAN,
    OTHER,
    SWAMP,
    BreedModel,
    Evidence,
    Gate,
    shipped_breed_model,
)
from core.breed.sighting import Sighting
from core.breed.verdict import Doubt, judge

# A vector here is the logarithms of the probabilities that the two heads should give.
GATE = Gate(
    LinearHead([BUFFALO, "cattle"], np.eye(6)[:2], np.zeros(2)), refuse_below=0.3, name_from=0.8
)
HEAD = LinearHead(["Murrah", "Toda", "Surti", "Mix"], np.eye(6)[2:], np.zeros(4))
ANSWERS = ["Murrah", "Toda", OTHER]
MODEL = BreedModel(
    "", HEAD, dict.fromkeys(ANSWERS, Evidence(1, 1, 1, 1)), sure_from=0.6, proven=ANSWERS
)


def seen(buffalo, *breeds):
    return Sighting(None, np.log([buffalo, 1 - buffalo, *breeds]), None)


@pytest.mark.parametrize(
    ("sighting", "kind", "likeliest"),
    [
        (seen(0.9, 0.7, 0.2, 0.05, 0.05), "breed", {"Murrah": 0.7, "Toda": 0.2, OTHER: 0.1}),
        (seen(0.9, 0.5, 0.4, 0.05, 0.05), "unsure", {"Murrah": 0.5, "Toda": 0.4, OTHER: 0.1}),
        (seen(0.5, 0.7, 0.2, 0.05, 0.05), "unsure", {"Murrah": 0.7, "Toda": 0.2, OTHER: 0.1}),
        (
            seen(0.9, 0.2, 0.1, 0.35, 0.35),
            "other_or_mixed",
            {OTHER: 0.7, "Murrah": 0.2, "Toda": 0.1},
        ),
        (seen(0.2, 0.7, 0.2, 0.05, 0.05), "not_buffalo", {}),
    ],
)
def test_verdicts(sighting, kind, likeliest):
    verdict = judge([sighting], MODEL, GATE)
    assert (verdict.kind, list(verdict.likeliest)) == (kind, list(likeliest))
    assert verdict.likeliest == pytest.approx(likeliest)


def test_an_answer_that_was_too_often_wrong_is_never_given():
    model = replace(MODEL, proven=["Murrah"])
    verdict = judge([seen(0.9, 0.005, 0.005, 0.5, 0.49)], model, GATE)
    assert (verdict.kind, verdict.doubt) == ("unsure", Doubt.UNPROVEN)
    assert judge([seen(0.9, 0.7, 0.2, 0.05, 0.05)], model, GATE).kind == "breed"


def test_a_type_is_not_a_breed():
    model = replace(MODEL, head=replace(HEAD, classes=["Murrah", SWAMP, "Surti", "Mix"]))
    model = replace(model, evidence=dict.fromkeys(["Murrah", SWAMP, OTHER]), proven=[SWAMP])
    verdict = judge([seen(0.9, 0.1, 0.8, 0.05, 0.05)], model, GATE)
    assert (verdict.kind, next(iter(verdict.likeliest))) == ("other_or_mixed", SWAMP)


def test_a_taught_model_doubts_an_animal_unlike_its_own_and_still_does_once_saved():
    """Its head knows two of the observer's four kinds, and would call a Surti a Murrah."""
    head = LinearHead(["Murrah", "Toda"], np.eye(6)[2:4], np.zeros(2))
    taught = [seen(0.9, 0.9, 0.04, 0.03, 0.03), seen(0.9, 0.04, 0.9, 0.03, 0.03)]
    evidence = dict.fromkeys(head.classes, Evidence(1, 1, 1, 1))
    model = BreedModel("", head, evidence, 0.6, head.classes)
    murrah, surti = seen(0.9, 0.7, 0.1, 0.1, 0.1), seen(0.9, 0.091, 0.009, 0.8, 0.1)
    assert judge([surti], model, GATE).kind == "breed"
    likeness = Likeness.from_saved(Likeness.fit(HEAD, taught, head.classes).saved())
    model = replace(model, likeness=likeness)
    assert judge([surti], model, GATE).doubt == Doubt.UNLIKE_TAUGHT
    assert judge([murrah], model, GATE).kind == "breed"


def test_the_shipped_models_give_only_the_answers_that_they_earned():
    named = {"Banni", "Jaffarabadi", "Murrah", "Nili-Ravi", SWAMP, MEDITERRANEAN}
    assert set(shipped_breed_model().proven) == named
    assert shipped_breed_model("cnn").proven == []


def test_photos_of_one_animal_are_averaged_without_the_stray_one():
    photos = [
        seen(0.9, 0.5, 0.4, 0.05, 0.05),
        seen(0.9, 0.8, 0.1, 0.05, 0.05),
        seen(0.1, 0.1, 0.8, 0.05, 0.05),
    ]
    verdict = judge(photos, MODEL, GATE)
    assert (verdict.kind, verdict.photos_used) == ("breed", 2)
    assert verdict.likeliest["Murrah"] == pytest.approx(0.65)


@pytest.mark.parametrize("method", ["heads", "cnn"])
def test_only_kundi_is_experimental_in_the_shipped_models(method):
    evidence = shipped_breed_model(method).evidence
    assert {"Nili-Ravi", OTHER} < set(evidence)
    assert [breed for breed, facts in evidence.items() if facts.experimental] == ["Kundi"]
