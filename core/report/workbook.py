"""The monthly report as an Excel workbook, with numbers, dates and text each typed as such."""

import io
from collections.abc import Sequence

import pandas as pd
from xlsxwriter import Workbook

from ..herd.figures import latest_figures, origin_of_infections
from ..herd.review import Review, Settings
from .lists import SHARES, all_cows, dry_off_list, work_list

FIGURE_HEADINGS = {
    "figure": "Figure",
    "date": "Test date",
    "n": "Cases",
    "N": "Out of",
    "share": "Share",
    "rule": "Counted as",
    "reference": "Reference",
}
WIDEST_COLUMN = 110


def excel_report(reviews: Sequence[Review], settings: Settings) -> bytes:
    file = io.BytesIO()
    # An ear tag must stay text, whatever it looks like.
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    herds = {review.cows["herd"].iloc[0]: _sheets(review, settings) for review in reviews}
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
        review.sampling_in_words(),
        f"Red, or high, is {review.bands.red_in_words}.",
        *review.tank_in_words(settings.tank_limit),
        review.loss_in_words(settings.milk_price),
        origin_of_infections(review.standing),
        f"Dry-off review: {settings.dry_off.in_words(review.bands)}",
    ]
    return {
        "Summary": pd.DataFrame({"Summary": list(filter(None, notes))}),
        "Work list": pd.concat(work_list(review), names=["Next step"]).reset_index(level=0),
        "Cows": all_cows(review),
        "Figures": latest_figures(review.trends, review.bands.red)
        .reset_index()
        .rename(columns=FIGURE_HEADINGS),
        "Trends": review.trends.rename(columns=FIGURE_HEADINGS),
        "Dry-off": dry_off_list(review, settings.dry_off),
    }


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
