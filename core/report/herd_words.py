"""What the page, the PDF and the workbook say about a herd."""

import pandas as pd

from ..herd import figures
from ..herd.dry_off import DryOffRule, Finding
from ..herd.figures import Origin
from ..herd.review import Review
from ..herd.status import Status
from ..herd.steps import Step
from ..records.timeline.pooling import POOLED_DAYS
from ..scc.bands import Bands
from ..units import cells, counted, percent

STEP_NAMES = {
    Step.PADDLE_TEST: "Paddle-test",
    Step.CULTURE: "Culture",
    Step.MILK_LAST: "Milk last",
    Step.VET: "Discuss with the vet",
    Step.WATCH: "Watch",
    Step.RESAMPLE: "Resample",
}
STEP_REASONS = {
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
FINDING_WORDS = {
    Finding.FLAGGED: "Flagged",
    Finding.TOO_FEW_TESTS: "Too few tests",
    Finding.NOT_FLAGGED: "Not flagged",
}
ORIGIN_WORDS = {
    Origin.DRY_PERIOD: "in the dry period",
    Origin.HEIFERS: "in heifers, around their first calving",
    Origin.LACTATION: "during lactation",
}
SPLIT_WORDS = {
    "parity": ("Lactation", ["First", "Second", "Third or later"]),
    "dim": ("Days in milk", ["0 to 40", "41 to 100", "101 to 200", "Over 200"]),
}
NEEDS_MILK = "The tank figures need a column of milk yields."
NEEDS_CALVING = (
    "The dry-period and heifer figures and the dry-off review need calving dates or days in milk."
)


def red_in_words(bands: Bands) -> str:
    def rule(limit: float) -> str:
        return f"over {1000 * limit:,.0f}" if bands.over else f"{1000 * limit:,.0f} or more"

    heifers = f" (first lactation: {rule(bands.heifers[1])})" if bands.heifers else ""
    return f"{rule(bands.red)}{heifers} cells/mL"


def rule_in_words(rule: DryOffRule, bands: Bands) -> str:
    tests = f"her last {rule.last_tests} tests" if rule.last_tests else "any test this lactation"
    limit = f"{1000 * rule.limit:,.0f} or more cells/mL" if rule.limit else red_in_words(bands)
    return f"Cows {rule.from_dim} or more days in milk, flagged for {limit} at {tests}."


def rate_in_words(n: int, total: int) -> str:
    """
    >>> rate_in_words(3, 40), rate_in_words(0, 0)
    ('8% (3/40)', 'no cases to count')
    """
    return f"{n / total:.0%} ({n:,}/{total:,})" if total else "no cases to count"


def to_do_in_words(to_do: int, listed: int) -> str:
    """
    >>> to_do_in_words(3, 3), to_do_in_words(1, 3)
    ('3 cows', '1 to do, 2 done')
    """
    return counted(to_do, "cow") if to_do == listed else f"{to_do:,} to do, {listed - to_do:,} done"


def origin_in_words(review: Review) -> str:
    if not (found := figures.origin_of_infections(review.standing)):
        return ""
    origin, most, total = found
    return f"Infections mostly start {ORIGIN_WORDS[origin]}: {most:,} of {total:,} in 12 months."


def splits_in_words(review: Review) -> list[pd.DataFrame]:
    tables = []
    for name, split in figures.splits(review.today).items():
        title, groups = SPLIT_WORDS[name]
        rates = list(map(rate_in_words, split["n"], split["N"]))
        tables.append(
            pd.DataFrame({title: [groups[int(g)] for g in split.index], "High now": rates})
        )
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


def tank_in_words(review: Review, limit: float) -> list[str]:
    if not review.has_milk:
        return [NEEDS_MILK]
    median, low, high = (round(scc) for scc in review.next_tank.median_and_range)
    return [
        f"The tank is about {cells(round(review.tank))}, "
        f"{'under' if review.tank < limit else 'not under'} your limit of {1000 * limit:,.0f}.",
        f"Next test: about {1000 * median:,} (likely {1000 * low:,} to {1000 * high:,}). "
        f"Chance of being over the limit: {percent(review.next_tank.chance_over(limit))}.",
    ]


def loss_in_words(review: Review, price: float | None) -> str:
    lost = figures.milk_lost(review.today)
    worth = f", worth {30 * lost * price:,.0f} a month at {price:g} per kg" if price else ""
    return f"Raised counts cost roughly {lost:,.0f} kg of milk a day{worth}."
