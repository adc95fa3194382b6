"""Why a cow has her code."""

from ...mastitis.findings import Finding, level_of, model_gave_code, rules_behind
from ...mastitis.grounds import Fact, Grounds
from .names import input_label, listed

RULES = {
    Finding.SICK_COW: "the cow is sick",
    Finding.ABNORMAL_MILK: "her milk is abnormal",
    Finding.SWOLLEN_UDDER: "her udder is swollen",
    Finding.CLINICAL_CASE: "a clinical case or sign is recorded",
    Finding.VET_TREATED: "she is under treatment",
    Finding.PADDLE_POSITIVE: "her paddle test is positive",
    Finding.SUSPECTED_CASE: "a suspected or subclinical case is recorded",
    Finding.HIGH_COUNT: "her SCC is 200,000 cells/mL or more",
    Finding.YIELD_COLLAPSE: "her yield has fallen by a third or more",
}
TRACE = {Finding.PADDLE_POSITIVE: "her paddle test shows a trace"}
# What is true within each of `grounds.BANDS`.
FACTS = {
    "scc": ["SCC is low", "SCC is between 100,000 and 200,000", "SCC is high"],
    "previous_scc": [
        "her last count was low",
        "her last count was under 200,000",
        "her last count was high",
    ],
    "yield_share": ["yield is down", "yield is as usual", "yield is up"],
    "dim": ["she is early in lactation", "she is in mid lactation", "she is late in lactation"],
    "parity": [
        "she is in her first lactation",
        "she is in her second or third lactation",
        "she is in her fourth lactation or later",
    ],
}


def reason_for(found: Finding, grounds: Grounds, referral: float) -> str:
    """Every rule that applies, and what the model went by if it gave her code."""
    code, _ = level_of(found)
    facts = listed([_fact(fact) for fact in grounds.facts])
    if code == "I":
        return f"No sign in these records: {facts}." if facts else "No sign in these records."
    if not code:
        unclear = Finding.UNCLEAR_SIGN in found
        return "No code: she may have a sign." if unclear else "No code: there is no usable SCC."
    sentences, words = [], RULES | (TRACE if Finding.PADDLE_TRACE in found else {})
    if rules := [words[finding] for finding in rules_behind(found)]:
        sentences.append(f"By rule: {listed(rules)}.")
    if model_gave_code(found):
        together = "From her records taken together: no one figure stands out."
        sentences.append(f"From her records: {facts}." if facts else together)
        sentences += _remarks(grounds, referral)
    return " ".join(sentences)


def _fact(fact: Fact) -> str:
    if fact.input in FACTS:
        return FACTS[fact.input][fact.band]
    label, (limit,) = input_label(fact.input), fact.limits
    return f"{label} is {limit:,g} or more" if fact.band else f"{label} is under {limit:,g}"


def _remarks(grounds: Grounds, referral: float) -> list[str]:
    """Where the code is not simply the likeliest one."""
    if (times := grounds.times_ordinary_risk) is not None:
        return [f"That is {times} times the ordinary risk of a clinical case."]
    if not grounds.another_is_likelier:
        return []
    if grounds.level == 2:
        return [f"Code III starts at a chance of {referral:.0%}, even if another is likelier."]
    return ["Code II is not the likeliest alone, but neither I nor III is likely enough."]
