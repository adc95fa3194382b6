"""The monthly report as a PDF. This gathers what it says, and assets/report.typ lays it out."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import cache, partial
from typing import Any

import pandas as pd
import typst

from ..assets import ASSETS
from ..events.keep_out import KeepOut
from ..herd.steps import Step
from ..herd.verdicts import Verdict
from ..scc.trust import Trust
from ..units import counted
from . import decision_words, lists, tank_words
from .columns import COUNTS, HEADINGS, as_text
from .display import in_own_direction, named
from .event_words import case_table, day_in_words, outcomes_in_words
from .figure_words import diagnosis, standing_in_words, standing_table, targets_in_words
from .glance import priorities, tiles
from .herd_words import STEP_NAMES, STEP_REASONS, red_in_words, sampling_in_words
from .keep_out_words import NOBODY, incomplete_in_words, keep_out_in_words, keep_out_table
from .month import Month
from .trend_charts import trend_charts
from .trust_words import LEARNT_FROM_CATTLE, trust_in_words

FORECAST_COWS, DOCUMENTS_REMEMBERED = 9, 10
# Past the first, they are named on the second page alone, and past the second without a table.
KEPT_OUT_ON_FIRST_PAGE, KEPT_OUT_IN_TABLE = 10, 60
BY_TAG_ALONE = (Step.WATCH, Step.RESAMPLE)
NOT_ON_BARN_SHEET = [HEADINGS["parity"], HEADINGS["tank_share"], *COUNTS["previous_scc"]]
Part = dict[str, Any]


@cache
def _fonts() -> typst.Fonts:
    """Only our own, so that the report is the same on every computer."""
    return typst.Fonts(False, False, [str(ASSETS / "fonts")])


def pdf_report(months: Iterable[Month], untested: KeepOut | None = None) -> bytes:
    """`untested` is the list of any herds that have no month, since they have no tests."""
    herds = [
        {**_first_page(month), "sections": [*_keep_out(month), *_work(month), *_decisions(month)]}
        for month in months
    ]
    sheets = [_sheet(untested, herd) for herd in untested.herds] if untested else []
    return _compiled("Udder health report", herds, sheets)


def keep_out_pdf(listed: KeepOut, herds: list[str]) -> bytes:
    """A sheet for each herd that has a cow on it, or else for the first."""
    sheets = [_sheet(listed, herd) for herd in listed.herds or herds[:1] or [""]]
    return _compiled("Milk to keep out", [], sheets)


def _compiled(title: str, herds: list[Part], sheets: list[Part]) -> bytes:
    content = {"title": title, "herds": herds, "sheets": sheets}
    compiler = typst.Compiler(
        ASSETS / "report.typ",
        font_paths=_fonts(),
        sys_inputs={"content": json.dumps(content, default=int)},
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
    withheld = _keep_out_notice(month.keep_out)
    record = review.counts.record
    distrust = record.trust == Trust.UNRELIABLE
    # A notice takes the room of two cows, so that the page never runs over.
    room = FORECAST_COWS - 2 * sum([distrust, bool(withheld)])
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
        "withheld": withheld,
        "as_of": day_in_words(month.keep_out.day),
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


def _keep_out_notice(listed: KeepOut) -> str:
    if incomplete_in_words(listed):
        return f"{counted(len(listed.cows), 'cow')}, and maybe others: see the next page."
    if len(listed.cows) > KEPT_OUT_ON_FIRST_PAGE:
        return f"{counted(len(listed.cows), 'cow')}, each of them named on the next page."
    return keep_out_in_words(listed)


def _keep_out(month: Month) -> Iterator[Part]:
    listed = month.keep_out
    said, cows = incomplete_in_words(listed), keep_out_table(listed)
    if len(cows) > KEPT_OUT_IN_TABLE:
        said, cows = [*said, keep_out_in_words(listed)], pd.DataFrame()
    if said or len(cows):
        title = f"Milk to keep out of the tank on {day_in_words(listed.day)}"
        yield {"title": title, "said": said, "kind": "list", **_table(cows)}


def _sheet(listed: KeepOut, herd: str) -> Part:
    own = listed.of_herds([herd])
    return {
        "herd": in_own_direction(herd),
        "date": day_in_words(listed.day),
        "said": [
            f"{counted(len(own.cows), 'cow')}." if len(own.cows) else NOBODY,
            *incomplete_in_words(own),
        ],
        **_table(keep_out_table(own)),
    }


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
