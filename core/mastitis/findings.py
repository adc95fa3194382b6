"""What was found about a cow, and the code and steps that follow from it."""

from enum import Enum, Flag, IntEnum, auto


class Finding(Flag):
    SICK_COW = auto()
    ABNORMAL_MILK = auto()
    SWOLLEN_UDDER = auto()
    CLINICAL_CASE = auto()
    VET_TREATED = auto()
    PADDLE_POSITIVE = auto()
    PADDLE_TRACE = auto()
    """It was only just positive."""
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
    OLD_COUNT = auto()
    """Her figures are too old to ask for anything but new ones."""
    KEPT_OUT = auto()
    """She is on the farm's list of milk to keep out."""
    MILK_CLEAR = auto()
    """She is not, although she has a sign on her record."""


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


class Step(Enum):
    CALL_VET = auto()
    WITHHOLD_MILK = auto()
    WITHHOLD_FOR_WITHDRAWAL = auto()
    CULTURE = auto()
    TALK_TO_VET = auto()
    FOLLOW_VETS_PLAN = auto()
    EXAMINE = auto()
    STRIP_AND_FEEL = auto()
    CLARIFY_SIGN = auto()
    MILK_LAST = auto()
    PADDLE_TEST = auto()
    WATCH_NEXT_COUNT = auto()
    COUNT_OR_PADDLE = auto()
    COUNT_TO_BE_SURE = auto()
    STILL_CHECK = auto()
    RETEST_FRESH = auto()
    GO_BY_LATEST = auto()
    COUNT_AGAIN = auto()


UDDER_SIGNS = Finding.ABNORMAL_MILK | Finding.SWOLLEN_UDDER | Finding.CLINICAL_CASE
SUSPICIONS = (
    Finding.PADDLE_POSITIVE
    | Finding.SUSPECTED_CASE
    | Finding.INFLAMED
    | Finding.HIGH_COUNT
    | Finding.YIELD_COLLAPSE
)
FROM_FIGURES = (
    Finding.REFERRED
    | Finding.INFLAMED
    | Finding.HIGH_COUNT
    | Finding.YIELD_COLLAPSE
    | Finding.FRESH
)
# The first that applies decides. Observations come before the model, so they can only raise a code.
LEVELS = [
    (Finding.SICK_COW, "III", Urgency.SICK),
    (UDDER_SIGNS, "III", Urgency.CLINICAL_SIGN),
    (Finding.VET_TREATED, "III", Urgency.TREATED),
    (Finding.REFERRED, "III", Urgency.REFERRED),
    (SUSPICIONS, "II", Urgency.SUSPECTED),
    (Finding.UNCLEAR_SIGN, "", Urgency.UNCLEAR_SIGN),
    (Finding.NO_COUNT, "", Urgency.NO_COUNT),
]
# The findings that set a code by rule, as opposed to by the model.
RULES = (Finding.SICK_COW | UDDER_SIGNS | Finding.VET_TREATED | SUSPICIONS) & ~Finding.INFLAMED


def level_of(found: Finding) -> tuple[str, Urgency]:
    """Her code, and her place in a list."""
    applying = ((code, urgency) for causes, code, urgency in LEVELS if found & causes)
    code, urgency = next(applying, ("I", Urgency.HEALTHY))
    if Finding.OLD_COUNT in found:
        urgency = level_of(_without_figures(found))[1]
    # A sign that was not understood may be a clinical one.
    return code, min(urgency, Urgency.UNCLEAR_SIGN) if Finding.UNCLEAR_SIGN in found else urgency


def _without_figures(found: Finding) -> Finding:
    return found & ~(FROM_FIGURES | Finding.OLD_COUNT) | Finding.NO_COUNT


def model_gave_code(found: Finding) -> bool:
    """Whether the model by itself arrives at her code II or III."""
    return Finding.REFERRED in found or (Finding.INFLAMED in found and level_of(found)[0] == "II")


def rules_behind(found: Finding) -> list[Finding]:
    """Every rule that applies, the gravest first. The model's grounds already cover her count."""
    return list(found & (RULES & ~Finding.HIGH_COUNT if model_gave_code(found) else RULES))


def steps_for(found: Finding) -> list[Step]:
    """What to do, the most urgent first. Each finding adds its own steps."""
    if Finding.EARLIER_RECORD in found:
        return [Step.GO_BY_LATEST]
    if Finding.OLD_COUNT in found:
        today = (s for s in steps_for(_without_figures(found)) if s is not Step.COUNT_OR_PADDLE)
        return [*today, Step.COUNT_AGAIN]
    code, _ = level_of(found)
    sick, treated = Finding.SICK_COW in found, Finding.VET_TREATED in found
    udder_sign = bool(found & UDDER_SIGNS)
    examine = bool(found & (Finding.REFERRED | Finding.YIELD_COLLAPSE))
    negative = Finding.PADDLE_NEGATIVE in found
    untested = not negative and Finding.PADDLE_POSITIVE not in found
    uncounted = Finding.NO_COUNT in found and not code
    withhold = Finding.KEPT_OUT in found or (
        (sick or udder_sign or treated) and Finding.MILK_CLEAR not in found
    )
    steps = {
        Step.CALL_VET: sick,
        Step.WITHHOLD_MILK: withhold and not treated,
        Step.WITHHOLD_FOR_WITHDRAWAL: withhold and treated,
        Step.CULTURE: udder_sign,
        Step.TALK_TO_VET: udder_sign and not sick,
        Step.FOLLOW_VETS_PLAN: treated,
        Step.EXAMINE: examine,
        Step.STRIP_AND_FEEL: examine,
        Step.CLARIFY_SIGN: Finding.UNCLEAR_SIGN in found,
        Step.MILK_LAST: Finding.PADDLE_POSITIVE in found,
        Step.PADDLE_TEST: code == "II" and untested,
        Step.WATCH_NEXT_COUNT: code == "II" and negative,
        Step.COUNT_OR_PADDLE: uncounted and untested,
        Step.COUNT_TO_BE_SURE: uncounted and negative,
        Step.STILL_CHECK: code == "I",
        Step.RETEST_FRESH: Finding.FRESH in found,
    }
    return [step for step, applies in steps.items() if applies]
