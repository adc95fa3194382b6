"""The dry-off list and the cull review, in words."""

from typing import Any

import pandas as pd

from ..herd import dry_off
from ..herd.culling import Trigger
from ..herd.dry_off import Advice, RuleName
from ..herd.figures import Figure
from ..herd.verdicts import Targets
from ..units import cells, counted
from .herd_words import rate_in_words, red_in_words
from .month import Month

ADVICE_WORDS = {
    Advice.SEALANT_ONLY: "Sealant only",
    Advice.VET_TO_CONFIRM: "Antibiotic and sealant: vet to confirm",
    Advice.TEST_FIRST: "Test first",
}
RULE_NAMES = {
    RuleName.OWN: "The farm's own",
    RuleName.UK: "UK",
    RuleName.IRELAND: "Ireland",
    RuleName.NETHERLANDS: "Netherlands",
    RuleName.NEW_YORK: "New York",
}
SEALANT_ONLY_IF = {
    RuleName.UK: "her last three counts are under 200,000 cells/mL, with no case since the first",
    RuleName.IRELAND: "every count this lactation is under 100,000 cells/mL, with no case",
    RuleName.NETHERLANDS: (
        "her last count, at most 6 weeks old, is under 50,000 cells/mL (heifers 150,000)"
    ),
    RuleName.NEW_YORK: (
        "no count this lactation is over 200,000 cells/mL, with at most two cases and none in "
        "the last 30 days"
    ),
}
TRIGGER_WORDS = {
    Trigger.MANY_CASES: "three or more cases this lactation",
    Trigger.NOT_CURED: "high at drying off and at every test since",
    Trigger.VERY_HIGH: "over 700,000 three times running",
    Trigger.STAPH_AUREUS: "Staph. aureus with repeated high counts",
}
NEEDS_STAGE = "The dry-off list needs due dates, calving dates or days in milk."
AFTER_CALVING_NOTE = (
    "Her chance of red after calving is under ordinary treatment. It never changes the advice."
)
CULL_NOTE = (
    "A list to go through with the vet, never an order. Recovering means at least one low count "
    "in her next three tests."
)


def rule_in_words(month: Month) -> str:
    rule = month.settings.dry_off
    tests = f"her last {counted(rule.last_tests, 'test')}" if rule.last_tests else "this lactation"
    limit = f"{cells(rule.limit)} or more" if rule.limit else red_in_words(month.review.bands)
    own = f"no count in {tests} is {limit}, with no case in that time"
    return (
        f"{RULE_NAMES[rule.name]} rule: sealant only if {SEALANT_ONLY_IF.get(rule.name, own)}, "
        "and no "
        f"positive culture. Listed are cows due within {dry_off.DUE_WITHIN.days} days, and those "
        f"with no due date from {rule.from_dim} days in milk."
    )


def dry_off_in_words(month: Month) -> str:
    advice = month.dry_off["advice"]
    if advice.empty:
        return "No cow is near drying off." if month.review.has_calvings else NEEDS_STAGE
    treated, untested = ((advice == a).sum() for a in (Advice.VET_TO_CONFIRM, Advice.TEST_FIRST))
    first = f" Test {untested:,} first." if untested else ""
    return (
        f"{rate_in_words(treated, len(advice))} of the cows near drying off would get an "
        f"antibiotic. Every cow gets a teat sealant.{first}"
    )


def dry_off_warnings(month: Month) -> list[str]:
    found, warnings = month.review.case_figures, []
    if month.settings.dry_off.name == RuleName.IRELAND and (failed := _irish_entry(month)):
        warnings.append(
            f"The herd does not pass this rule's entry check: {failed}. Ask the vet before "
            "leaving out any antibiotic."
        )
    missing = {"clinical cases": found.cases is None, "cultures": found.organisms.empty}
    if kinds := " or ".join(filter(missing.get, missing)):
        warnings.append(
            f"This herd has recorded no {kinds} in 12 months, so the list cannot take them into "
            "account. The vet must ask."
        )
    return warnings


def _irish_entry(month: Month) -> str:
    """What fails or is unknown. The check is counted at 200,000, whatever her own limits are."""
    counts = month.review.counts.at_limit(Targets().limit).yearly.set_index("figure")
    n, of = counts.loc[Figure.DRY_PERIOD_NEW_INFECTION, ["n", "of"]]
    tank, failed = month.review.tank, []
    if not tank < dry_off.IRISH_TANK:
        failed.append(
            f"the tank is {'unknown' if pd.isna(tank) else cells(tank)}, and must be under 200,000"
        )
    if not n < dry_off.IRISH_NEW_INFECTION * of:
        share = rate_in_words(int(n), int(of)) if of else "unknown"
        failed.append(f"the share infected while dry is {share}, and must be under 10%")
    return "; ".join(failed)


def dry_off_reasons(month: Month) -> pd.Series:
    cows = month.dry_off
    return pd.Series([_reason(month, cow) for cow in cows.itertuples()], cows.index, str)


def _reason(month: Month, cow: Any) -> str:  # noqa: ANN401
    tests, needed = int(cow.tests), month.settings.dry_off.tests_needed
    highest = month.display.count(cow.highest) if tests else ""
    if cow.advice == Advice.TEST_FIRST:
        return (
            "Her count is over 6 weeks old"
            if cow.stale
            else f"{counted(tests, 'count')}, and the rule needs {needed}"
        )
    if cow.advice == Advice.SEALANT_ONLY:
        return f"{counted(tests, 'low count')}, highest {highest}"
    high = f"{cow.high_tests:.0f} of {counted(tests, 'count')} high, highest {highest}"
    evidence = {
        high: cow.high_tests,
        counted(int(cow.cases), "clinical case"): cow.cases,
        counted(int(cow.cultures), "positive culture"): cow.cultures,
    }
    return "; ".join(filter(evidence.get, evidence))


def cull_reasons(cows: pd.DataFrame) -> pd.Series:
    met = cows[list(Trigger)].to_numpy()
    texts = [
        "; ".join(TRIGGER_WORDS[t] for t, hit in zip(Trigger, row, strict=True) if hit)
        for row in met
    ]
    return pd.Series([text[0].upper() + text[1:] for text in texts], cows.index, str)


def cull_in_words(month: Month) -> str:
    cows = month.review.to_cull
    if cows.empty:
        return "No cow meets a trigger for the cull review."
    share = (
        f", with {cows['tank_share'].sum():.0%} of the tank's cells and "
        f"{month.display.milk(cows['milk'].sum())} of milk a day"
        if month.review.has_milk
        else ""
    )
    return f"{counted(len(cows), 'cow')} to review{share}."
