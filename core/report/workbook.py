"""The monthly report as an Excel workbook, with numbers, dates and text each typed as such."""

import io
from collections.abc import Sequence

import pandas as pd
from xlsxwriter import Workbook

from ..farm.settings import Settings
from ..herd.review import Review
from ..records.events.withheld import withheld_cows
from .event_words import case_table, organism_table
from .figure_words import FIGURE_WORDS, figure_table
from .herd_words import (
    STEP_NAMES,
    loss_in_words,
    origin_in_words,
    red_in_words,
    rule_in_words,
    sampling_in_words,
    tank_in_words,
)
from .lists import (
    SHARES,
    all_cows,
    dry_off_list,
    event_list,
    last_month_list,
    step_lists,
    withheld_list,
)

FIGURE_HEADINGS = {
    "name": "Figure",
    "date": "Test date",
    "n": "Cases",
    "N": "Out of",
    "share": "Share",
    "rate": "Your herd",
    "rule": "Counted as",
    "reference": "Reference",
}
WIDEST_COLUMN = 110


def excel_report(reviews: Sequence[Review], settings: Settings) -> bytes:
    file = io.BytesIO()
    # An ear tag must stay text, whatever it looks like.
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    herds = {review.herd: _sheets(review, settings) for review in reviews}
    with Workbook(file, options) as workbook:
        for title in next(iter(herds.values())):
            frame = pd.concat(
                {herd: sheets[title] for herd, sheets in herds.items()}, names=["Herd"]
            )
            _write(workbook, title, frame.reset_index(level="Herd", drop=not any(herds)))
    return file.getvalue()


def _sheets(review: Review, settings: Settings) -> dict[str, pd.DataFrame]:
    notes = [
        f"Test of {review.date:%d %b %Y}. Counts are in thousands of cells/mL.",
        sampling_in_words(review),
        f"Red, or high, is {red_in_words(review.bands)}.",
        *tank_in_words(review, settings.tank_limit),
        loss_in_words(review, settings.milk_price),
        origin_in_words(review),
        f"Dry-off review: {rule_in_words(settings.dry_off, review.bands)}",
    ]
    lists = step_lists(review.work, review.diary)
    steps = {STEP_NAMES[step]: listed.cows for step, listed in lists.items()} or {
        "": pd.DataFrame()
    }
    names = {figure: words.name for figure, words in FIGURE_WORDS.items()}
    return {
        "Summary": pd.DataFrame({"Summary": list(filter(None, notes))}),
        "Work list": pd.concat(steps, names=["Next step"]).reset_index(level=0),
        "Cows": all_cows(review),
        "Figures": _headed(figure_table(review)),
        "Trends": _headed(review.trends.assign(name=review.trends["figure"].map(names))),
        "Dry-off": dry_off_list(review, settings.dry_off),
        "Last month": last_month_list(review),
        "Milk to keep out": withheld_list(withheld_cows(review.diary, review.as_of)),
        "Cases": case_table(review.case_figures).rename(columns=FIGURE_HEADINGS),
        "Organisms": organism_table(review.case_figures),
        "Events": event_list(review.diary.events),
    }


def _headed(figures: pd.DataFrame) -> pd.DataFrame:
    columns = [name for name in FIGURE_HEADINGS if name in figures]
    return figures[columns].reset_index(drop=True).rename(columns=FIGURE_HEADINGS)


def _write(workbook: Workbook, title: str, frame: pd.DataFrame) -> None:
    sheet = workbook.add_worksheet(title)
    sheet.write_row(0, 0, list(frame), workbook.add_format({"bold": True, "bottom": 1}))
    for number, (name, column) in enumerate(frame.items()):
        pattern = {"M": "yyyy-mm-dd", "f": "General", "i": "General"}.get(column.dtype.kind, "@")
        style = workbook.add_format(
            {"num_format": "0.0%" if name in (*SHARES, "Share") else pattern}
        )
        write = sheet.write_string if pattern == "@" else sheet.write
        for row, value in enumerate(column.tolist(), 1):
            if pd.notna(value):
                write(row, number, value, style)
        longest = max(map(len, column.dropna()), default=0) if pattern == "@" else 9
        sheet.set_column(number, number, min(max(longest, len(name) + 2) + 2, WIDEST_COLUMN))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(frame), frame.shape[1] - 1)
