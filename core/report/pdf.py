"""The monthly report as a PDF. This gathers what it says, and assets/report.typ lays it out."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import cache, partial
from typing import Any

import pandas as pd
import typst

from ..assets import ASSETS
from ..herd.steps import Step
from ..herd.verdicts import Verdict
from ..scc.trust import Trust
from ..units import counted
from . import decision_words, lists, tank_words
from .columns import COUNTS, HEADINGS, as_text
from .display import in_own_direction, named
from .event_words import case_table, day_in_words, outcomes_in_words, withheld_in_words
from .figure_words import diagnosis, standing_in_words, standing_table, targets_in_words
from .glance import priorities, tiles
from .herd_words import STEP_NAMES, STEP_REASONS, red_in_words, sampling_in_words
from .month import Month
from .trend_charts import trend_charts
from .trust_words import LEARNT_FROM_CATTLE, trust_in_words

FORECAST_COWS, DOCUMENTS_REMEMBERED = 9, 10
BY_TAG_ALONE = (Step.WATCH, Step.RESAMPLE)
NOT_ON_BARN_SHEET = [HEADINGS["parity"], HEADINGS["tank_share"], *COUNTS["previous_scc"]]
Part = dict[str, Any]


@cache
def _fonts() -> typst.Fonts:
    """Only our own, so that the report is the same on every computer."""
    return typst.Fonts(False, False, [str(ASSETS / "fonts")])


def pdf_report(months: Iterable[Month]) -> bytes:
    herds = [
        {**_first_page(month), "sections": [*_work(month), *_decisions(month)]} for month in months
    ]
    compiler = typst.Compiler(
        ASSETS / "report.typ",
        font_paths=_fonts(),
        sys_inputs={"herds": json.dumps(herds, default=int)},
    )
    report = compiler.compile(format="pdf", timestamp=0)
    assert isinstance(report, bytes)
    _forget_layouts()
    return report


def _forget_layouts() -> None:
    """Typst would keep some 20 MB of each report for its next ten documents, and has no switch."""
    for _ in range(DOCUMENTS_REMEMBERED + 1):
        typst.Compiler(b"", font_paths=_fonts()).compile(format="svg")


def _first_page(month: Month) -> Part:
    review = month.review
    today, expected = review.cows["band_today"].value_counts(), review.expected_bands
    withheld = month.withheld
    record = review.counts.record
    distrust = record.trust == Trust.UNRELIABLE
    # A notice takes the room of two cows, so that the page never runs over.
    room = FORECAST_COWS - 2 * sum([distrust, len(withheld) > 0])
    notes = [
        f"Red is {red_in_words(review.bands)}.",
        targets_in_words(month),
        sampling_in_words(review),
        LEARNT_FROM_CATTLE if month.is_buffalo else "",
    ]
    return {
        "herd": in_own_direction(review.herd or "Your herd"),
        "date": day_in_words(review.date),
        "model": review.outlook.model.name,
        "simulated": month.is_simulated,
        "counts_note": month.display.counts_note,
        "verdict": diagnosis(month),
        "is_bad": bool((month.verdicts["verdict"] == Verdict.WORSE).any()),
        "standing": standing_in_words(month),
        "tiles": [asdict(tile) | {"target": tile.target_words} for tile in tiles(month)],
        "charts": [asdict(chart) | {"words": chart.verdict_words} for chart in trend_charts(month)],
        "bands": {
            "Today": [today.get(band, 0) for band in expected],
            "Next test": list(expected.values()),
        },
        "forecast": _table(lists.forecast_list(month, room)),
        "trust": trust_in_words(record),
        "distrust": distrust,
        "priorities": priorities(month),
        "withheld": withheld_in_words(withheld) if len(withheld) else "",
        "as_of": day_in_words(review.as_of),
        "notes": " ".join(filter(None, notes)),
    }


def _section(
    month: Month,
    title: str,
    said: Iterable[str],
    cows: pd.DataFrame | None = None,
    kind: str = "list",
) -> Part:
    most, cows = month.settings.most_listed, pd.DataFrame() if cows is None else cows
    words = filter(None, [*said, lists.rest_in_words(len(cows), most)])
    return {"title": title, "said": list(words), "kind": kind, **_table(cows.head(most))}


def _work(month: Month) -> Iterator[Part]:
    review, section = month.review, partial(_section, month)
    steps = lists.step_lists(review.work, review.diary, month.display)
    for step in sorted(steps, key=lambda step: step not in lists.ON_BARN_SHEET):
        cows, said = steps[step].to_do, [STEP_REASONS[step]]
        if cows.empty:
            continue
        title = f"{STEP_NAMES[step]}: {counted(len(cows), 'cow')}"
        if step in lists.ON_BARN_SHEET:
            cows = cows.drop(columns=NOT_ON_BARN_SHEET, errors="ignore")
            yield section(f"Barn sheet. {title}", said, cows, "barn")
        elif step in BY_TAG_ALONE:
            yield section(title, [*said, f"{named(cows['Cow'], month.settings.most_listed)}."])
        else:
            yield section(title, said, cows)
    if len(withheld := month.withheld):
        title = f"Milk to keep out of the tank on {day_in_words(review.as_of)}"
        yield section(title, [withheld_in_words(withheld, len(withheld))])
    if review.last_month:
        said = [outcomes_in_words(review.last_month[1])]
        yield section("Last month's list", said, lists.last_month_list(month))


def _decisions(month: Month) -> Iterator[Part]:
    review, section = month.review, partial(_section, month)
    said = [decision_words.dry_off_in_words(month)]
    if len(month.dry_off):
        said += decision_words.dry_off_warnings(month)
        said.append(f"{decision_words.rule_in_words(month)} {decision_words.AFTER_CALVING_NOTE}")
    yield section("Dry-off list", said, lists.dry_off_list(month), "signed")
    note = decision_words.CULL_NOTE if len(review.to_cull) else ""
    yield section(
        "Cull review", [decision_words.cull_in_words(month), note], lists.cull_list(month)
    )
    said = [
        " ".join([*tank_words.tank_in_words(month), tank_words.loss_in_words(month)]),
        tank_words.worth_in_words(month),
        *tank_words.withholding_in_words(month),
    ]
    yield section(
        "The tank", said, month.ticked and lists.tank_list(month).head(len(month.ticked.cows))
    )
    if (found := review.case_figures).cases or found.low_after_treatment:
        yield section("Cases and treatments", [], case_table(found, month.verdicts))
    else:
        yield section("Cases and treatments", ["Not recorded in the last 12 months."])
    if len(standing := standing_table(month)):
        yield section("Among the other herds", [], standing)


def _table(frame: pd.DataFrame) -> Part:
    columns = [map(in_own_direction, as_text(str(name), column)) for name, column in frame.items()]
    return {
        "headings": list(frame),
        "numeric": [column.dtype.kind in "fi" for _, column in frame.items()],
        "rows": list(zip(*columns, strict=True)),
    }
