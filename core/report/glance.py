"""The herd at a glance: four tiles, and the three things to do this month."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import pandas as pd

from ..herd.figures import YEAR, Figure
from ..herd.steps import Step
from ..herd.verdicts import Verdict
from ..scc.bands import Band
from ..units import counted, rounded_cells
from .decision_words import cull_in_words
from .display import named
from .figure_words import FIGURE_WORDS, checks_in_words
from .lists import by_importance
from .month import Month
from .tank_words import cows_in_words, effect_in_words

THINGS_TO_DO, FIRST_COWS = 3, 3
ORDERS = {
    Step.CALL_VET: "Call the vet now for {}",
    Step.PADDLE_TEST: "Paddle-test {}",
    Step.CULTURE: "Culture {}",
    Step.MILK_LAST: "Milk {} last",
    Step.VET: "Discuss {} with the vet",
}


@dataclass(frozen=True)
class Tile:
    """In each of them, lower is better."""

    label: str
    value: str
    detail: str
    target: str = "No target"
    on_target: bool | None = None
    change: str | None = None
    """Since the test before, with its sign."""
    history: list[float] = field(default_factory=list)

    @property
    def target_words(self) -> str:
        if self.on_target is None:
            return self.target
        return f"{self.target}: {'met' if self.on_target else 'missed'}"


class Priority(NamedTuple):
    order: str
    detail: str


def tiles(month: Month) -> list[Tile]:
    return [
        _red_cows(month),
        _tank(month),
        _rate(month, Figure.NEW_INFECTION, "New infections", "low cows", "two tests"),
        _rate(
            month, Figure.DRY_PERIOD_NEW_INFECTION, "Infected while dry", "in 12 months", "calvings"
        ),
    ]


def _red_cows(month: Month) -> Tile:
    review, targets = month.review, month.settings.targets
    red, sampled = (review.cows["band_today"] == Band.RED).sum(), review.cows["scc"].count()
    healthy = review.trends[review.trends["figure"] == Figure.HEALTHY]
    history = [*(healthy["N"] - healthy["n"]).iloc[:-1], red]
    same_limit = review.counts.at_limit(targets.limit) is review.counts
    allowed = int(targets.high * sampled)
    return Tile(
        "Red cows",
        f"{red:,} of {sampled:,}",
        f"Next test: about {review.expected_bands[Band.RED]:,}",
        f"Target {allowed:,}" if same_limit else "No target at your limit",
        bool(red <= allowed) if same_limit else None,
        _change(history, "{:+,.0f}"),
        history,
    )


def _tank(month: Month) -> Tile:
    review, limit = month.review, month.tank_limit
    if not review.has_milk:
        return Tile("Tank", "–", "Needs milk yields")
    tanks = review.counts.tank_history["tank"]
    history = [*tanks[tanks.index > review.date - YEAR].iloc[:-1].round(), round(review.tank)]
    likely = float(f"{review.next_tank.median_and_range[0]:.2g}")
    return Tile(
        "Tank, cells/mL",
        rounded_cells(review.tank),
        f"Next: about {rounded_cells(likely)}",
        f"Limit {1000 * limit:,.0f}" if limit else "No limit set",
        bool(review.tank < limit) if limit else None,
        _change([1000 * tank for tank in history], "{:+,.0f}"),
        history,
    )


def _rate(month: Month, figure: Figure, label: str, of_what: str, needs: str) -> Tile:
    trend, target = (
        month.trends[month.trends["figure"] == figure],
        vars(month.settings.targets)[figure],
    )
    now, target_words = trend.iloc[-1], f"Target {target:.0%}"
    if not now["N"]:
        return Tile(label, "–", f"Needs {needs}", target_words)
    history = (100 * trend["share"].dropna()).round().tolist()
    too_few = month.verdicts.at[figure, "verdict"] == Verdict.TOO_FEW
    return Tile(
        label,
        f"{now['share']:.0%}",
        f"{now['n']:,} of {now['N']:,} {of_what}",
        target_words,
        None if too_few else history[-1] <= round(100 * target),
        _change(history, "{:+.0f} pt"),
        history,
    )


def _change(history: list[float], form: str) -> str | None:
    if len(history) < 2:
        return None
    return form.format(change) if (change := history[-1] - history[-2]) else "0"


def priorities(month: Month) -> list[Priority]:
    """The most pressing. Fewer if there is less to do."""
    return list(islice(_all_priorities(month), THINGS_TO_DO))


def _all_priorities(month: Month) -> Iterator[Priority]:
    work = by_importance(month.review.work)
    if (sick := work["step"] == Step.CALL_VET).any():
        yield _step(Step.CALL_VET, work["cow"][sick])
    if plan := month.suggested:
        cows = cows_in_words(month, plan, FIRST_COWS)
        yield Priority(f"Decide whether to withhold {cows}", effect_in_words(month, plan))
    work = work[~sick]
    steps = (
        _step(Step(step), cows["cow"])
        for step, cows in work[work["step"].isin(list(ORDERS))].groupby("step", sort=False)
    )
    causes = (
        Priority(f"Tackle {FIGURE_WORDS[figure].problem}", checks_in_words(figure))
        for figure in month.verdicts.index[month.verdicts["verdict"] == Verdict.WORSE]
    )
    yield from islice(steps, 1)
    yield from islice(causes, 1)
    yield from steps
    if len(month.review.to_cull):
        yield Priority("Go through the cull review", cull_in_words(month))
    yield from causes


def _step(step: Step, cows: pd.Series) -> Priority:
    first = "Start with " if len(cows) > FIRST_COWS else ""
    return Priority(
        ORDERS[step].format(counted(len(cows), "cow")), f"{first}{named(cows.head(FIRST_COWS))}."
    )
