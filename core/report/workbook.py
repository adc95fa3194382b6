"""The monthly report as an Excel workbook: every list in full, with typed cells."""

import io
from collections.abc import Iterable

import pandas as pd
from xlsxwriter import Workbook

from ..events.keep_out import KeepOut
from ..units import counted
from . import decision_words, figure_words, lists, tank_words
from .columns import SHARES
from .event_words import case_table, day_in_words, organism_table
from .glance import priorities
from .herd_words import STEP_NAMES, red_in_words, sampling_in_words
from .keep_out_words import incomplete_in_words, keep_out_table
from .month import Month
from .trust_words import LEARNT_FROM_CATTLE, trust_in_words

FIGURE_HEADINGS = {
    "name": "Figure",
    "date": "Test date",
    "n": "Cases",
    "N": "Out of",
    "share": "Share",
    "rule": "Counted as",
    "reference": "Reference",
}
# They are there even when empty, so that a formula or a script can rely on them.
ALWAYS = ("Summary", "Work list", "Cows", "Figures", "Trends", "Dry-off")
KEEP_OUT = "Milk to keep out"
WIDEST_COLUMN = 110


def excel_report(months: Iterable[Month], untested: KeepOut | None = None) -> bytes:
    """`untested` is the list of any herds that have no month, since they have no tests."""
    file = io.BytesIO()
    # An ear tag must stay text, whatever it looks like.
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    herds = {month.review.herd: _sheets(month) for month in months}
    if untested:
        herds |= {h: {KEEP_OUT: keep_out_table(untested.of_herds([h]))} for h in untested.herds}
    with Workbook(file, options) as workbook:
        for title in next(iter(herds.values())):
            parts = {herd: sheets[title] for herd, sheets in herds.items() if title in sheets}
            frame = pd.concat(parts, names=["Herd"])
            if len(frame) or title in ALWAYS:
                _write(workbook, title, frame.reset_index(level="Herd", drop=not any(herds)))
    return file.getvalue()


def _summary(month: Month) -> list[str]:
    review = month.review
    return [
        "This herd is simulated." if month.is_simulated else "",
        f"Test of {day_in_words(review.date)}. Forecast by: {review.outlook.model.name}.",
        f"Milk to keep out of the tank on {day_in_words(month.keep_out.day)}: "
        f"{counted(len(month.keep_out.cows), 'cow')}.",
        *incomplete_in_words(month.keep_out),
        " ".join(figure_words.diagnosis(month)),
        figure_words.standing_in_words(month),
        *(f"{order}. {detail}" for order, detail in priorities(month)),
        *tank_words.tank_in_words(month),
        tank_words.mean_in_words(month),
        tank_words.worth_in_words(month),
        *tank_words.withholding_in_words(month),
        tank_words.loss_in_words(month),
        decision_words.dry_off_in_words(month),
        decision_words.rule_in_words(month),
        *decision_words.dry_off_warnings(month),
        decision_words.cull_in_words(month),
        trust_in_words(review.counts.record),
        LEARNT_FROM_CATTLE if month.is_buffalo else "",
        f"{month.display.counts_note} Red is {red_in_words(review.bands)}.",
        figure_words.targets_in_words(month),
        sampling_in_words(review),
    ]


def _sheets(month: Month) -> dict[str, pd.DataFrame]:
    review = month.review
    steps = lists.step_lists(review.work, review.diary, month.display)
    work = {STEP_NAMES[step]: pd.concat(listed) for step, listed in steps.items()}
    tank = lists.tank_list(month)
    withhold = ["Yes"] * len(month.ticked.cows if month.ticked else [])
    history = review.counts.tank_history.round().reset_index()
    return {
        "Summary": pd.DataFrame({"Summary": list(filter(None, _summary(month)))}),
        "Work list": pd.concat(work or {"": pd.DataFrame()}, names=["Next step"]).reset_index(
            level=0
        ),
        "Cows": lists.all_cows(month),
        "Figures": _headed(figure_words.figure_table(month)),
        "Trends": _headed(
            review.trends.assign(name=review.trends["figure"].map(figure_words.FIGURE_NAMES))
        ),
        "Dry-off": lists.dry_off_list(month),
        "Cull review": lists.cull_list(month),
        "Last month": lists.last_month_list(month),
        KEEP_OUT: keep_out_table(month.keep_out),
        "Verdicts": figure_words.verdict_table(month),
        "Tank": tank.assign(Withhold=pd.Series(withhold, tank.index[: len(withhold)], str)),
        "Tank history": history.set_axis(
            ["Test date", "Tank (thousand cells/mL)", "Three-month geometric mean"], axis=1
        ),
        "Cases": case_table(review.case_figures),
        "Organisms": organism_table(review.case_figures),
        "Among other herds": figure_words.standing_table(month),
        "Events": lists.event_list(review.diary.events),
    }


def _headed(figures: pd.DataFrame) -> pd.DataFrame:
    columns = [name for name in FIGURE_HEADINGS if name in figures]
    return figures[columns].reset_index(drop=True).rename(columns=FIGURE_HEADINGS)


def _write(workbook: Workbook, title: str, frame: pd.DataFrame) -> None:
    sheet = workbook.add_worksheet(title)
    heading = {"bold": True, "font_color": "white", "bg_color": "#1D6189"}
    sheet.write_row(0, 0, list(frame), workbook.add_format(heading))
    for number, (name, column) in enumerate(frame.items()):
        pattern = {"M": "yyyy-mm-dd", "f": "General", "i": "General"}.get(column.dtype.kind, "@")
        style = workbook.add_format(
            {"num_format": "0.0%" if name in (*SHARES, "Share") else pattern}
        )
        write = sheet.write_string if pattern == "@" else sheet.write
        filled = column.reset_index(drop=True).dropna()
        filled = filled[filled != ""] if pattern == "@" else filled
        for row, value in zip(filled.index.tolist(), filled.tolist(), strict=True):
            write(row + 1, number, value, style)
        longest = max(map(len, filled), default=0) if pattern == "@" else 9
        sheet.set_column(number, number, min(max(longest, len(name) + 2) + 2, WIDEST_COLUMN))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(frame), frame.shape[1] - 1)
