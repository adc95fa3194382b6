"""The monthly report as a PDF: a one-page summary, then lists to tick off. Black on white."""

import io
from collections.abc import Sequence
from functools import cache

import pandas as pd
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from ..assets import ASSETS
from ..farm.settings import Settings
from ..herd.review import Review
from ..herd.steps import Step
from ..records.events.withheld import withheld_cows
from ..scc.bands import Band
from ..units import counted
from .event_words import case_table, outcomes_in_words
from .figure_words import figure_table
from .herd_words import (
    STEP_NAMES,
    STEP_REASONS,
    calvings_in_words,
    loss_in_words,
    origin_in_words,
    red_in_words,
    rule_in_words,
    sampling_in_words,
    tank_in_words,
)
from .lists import SHARES, dry_off_list, headed, last_month_list, step_lists, withheld_list

# Short enough to print whole on US Letter too.
LEFT, RIGHT, TOP, BOTTOM = 40, A4[0] - 40, A4[1] - 55, 70
ROW = 17
TOP_COWS = 5


def pdf_report(reviews: Sequence[Review], settings: Settings) -> bytes:
    paper = _Paper()
    for review in reviews:
        _summary(paper, review, settings)
        paper.new_page()
        for step, (cows, to_do) in step_lists(review.work, review.diary).items():
            paper.heading(f"{STEP_NAMES[step]}: {counted(to_do, 'cow')}", STEP_REASONS[step])
            paper.table(cows.head(to_do), ticks=True)
        if review.last_month:
            paper.heading("Last month's list", outcomes_in_words(review.last_month[1]))
            paper.table(last_month_list(review))
        if review.has_calvings:
            late = dry_off_list(review, settings.dry_off)
            rule = f"{rule_in_words(settings.dry_off, review.bands)} Ask about clinical cases too."
            paper.heading(f"Dry-off review, for the vet: {counted(len(late), 'cow')}", rule)
            paper.table(late, ticks=True)
        paper.new_page()
    return paper.finished()


def _summary(paper: "_Paper", review: Review, settings: Settings) -> None:
    cows = review.cows
    herd = f"Herd {name}, " if (name := review.herd) else ""
    paper.footer = f"{herd}test of {review.date:%d %b %Y}"
    paper.text("Udder health report", size=20, bold=True)
    paper.text(
        f"{paper.footer[:1].upper()}{paper.footer[1:]}. Red, or high, is "
        f"{red_in_words(review.bands)}. {sampling_in_words(review)}"
    )
    expected = review.expected_bands
    today = cows["band_today"].value_counts().reindex(list(Band), fill_value=0)
    bands = pd.DataFrame({"Today": today, "Expected at the next test": pd.Series(expected)})
    paper.heading(
        f"{counted(len(cows), 'cow')} at this test",
        f"Expect about {expected[Band.RED]:,} red at the next.",
    )
    paper.table(bands.loc[list(Band)].T.rename(columns=str.capitalize).reset_index(names="Cows"))
    paper.heading(
        "To do",
        "  ".join(f"{STEP_NAMES[step]}: {(cows['step'] == step).sum():,}." for step in Step),
    )
    if len(withheld := withheld_list(withheld_cows(review.diary, review.as_of))):
        paper.heading("Milk to keep out of the tank", f"As of {review.as_of:%d %b %Y}.")
        paper.table(withheld)
    paper.heading("Tank", " ".join(tank_in_words(review, settings.tank_limit)))
    if review.has_milk:
        paper.table(
            headed(
                cows.nlargest(TOP_COWS, "tank_share"),
                ["cow", "status", "scc", "milk", "tank_share"],
            )
        )
    notes = [
        origin_in_words(review),
        loss_in_words(review, settings.milk_price),
        calvings_in_words(review),
    ]
    paper.heading("Herd figures", " ".join(filter(None, notes)))
    shown = {"name": "Figure", "rate": "Your herd", "rule": "Counted as", "reference": "Reference"}
    figures = pd.concat([figure_table(review), case_table(review.case_figures)])
    paper.table(figures[list(shown)].rename(columns=shown), size=7.5)


@cache
def _wide_font() -> str:
    registerFont(TTFont("MicroHei", ASSETS / "fonts" / "wqy-microhei.ttc"))
    return "MicroHei"


def _font(text: str, bold: bool = False) -> str:
    """Helvetica has Western European letters only. The other font is embedded for the rest."""
    if text.encode("cp1252", "ignore").decode("cp1252") != text:
        return _wide_font()
    return "Helvetica-Bold" if bold else "Helvetica"


def _cell_texts(name: str, column: pd.Series) -> list[str]:
    pattern = "{:.0%}" if name in SHARES else "{:,.0f}" if column.dtype.kind in "fi" else "{}"
    if name == "Tank share" or name == "Milk (kg)":
        pattern = pattern.replace(".0", ".1")
    return ["" if pd.isna(value) else pattern.format(value) for value in column.tolist()]


class _Paper:
    """Writes down the page. It draws directly, since a layout engine is slow on 4,000 cows."""

    def __init__(self) -> None:
        self._file = io.BytesIO()
        self._canvas = Canvas(self._file, A4, invariant=True)
        self._canvas.setTitle("Udder health report")
        self._y, self.footer = TOP, ""

    def new_page(self) -> None:
        note = "Counts are in thousands of cells/mL. Never treat or cull on one test."
        self._y = BOTTOM - 14
        self._draw(
            f"Herdlens, {self.footer}. Page {self._canvas.getPageNumber()}. {note}", LEFT, 7.5
        )
        self._canvas.showPage()
        self._y = TOP

    def text(self, text: str, size: float = 10, bold: bool = False) -> None:
        for line in simpleSplit(text, _font(text, bold), size, RIGHT - LEFT):
            self._draw(line, LEFT, size, bold)
            self._y -= 1.15 * size + 3

    def heading(self, title: str, explanation: str) -> None:
        if self._y < BOTTOM + 6 * ROW:
            self.new_page()
        self._y -= 12
        self.text(title, size=13, bold=True)
        self.text(explanation)

    def table(self, frame: pd.DataFrame, ticks: bool = False, size: float = 9.5) -> None:
        if frame.empty:
            return
        columns = [[name, *_cell_texts(name, column)] for name, column in frame.items()]
        start = LEFT + 18 * ticks
        widths = [
            max(stringWidth(t, _font(t, True), size) for t in set(texts)) + 8 for texts in columns
        ]
        # Long ear tags shrink the type rather than lose a character.
        stretch = (RIGHT - start) / sum(widths)
        size, lefts = (
            size * min(1, stretch),
            [start + stretch * sum(widths[:i]) for i in range(len(widths))],
        )
        headings, *rows = zip(*columns, strict=True)
        self._row(headings, lefts, size, bold=True)
        for row in rows:
            if self._y < BOTTOM:
                self.new_page()
                self._row(headings, lefts, size, bold=True)
            if ticks:
                self._canvas.setLineWidth(0.8)
                self._canvas.rect(LEFT + 1, self._y - 2, 10, 10)
            self._row(row, lefts, size)

    def finished(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    def _row(
        self, texts: Sequence[str], lefts: list[float], size: float, bold: bool = False
    ) -> None:
        for text, left in zip(texts, lefts, strict=True):
            self._draw(text, left, size, bold)
        self._canvas.setLineWidth(0.8 if bold else 0.2)
        self._canvas.line(LEFT, self._y - 5, RIGHT, self._y - 5)
        self._y -= ROW

    def _draw(self, text: str, left: float, size: float, bold: bool = False) -> None:
        self._canvas.setFont(_font(text, bold), size)
        self._canvas.drawString(left, self._y, text)
