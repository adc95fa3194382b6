"""The lists of cows, with the same columns on the page, on paper and in the workbook."""

from typing import NamedTuple

import pandas as pd

from ..herd.dry_off import DryOffRule, dry_off_review
from ..herd.review import Review
from ..herd.steps import Step
from ..records.event_fields import EVENT_LABELS
from ..records.events.diary import Diary
from ..scc.outlook import cells_given
from .event_words import KIND_NAMES, OUTCOME_WORDS, dated_in_words, done_since, events_at
from .herd_words import (
    FINDING_WORDS,
    STATUS_WORDS,
    STEP_NAMES,
)

HEADINGS = {
    "cow": "Cow",
    "recorded": "Recorded",
    "status": "Status",
    "step": "Next step",
    "outcome": "Outcome",
    "listed_for": "Listed to",
    "what_was_done": "What was done",
    "scc_then": "SCC then",
    "scc_now": "SCC now",
    "finding": "Finding",
    "parity": "Lactation",
    "dim": "Days in milk",
    "milk": "Milk (kg)",
    "scc": "SCC",
    "previous_scc": "Last SCC",
    "highest": "Highest SCC",
    "high_tests": "High tests",
    "tests": "Tests",
    "forecast": "Forecast",
    "low": "Likely from",
    "high": "Likely to",
    "p_high": "Risk of red",
    "p_low_again": "Low in 3 tests",
    "tank_share": "Tank share",
    "band_today": "Band today",
    "band": "Band next test",
}
SHARES = [HEADINGS[name] for name in ("p_high", "p_low_again", "tank_share")]
DONE_MARK = "✓ "
_HIGH_COW = ["status", "scc", "tank_share", "previous_scc", "p_low_again", "parity", "dim"]
STEP_COLUMNS = {
    Step.PADDLE_TEST: _HIGH_COW,
    Step.CULTURE: _HIGH_COW,
    Step.MILK_LAST: _HIGH_COW,
    Step.VET: _HIGH_COW,
    Step.WATCH: ["status", "scc", "previous_scc", "p_high", "parity", "dim"],
    Step.RESAMPLE: ["previous_scc", "p_high", "parity", "dim"],
}


WORDS = {
    "status": STATUS_WORDS,
    "step": STEP_NAMES,
    "listed_for": STEP_NAMES,
    "outcome": OUTCOME_WORDS,
    "finding": FINDING_WORDS,
}


class StepList(NamedTuple):
    cows: pd.DataFrame
    """Those still to do, then those that are done."""
    to_do: int


def headed(cows: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """By holder: these columns under their headings, less any that the records leave empty."""
    cows = cows.set_index("holder") if "holder" in cows else cows
    kept = [n for n in columns if n == "cow" or (n in cows and cows[n].notna().any())]
    worded = {name: cows[name].astype(str).map(WORDS[name]) for name in kept if name in WORDS}
    return cows[kept].astype({"cow": str}).assign(**worded).rename(columns=HEADINGS)


def step_lists(work: pd.DataFrame, diary: Diary) -> dict[Step, StepList]:
    """Each step that has a cow. The cow who matters most comes first, and so does her list."""
    cows = work.reindex(columns=work.columns.union(["scc", "milk", "p_high", "is_high"]))
    # A cow that is listed for an event has shown more than a count does.
    serious = (cows["is_high"] == 1) | cows["step_event"].notna()
    cows = cows.assign(serious=serious, weight=cells_given(cows).where(serious, cows["p_high"]))
    cows = cows.sort_values(["serious", "weight"], ascending=False, kind="stable")
    behind, done = (events_at(diary, cows[name]) for name in ("step_event", "done_event"))
    lists = {}
    for step in pd.concat([cows["step"], cows["done"]]).dropna().unique():
        waits = cows["step"] == step
        listed = pd.concat(
            [
                cows.assign(recorded=behind.fillna(done))[waits],
                cows.assign(recorded=DONE_MARK + done)[~waits & (cows["done"] == step)],
            ]
        )
        columns = ["cow", "recorded", *STEP_COLUMNS[step]]
        lists[Step(step)] = StepList(headed(listed, columns), int(waits.sum()))
    return lists


def last_month_list(review: Review) -> pd.DataFrame:
    if review.last_month is None:
        return pd.DataFrame({HEADINGS["cow"]: pd.array([], str)})
    began, cows = review.last_month
    done = done_since(review.diary, cows.index, began).fillna("Nothing recorded")
    cows = cows.assign(listed_for=cows["step"], scc_then=cows["scc"], what_was_done=done)
    return headed(cows, ["cow", "outcome", "scc_then", "scc_now", "listed_for", "what_was_done"])


def animal_list(diary: Diary) -> pd.DataFrame:
    """The animals that have not gone, each with her latest event."""
    latest = diary.here.drop_duplicates("holder", keep="last").sort_values("cow")
    return headed(latest.assign(recorded=dated_in_words(latest)), ["cow", "recorded"])


def withheld_list(cows: pd.DataFrame) -> pd.DataFrame:
    """For `withheld_cows`."""
    until = cows["milk_ok_date"].dt.strftime("%d %b %Y").fillna("No date given")
    return pd.DataFrame(
        {
            "Cow": cows["cow"],
            EVENT_LABELS["milk_ok_date"]: until,
            "Product": cows["product"],
            "Treated": cows["date"].dt.strftime("%d %b %Y")
            + cows["dry"].map({True: ", dry", False: ""}).astype(str),
        }
    )


def event_list(events: pd.DataFrame) -> pd.DataFrame:
    """A log under its headings, the latest first."""
    named = events.assign(event=events["event"].astype(str).map(KIND_NAMES)).iloc[::-1]
    return named[list(EVENT_LABELS)[1:]].rename(columns=EVENT_LABELS)


def dry_off_list(review: Review, rule: DryOffRule) -> pd.DataFrame:
    late = dry_off_review(review.tests, review.today, rule)
    late = late.assign(holder=review.diary.holders[late.index])
    return headed(
        late, ["cow", "finding", "highest", "high_tests", "tests", "scc", "dim", "parity"]
    )


def all_cows(review: Review) -> pd.DataFrame:
    return headed(review.cows, [name for name in HEADINGS if name in review.cows])
