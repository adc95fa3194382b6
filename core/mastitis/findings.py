"""What was found about a cow, and the code, reason and steps that follow from it."""

from collections.abc import Set
from enum import IntEnum, StrEnum, auto

from .rules import listed


class Finding(StrEnum):
    SICK_COW = auto()
    ABNORMAL_MILK = auto()
    SWOLLEN_UDDER = auto()
    CLINICAL_CASE = auto()
    VET_TREATED = auto()
    PADDLE_POSITIVE = auto()
    PADDLE_NEGATIVE = auto()
    SUSPECTED_CASE = auto()
    UNCLEAR_SIGN = auto()
    REFERRED = auto()
    """The model's own code is III."""
    INFLAMED = auto()
    """The model's own code is II."""
    HIGH_COUNT = auto()
    YIELD_COLLAPSE = auto()
    NO_COUNT = auto()
    FRESH = auto()
    EARLIER_RECORD = auto()


class Urgency(IntEnum):
    """The order of a list, from the top."""

    SICK = 0
    CLINICAL_SIGN = 1
    TREATED = 2
    REFERRED = 3
    UNCLEAR_SIGN = 4
    SUSPECTED = 5
    NO_COUNT = 6
    HEALTHY = 7


UDDER_SIGNS = {Finding.ABNORMAL_MILK, Finding.SWOLLEN_UDDER, Finding.CLINICAL_CASE}
SUSPICIONS = {
    Finding.PADDLE_POSITIVE,
    Finding.SUSPECTED_CASE,
    Finding.INFLAMED,
    Finding.HIGH_COUNT,
    Finding.YIELD_COLLAPSE,
}
# The first that applies decides. Observations come before the model, so they can only raise a code.
LEVELS = [
    ({Finding.SICK_COW}, "III", Urgency.SICK),
    (UDDER_SIGNS, "III", Urgency.CLINICAL_SIGN),
    ({Finding.VET_TREATED}, "III", Urgency.TREATED),
    ({Finding.REFERRED}, "III", Urgency.REFERRED),
    (SUSPICIONS, "II", Urgency.SUSPECTED),
    ({Finding.UNCLEAR_SIGN}, "", Urgency.UNCLEAR_SIGN),
    ({Finding.NO_COUNT}, "", Urgency.NO_COUNT),
]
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


def level_of(found: Set[Finding]) -> tuple[str, Urgency]:
    """Her code, and her place in a list."""
    applying = ((code, urgency) for causes, code, urgency in LEVELS if found & causes)
    code, urgency = next(applying, ("I", Urgency.HEALTHY))
    # A sign that was not understood may be a clinical one.
    return code, min(urgency, Urgency.UNCLEAR_SIGN) if Finding.UNCLEAR_SIGN in found else urgency


def reason_for(found: Set[Finding], from_records: str) -> str:
    """Every rule that applies, and what the model went by if it gave her code."""
    code, _ = level_of(found)
    if code == "I":
        return f"No sign in these records{from_records}"
    if not code:
        unclear = Finding.UNCLEAR_SIGN in found
        return "No code: she may have a sign." if unclear else "No code: there is no usable SCC."
    by_model = Finding.REFERRED in found or (Finding.INFLAMED in found and code == "II")
    # The model's own reason already speaks of her count.
    ruled = found - {Finding.HIGH_COUNT} if by_model else found
    rules = [text for finding, text in RULES.items() if finding in ruled]
    sentences = [f"By rule: {listed(rules)}."] if rules else []
    if by_model:
        sentences.append(f"From her records{from_records}")
    return " ".join(sentences)


def steps_for(found: Set[Finding]) -> list[str]:
    """What to do, the most urgent first. Each finding adds its own steps."""
    if Finding.EARLIER_RECORD in found:
        return ["This is an earlier record: go by the latest test."]
    code, _ = level_of(found)
    sick, treated = Finding.SICK_COW in found, Finding.VET_TREATED in found
    udder_sign = bool(found & UDDER_SIGNS)
    examine = bool(found & {Finding.REFERRED, Finding.YIELD_COLLAPSE})
    negative = Finding.PADDLE_NEGATIVE in found
    untested = not negative and Finding.PADDLE_POSITIVE not in found
    uncounted = Finding.NO_COUNT in found and not code
    steps = {
        "Call the vet now.": sick,
        "Keep her milk out of the tank.": (sick or udder_sign) and not treated,
        "Keep her milk out of the tank until the withdrawal period is over.": treated,
        "Take a sample for culture.": udder_sign,
        "Talk to the vet today.": udder_sign and not sick,
        "Follow the vet's plan.": treated,
        "Examine her today.": examine,
        "Strip each quarter, feel the udder and take her temperature.": examine,
        "Look at her, and write the sign as yes or no.": Finding.UNCLEAR_SIGN in found,
        "Milk her last, and ask the vet about a culture of the positive quarter.": (
            Finding.PADDLE_POSITIVE in found
        ),
        "Paddle-test (CMT) each quarter, and look at her next count.": code == "II" and untested,
        "Her paddle test was negative: look at her next count, and if it is high ask the vet "
        "about a culture.": code == "II" and negative,
        "Get a count, or paddle-test her.": uncounted and untested,
        "Her paddle test was negative: get a count to be sure.": uncounted and negative,
        "Still check her milk and udder.": code == "I",
        "Caution: counts run high in the first 5 days after calving, so test her again.": (
            Finding.FRESH in found
        ),
    }
    return [step for step, applies in steps.items() if applies]
