"""What the page, the PDF and the workbook say about a herd."""

import pandas as pd

from ..herd import figures
from ..herd.review import Review
from ..herd.status import Pattern, Status
from ..herd.steps import Step
from ..records.timeline.pooling import POOLED_DAYS
from ..scc.bands import Bands
from ..units import counted

STEP_NAMES = {
    Step.CALL_VET: "Call the vet now",
    Step.PADDLE_TEST: "Paddle-test",
    Step.CULTURE: "Culture",
    Step.MILK_LAST: "Milk last",
    Step.VET: "Discuss with the vet",
    Step.WATCH: "Watch",
    Step.RESAMPLE: "Resample",
}
STEP_REASONS = {
    Step.CALL_VET: "A sick cow is an emergency. Keep her milk out, and take a sample for culture.",
    Step.PADDLE_TEST: "Newly high. One count is not an infection: find the quarter with a paddle "
    "test (CMT).",
    Step.CULTURE: "A positive paddle test or a case. Take a clean sample of that quarter.",
    Step.MILK_LAST: "Her culture found bacteria that spread at milking. Milk her last, and tell "
    "the vet.",
    Step.VET: "High at her last two tests, or a culture grew something. Decide nothing without a "
    "culture.",
    Step.WATCH: "Not red today, but with at least a 1 in 3 chance of red next time.",
    Step.RESAMPLE: "No count at this test.",
}
STATUS_WORDS = {status: status.capitalize() for status in Status} | {
    Status.FRESH_HIGH: "Fresh, high"
}
PATTERN_WORDS = {
    Pattern.FIRST: "New, first time",
    Pattern.REPEAT: "New, high before",
    Pattern.DRY_PERIOD: "Infected while dry",
    Pattern.NOT_CURED: "Not cured while dry",
    Pattern.HEIFER: "Fresh heifer, high",
    Pattern.LOW_ONCE: "Low once",
}
SPLIT_WORDS = {
    "parity": ("Lactation", ["First", "Second", "Third or later"]),
    "dim": ("Days in milk", ["0 to 40", "41 to 100", "101 to 200", "Over 200"]),
}
NEEDS_CALVING = "The dry-period and heifer figures need calving dates or days in milk."


def red_in_words(bands: Bands) -> str:
    def rule(limit: float) -> str:
        return f"over {1000 * limit:,.0f}" if bands.over else f"{1000 * limit:,.0f} or more"

    heifers = f" (first lactation: {rule(bands.heifers[1])})" if bands.heifers else ""
    return f"{rule(bands.red)}{heifers} cells/mL"


def rate_in_words(n: int, total: int) -> str:
    """
    >>> rate_in_words(3, 40), rate_in_words(0, 0)
    ('8% (3/40)', 'no cases to count')
    """
    return f"{n / total:.0%} ({n:,}/{total:,})" if total else "no cases to count"


def to_do_in_words(to_do: int, done: int) -> str:
    """
    >>> to_do_in_words(3, 0), to_do_in_words(1, 2)
    ('3 cows', '1 to do, 2 done')
    """
    return f"{to_do:,} to do, {done:,} done" if done else counted(to_do, "cow")


def splits_in_words(review: Review) -> list[pd.DataFrame]:
    tables = []
    for name, split in figures.splits(review.cows).items():
        title, groups = SPLIT_WORDS.get(name, ("Pen", []))
        labels = [groups[int(group)] for group in split.index] if groups else split.index
        rates = list(map(rate_in_words, split["n"], split["N"]))
        tables.append(pd.DataFrame({title: labels, "Red now": rates}))
    return tables


def calvings_in_words(review: Review) -> str:
    return "" if review.has_calvings else NEEDS_CALVING


def sampling_in_words(review: Review) -> str:
    """How today's herd was put together, unless it is simply one day's test."""
    today = review.counts.latest
    if today["counts_pooled"].any():
        return (
            f"Daily counts were pooled: each cow's SCC is the geometric mean of her last "
            f"{POOLED_DAYS} days, and her last test is the same a month earlier."
        )
    days = today.loc[today["test_date"] != review.date, "test_date"]
    if days.empty:
        return ""
    first, last = (f"{day:%d %b}" for day in days.agg(["min", "max"]))
    when = f"on {last}" if first == last else f"between {first} and {last}"
    return f"For {counted(len(days), 'cow')}, the count is from a sample taken {when}."
