"""Each herd figure's name, its rule and the published figures beside it."""

from dataclasses import dataclass

import pandas as pd

from ..herd.figures import POOR_PROSPECT_SCC, Figure, latest_figures
from ..herd.review import Review
from .herd_words import rate_in_words


@dataclass(frozen=True)
class FigureWords:
    name: str
    rule: str
    references: dict[int, str]
    """Published figures, by the red limit that they were counted at."""

    def reference(self, red: float) -> str:
        limit = min(self.references, key=lambda published: abs(published - red))
        comparable = limit in (red, POOR_PROSPECT_SCC)
        return self.references[limit] + ("" if comparable else f" (limit {limit},000)")


# Germany: DLQ guideline 1.15. UK: 81 sentinel herds, PubMed 38012022. Quebec: PMC4095961.
FIGURE_WORDS = {
    Figure.HEALTHY: FigureWords(
        "Healthy", "low now / tested now", {100: "Germany 50%, best over 76%", 200: "UK 86%"}
    ),
    Figure.NEW_INFECTION: FigureWords(
        "New infection",
        "low then high / low at her last test",
        {100: "Germany 21%, best under 11%", 200: "UK 6%, Quebec 11%"},
    ),
    Figure.CURE: FigureWords(
        "Cure",
        "high then low / high at her last test",
        {100: "Germany 17%, best over 25%", 200: "Quebec 27%"},
    ),
    Figure.CHRONIC: FigureWords(
        "Chronic", "high twice running / cows in milk", {200: "up to 5% very good, 10% acceptable"}
    ),
    Figure.POOR_CURE_PROSPECT: FigureWords(
        "Poor cure prospect",
        "over 700,000 three times running / cows in milk",
        {700: "Germany 5%, best under 1%"},
    ),
    Figure.DRY_PERIOD_NEW_INFECTION: FigureWords(
        "Dry-period new infection",
        "high at first test / low at dry-off, over 12 months",
        {100: "Germany 28%, best under 15%", 200: "UK 14%"},
    ),
    Figure.DRY_PERIOD_CURE: FigureWords(
        "Dry-period cure",
        "low at first test / high at dry-off, over 12 months",
        {100: "Germany 53%, best over 70%"},
    ),
    Figure.FRESH_HEIFER: FigureWords(
        "Fresh heifer",
        "high at first test / heifers with a first test, over 12 months",
        {100: "Germany 40%, best under 15%"},
    ),
}


def figure_table(review: Review) -> pd.DataFrame:
    """The latest test's figures, with their `name`, `rate`, `rule` and `reference` in words."""
    latest = latest_figures(review.trends)
    words = [FIGURE_WORDS[figure] for figure in latest.index]
    return latest.assign(
        name=[figure.name for figure in words],
        rate=list(map(rate_in_words, latest["n"], latest["N"])),
        rule=[figure.rule for figure in words],
        reference=[figure.reference(review.bands.red) for figure in words],
    )
