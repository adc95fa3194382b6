"""Coding gives enums and numbers, and each has its words."""

import pandas as pd

from core.mastitis.coding import code_entries
from core.mastitis.findings import RULES, Finding, Step, Urgency, rules_behind, steps_for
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
