"""Coding gives enums and numbers, and each has its words."""

import pandas as pd
import pytest

from core.mastitis.coding import code_entries
from core.mastitis.findings import RULES, Finding, Step, Urgency, level_of, rules_behind, steps_for
from core.mastitis.grounds import BANDS, Fact
from core.mastitis.model import shipped_code_model
from core.mastitis.typed import Fault, Rejected, typed_entries
from core.report.mastitis import reasons
from core.report.mastitis.steps import STEPS, headline_and_steps


def test_a_cow_is_coded_without_words():
    entry = pd.DataFrame([{"cow": "1", "scc": 2000, "milk": 15, "usual_milk": 30, "cmt": 0}])
    coded = code_entries(entry, shipped_code_model()).iloc[0]
    found = coded["findings"]
    assert (coded["code"], coded["urgency"]) == ("III", Urgency.REFERRED)
    assert found == (
        Finding.REFERRED | Finding.HIGH_COUNT | Finding.YIELD_COLLAPSE | Finding.PADDLE_NEGATIVE
    )
    assert rules_behind(found) == [Finding.YIELD_COLLAPSE]
    assert steps_for(found) == [Step.EXAMINE, Step.STRIP_AND_FEEL]
    assert coded["grounds"].facts == (
        Fact("scc", 2, (100, 200)),
        Fact("yield_share", 0, (0.9, 1.1)),
    )


def test_typed_values_that_cannot_be_used_are_kept_with_their_fault():
    entries = typed_entries(pd.DataFrame({"scc": [45_000, 50], "fat": [99, 4]}))
    assert entries["rejected"].tolist() == [
        (Rejected("scc", 45_000, Fault.DOUBTFUL), Rejected("fat", 99, Fault.IMPOSSIBLE)),
        (),
    ]
    assert entries[["scc", "fat"]].count().tolist() == [1, 1]


def test_every_step_rule_and_band_has_words():
    assert set(STEPS) == set(Step)
    assert set(reasons.RULES) == set(RULES)
    assert {name: len(words) - 1 for name, words in reasons.FACTS.items()} == {
        name: len(limits) for name, limits in BANDS.items()
    }


def test_the_steps_do_not_repeat_the_headline():
    assert headline_and_steps(Finding.SICK_COW) == (
        "Code III: call the vet now",
        "Keep her milk out of the tank.",
    )
    assert headline_and_steps(Finding.YIELD_COLLAPSE)[1].startswith("Examine her today.")


@pytest.mark.parametrize(
    ("findings", "code", "urgency", "steps"),
    [
        ("", "I", "healthy", "still_check"),
        ("fresh paddle_negative", "I", "healthy", "still_check retest_fresh"),
        ("sick_cow unclear_sign", "III", "sick", "call_vet withhold_milk clarify_sign"),
        ("sick_cow swollen_udder", "III", "sick", "call_vet withhold_milk culture"),
        ("abnormal_milk no_count", "III", "clinical_sign", "withhold_milk culture talk_to_vet"),
        ("vet_treated", "III", "treated", "withhold_for_withdrawal follow_vets_plan"),
        (
            "vet_treated clinical_case",
            "III",
            "clinical_sign",
            "withhold_for_withdrawal culture talk_to_vet follow_vets_plan",
        ),
        ("yield_collapse", "II", "suspected", "examine strip_and_feel paddle_test"),
        ("high_count unclear_sign", "II", "unclear_sign", "clarify_sign paddle_test"),
        ("inflamed paddle_negative", "II", "suspected", "watch_next_count"),
        ("paddle_positive no_count", "II", "suspected", "milk_last"),
        ("unclear_sign", "", "unclear_sign", "clarify_sign"),
        ("no_count", "", "no_count", "count_or_paddle"),
        ("no_count paddle_negative", "", "no_count", "count_to_be_sure"),
        ("referred earlier_record", "III", "referred", "go_by_latest"),
    ],
)
def test_the_code_and_steps_that_findings_give(findings, code, urgency, steps):
    found = Finding(sum(Finding[name].value for name in findings.upper().split()))
    assert level_of(found) == (code, Urgency[urgency.upper()])
    assert steps_for(found) == [Step[name] for name in steps.upper().split()]


@pytest.mark.parametrize(
    ("others", "named"),
    [(Finding(0), True), (Finding.INFLAMED, False), (Finding.INFLAMED | Finding.SICK_COW, True)],
)
def test_a_high_count_is_named_as_a_rule_unless_the_model_gave_the_code(others, named):
    assert (Finding.HIGH_COUNT in rules_behind(Finding.HIGH_COUNT | others)) == named
