"""Each herd figure's name and rule, the verdict on it, and what to check if it is bad."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from ..herd.cases import EARLY_DAYS
from ..herd.figures import POOR_PROSPECT_SCC, Figure, latest_figures
from ..herd.verdicts import Verdict
from ..units import cells
from .herd_words import rate_in_words
from .month import Month


@dataclass(frozen=True)
class FigureWords:
    name: str
    rule: str
    references: dict[int, str] = field(default_factory=dict)
    """Published figures for cattle, by the limit that they were counted at."""
    checks: str = ""
    problem: str = ""
    """What it is to be worse than the target."""


_DRY_PERIOD = "hygiene at drying off, teat sealant, and the dry-cow and calving pens"
_MILKING = "the milking routine, teat disinfection, the machine and the bedding"
# Lower Saxony: DLQ guideline 1.15. UK: 81 sentinel herds, PubMed 38012022. Quebec: PMC4095961.
FIGURE_WORDS = {
    Figure.HEALTHY: FigureWords(
        "Healthy", "low now / tested now", {100: "Lower Saxony 50%, best over 76%", 200: "UK 86%"}
    ),
    Figure.NEW_INFECTION: FigureWords(
        "New infections in lactation",
        "low then high / low at her last test",
        {100: "Lower Saxony 21%, best under 11%", 200: "UK 6%, Quebec 11%"},
        _MILKING,
        "new infections in lactation",
    ),
    Figure.CURE: FigureWords(
        "Cure",
        "high then low / high at her last test",
        {100: "Lower Saxony 17%, best over 25%", 200: "Quebec 27%"},
    ),
    Figure.CHRONIC: FigureWords(
        "Chronic cows",
        "high twice running / cows in milk",
        {200: "up to 5% very good, 10% acceptable"},
        "cultures for contagious bacteria, the milking order and the cull review",
        "chronic cows",
    ),
    Figure.POOR_CURE_PROSPECT: FigureWords(
        "Poor cure prospect",
        "over 700,000 three times running / cows in milk",
        {POOR_PROSPECT_SCC: "Lower Saxony 5%, best under 1%"},
    ),
    Figure.DRY_PERIOD_NEW_INFECTION: FigureWords(
        "Infected while dry",
        "high at first test / low at dry-off, over 12 months",
        {100: "Lower Saxony 28%, best under 15%", 200: "UK 14%"},
        _DRY_PERIOD,
        "infections caught while dry",
    ),
    Figure.DRY_PERIOD_CURE: FigureWords(
        "Cured while dry",
        "low at first test / high at dry-off, over 12 months",
        {100: "Lower Saxony 53%, best over 70%"},
        "cultures before drying off, long-standing cases, and reinfection while dry",
        "too few cures while dry",
    ),
    Figure.FRESH_HEIFER: FigureWords(
        "Heifers high at calving",
        "high at first test / heifers with a first test, over 12 months",
        {100: "Lower Saxony 40%, best under 15%"},
        "heifer housing, flies and the calving pens",
        "heifers calving high",
    ),
    Figure.CLINICAL_CASES: FigureWords(
        "Clinical cases",
        "cases / years of a cow in milk",
        checks=f"what the cultures find, {_MILKING}",
        problem="clinical cases",
    ),
    Figure.EARLY_CASES: FigureWords(
        f"First case within {EARLY_DAYS} days of calving",
        "cows with such a case / cows that calved",
        checks=_DRY_PERIOD,
        problem="cases soon after calving",
    ),
}
FIGURE_NAMES: dict[str, str] = {"high": "High tests"} | {f: w.name for f, w in FIGURE_WORDS.items()}
VERDICT_WORDS = {
    Verdict.WORSE: "Worse than target",
    Verdict.NEAR: "Near target",
    Verdict.BETTER: "Better than target",
    Verdict.TOO_FEW: "Too few to judge",
}


def share_in_words(figure: str, share: float) -> str:
    return (
        f"{100 * share:.0f} per 100 cows a year"
        if figure == Figure.CLINICAL_CASES
        else f"{share:.0%}"
    )


def judged_in_words(found: Any) -> str:  # noqa: ANN401
    """A row of the verdicts, as its rate and n/N."""
    if not found.of:
        return "nothing to count yet"
    return f"{share_in_words(found.Index, found.share)} ({found.n:,}/{found.of:,.10g})"


def diagnosis(month: Month) -> tuple[str, str]:
    """A headline, and what backs it."""
    verdicts = month.verdicts
    worse = list(verdicts[verdicts["verdict"] == Verdict.WORSE].itertuples())
    if not worse:
        if (verdicts["verdict"] == Verdict.TOO_FEW).all():
            return "Too few records to judge the herd yet.", "Add earlier tests, if you have them."
        unjudged = verdicts.index[verdicts["verdict"] == Verdict.TOO_FEW]
        rest = f" Too few records to judge: {_names(unjudged)}." if len(unjudged) else ""
        return "No figure is clearly worse than its target.", f"That is over 12 months.{rest}"
    worst, *others = worse
    also = (
        f" Also off target: {', '.join(FIGURE_WORDS[f.Index].problem for f in others)}."
        if others
        else ""
    )
    return (
        f"The main problem is {FIGURE_WORDS[worst.Index].problem}.",
        f"{FIGURE_NAMES[worst.Index]}: {judged_in_words(worst)} over 12 months, against a target "
        "of "
        f"{share_in_words(worst.Index, worst.target)}.{also}",
    )


def _names(figures: Iterable[str]) -> str:
    return ", ".join(FIGURE_NAMES[figure].lower() for figure in figures)


def checks_in_words(figure: Figure) -> str:
    return f"Check {FIGURE_WORDS[figure].checks}."


def targets_in_words(month: Month) -> str:
    cattle = " The starting targets are for cattle: set your own." if month.is_buffalo else ""
    return f"For the targets, a cow is high from {cells(month.settings.targets.limit)}.{cattle}"


def verdict_table(month: Month) -> pd.DataFrame:
    rows = [
        {
            "Figure": FIGURE_NAMES[found.Index],
            "12 months": judged_in_words(found),
            "Target": share_in_words(found.Index, found.target),
            "Verdict": VERDICT_WORDS[found.verdict],
            "Counted as": FIGURE_WORDS[found.Index].rule,
            "What to check": checks_in_words(found.Index) if found.verdict == Verdict.WORSE else "",
        }
        for found in month.verdicts.itertuples()
    ]
    return pd.DataFrame(rows)


def figure_table(month: Month) -> pd.DataFrame:
    """The latest test's figures under her own traffic lights, with `name`, `rate` and `rule`.

    A `reference` is given only for cattle, and only if it was counted at the same limit.
    """
    latest, bands = latest_figures(month.review.trends), month.review.bands
    words = [FIGURE_WORDS[figure] for figure in latest.index]
    limits = (
        [] if month.is_buffalo else [POOR_PROSPECT_SCC, *([] if bands.heifers else [bands.red])]
    )
    return latest.assign(
        name=[figure.name for figure in words],
        rate=list(map(rate_in_words, latest["n"], latest["N"])),
        rule=[figure.rule for figure in words],
        reference=[
            "".join(text for at, text in f.references.items() if at in limits) for f in words
        ],
    )


def standing_in_words(month: Month) -> str:
    if month.standing is None or "high" not in month.standing.index:
        return ""
    place, herds, median = month.standing.loc["high"]
    return (
        f"Among {herds:,.0f} herds, this one is number {place:,.0f} from the best by its share of "
        f"high tests over 12 months. The middle herd has {median:.0%}."
    )


def standing_table(month: Month) -> pd.DataFrame:
    """It names no other herd."""
    rows = (
        [
            {
                "Figure": FIGURE_NAMES[figure],
                "This herd": share_in_words(figure, month.ranking.at[month.review.herd, figure]),
                "Middle herd": share_in_words(figure, median),
                "Place, from the best": f"{place:,.0f} of {herds:,.0f}",
            }
            for figure, place, herds, median in month.standing.itertuples()
        ]
        if month.standing is not None and month.ranking is not None
        else []
    )
    return pd.DataFrame(rows)
