"""What to do about a cow."""

from collections.abc import Iterable

from ...mastitis.findings import Finding, Step, Urgency, level_of, steps_for
from .names import MEANINGS

STEPS = {
    Step.CALL_VET: "Call the vet now.",
    Step.WITHHOLD_MILK: "Keep her milk out of the tank.",
    Step.WITHHOLD_FOR_WITHDRAWAL: (
        "Keep her milk out of the tank until the withdrawal period is over."
    ),
    Step.CULTURE: "Take a sample for culture.",
    Step.TALK_TO_VET: "Talk to the vet today.",
    Step.FOLLOW_VETS_PLAN: "Follow the vet's plan.",
    Step.EXAMINE: "Examine her today.",
    Step.STRIP_AND_FEEL: "Strip each quarter, feel the udder and take her temperature.",
    Step.CLARIFY_SIGN: "Look at her, and write the sign as yes or no.",
    Step.MILK_LAST: "Milk her last, and ask the vet about a culture of the positive quarter.",
    Step.PADDLE_TEST: "Paddle-test (CMT) each quarter, and look at her next count.",
    Step.WATCH_NEXT_COUNT: (
        "Her paddle test was negative: look at her next count, and if it is high ask the vet "
        "about a culture."
    ),
    Step.COUNT_OR_PADDLE: "Get a count, or paddle-test her.",
    Step.COUNT_TO_BE_SURE: "Her paddle test was negative: get a count to be sure.",
    Step.STILL_CHECK: "Still check her milk and udder.",
    Step.RETEST_FRESH: (
        "Caution: counts run high in the first 5 days after calving, so test her again."
    ),
    Step.GO_BY_LATEST: "This is an earlier record: go by the latest test.",
    Step.COUNT_AGAIN: "Her count is over two months old: get a new one.",
}
# A III from records alone is a reason to look, not a diagnosis; a I is no all-clear.
HEADLINES = {
    Urgency.REFERRED: "examine her today",
    Urgency.SICK: "call the vet now",
    Urgency.HEALTHY: "no sign in these records",
}
STEP_IN_HEADLINE = {Urgency.REFERRED: Step.EXAMINE, Urgency.SICK: Step.CALL_VET}


def steps_in_words(steps: Iterable[Step]) -> str:
    return " ".join(STEPS[step] for step in steps)


def headline_and_steps(found: Finding) -> tuple[str, str]:
    """For a cow that has a code. The steps do not repeat the headline."""
    code, urgency = level_of(found)
    further = (step for step in steps_for(found) if step is not STEP_IN_HEADLINE.get(urgency))
    return f"Code {code}: {HEADLINES.get(urgency, MEANINGS[code])}", steps_in_words(further)
