"""Twelve months of a figure against its target, as small SVG charts for the page and for paper."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..herd.figures import YEAR, Figure
from ..herd.verdicts import Verdict
from ..units import rounded_cells
from .figure_words import FIGURE_NAMES, VERDICT_WORDS, judged_in_words
from .month import Month

WIDTH, HEIGHT = 300, 118
LEFT, RIGHT, TOP, BOTTOM = 6, 244, 8, 98
# These read on white, on the dark theme and in grey.
LINE, BAD, FAINT = "#2F86C4", "#D9483B", "#7A828C"
LABEL_GAP = 13


@dataclass(frozen=True)
class Chart:
    title: str
    summary: str
    verdict: Verdict | None
    svg: str
    figure: Figure | None = None

    @property
    def verdict_words(self) -> str:
        return VERDICT_WORDS[self.verdict] if self.verdict else ""


def trend_charts(month: Month) -> list[Chart]:
    """The judged figures, worst first, and then the tank. One with no history is left out."""
    charts = []
    for found in month.verdicts.itertuples():
        shares = (
            month.trends[month.trends["figure"] == found.Index].set_index("date")["share"].dropna()
        )
        if len(shares) > 1:
            labels = f"{shares.iloc[-1]:.0%}", f"{found.target:.0%}"
            svg = _svg(shares, found.target, labels, found.Index == Figure.DRY_PERIOD_CURE)
            summary = f"{judged_in_words(found)} in 12 months"
            charts.append(
                Chart(
                    FIGURE_NAMES[found.Index],
                    summary,
                    Verdict(found.verdict),
                    svg,
                    Figure(found.Index),
                )
            )
    tanks, limit = month.review.counts.tank_history, month.tank_limit
    if len(tanks := tanks[tanks.index > month.review.date - YEAR]) > 1:
        labels = rounded_cells(tanks["tank"].iloc[-1]), rounded_cells(limit or 0)
        summary = f"Three-month geometric mean {rounded_cells(tanks['mean'].iloc[-1])}"
        charts.append(Chart("Tank, cells/mL", summary, None, _svg(tanks["tank"], limit, labels)))
    return charts


def _svg(
    values: pd.Series, target: float | None, labels: tuple[str, str], higher_is_better: bool = False
) -> str:
    """The wrong side of the target is shaded, and the points on it are filled."""
    top = 1 if higher_is_better else 1.12 * max(values.max(), target or 0)
    days = (values.index - values.index[0]).days.to_numpy()
    xs = np.interp(days, [0, days[-1]], [LEFT + 4, RIGHT - 4])
    ys = np.interp(values, [0, top], [BOTTOM, TOP])
    parts = [f'<path d="M{LEFT} {BOTTOM}H{RIGHT}" stroke="{FAINT}" stroke-width=".6"/>']
    bad = np.zeros(len(values), dtype=bool)
    if target is not None:
        bad = (values < target if higher_is_better else values > target).to_numpy()
        y = float(np.interp(target, [0, top], [BOTTOM, TOP]))
        apart = (
            y
            if abs(y - ys[-1]) >= LABEL_GAP
            else ys[-1] + (LABEL_GAP if y >= ys[-1] else -LABEL_GAP)
        )
        parts += [
            f'<path d="M{LEFT} {y:.1f}H{RIGHT}V{BOTTOM if higher_is_better else TOP}H{LEFT}z" '
            f'fill="{BAD}" opacity=".09"/>',
            f'<path d="M{LEFT} {y:.1f}H{RIGHT}" stroke="{BAD}" stroke-dasharray="5 3"/>',
            _text(RIGHT + 4, apart + 4, labels[1], BAD),
        ]
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys, strict=True))
    parts += [
        f'<polyline points="{points}" fill="none" stroke="{LINE}" stroke-width="2" '
        'stroke-linejoin="round"/>',
        *(
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{3.2 if off else 2}" '
            f'fill="{BAD if off else LINE}"/>'
            for x, y, off in zip(xs, ys, bad, strict=True)
        ),
        _text(RIGHT + 4, ys[-1] + 4, labels[0], LINE, 'font-weight="700"'),
        _text(LEFT, HEIGHT - 5, f"{values.index[0]:%b %Y}", FAINT),
        _text(RIGHT, HEIGHT - 5, f"{values.index[-1]:%b %Y}", FAINT, 'text-anchor="end"'),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f'font-family="Noto Sans, sans-serif" font-size="11">{"".join(parts)}</svg>'
    )


def _text(x: float, y: float, text: str, colour: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y:.1f}" fill="{colour}" {style}>{text}</text>'
