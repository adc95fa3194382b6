"""The columns of every list of cows: their headings, their units and how they are written."""

import numpy as np
import pandas as pd

from ..events.cases import SICK
from ..herd.steps import Step
from ..scc.bands import Band
from .decision_words import ADVICE_WORDS
from .display import MILK_SYMBOLS, Display
from .event_words import OUTCOME_WORDS
from .herd_words import PATTERN_WORDS, STATUS_WORDS, STEP_NAMES

HEADINGS = {
    "cow": "Cow",
    "name": "Name",
    "pen": "Pen",
    "repro": "Breeding",
    "recorded": "Recorded",
    "status": "Status",
    "step": "Next step",
    "outcome": "Outcome",
    "listed_for": "Listed to",
    "what_was_done": "What was done",
    "advice": "Advice",
    "reason": "Why",
    "due": "Due",
    "parity": "Lactation",
    "dim": "Days in milk",
    "band_today": "Today",
    "band": "Next test",
    "range": "Forecast (range)",
    "p_high": "Chance of red",
    "p_high_after_calving": "Red after calving",
    "p_low_again": "Chance to recover",
    "tank_share": "Share of tank",
}
COUNTS = {
    "scc": ("SCC", "Score"),
    "previous_scc": ("Last SCC", "Last score"),
    "scc_then": ("SCC then", "Score then"),
    "scc_now": ("SCC now", "Score now"),
    "forecast": ("Forecast", "Forecast score"),
    "low": ("Likely from", "Likely from score"),
    "high": ("Likely to", "Likely to score"),
}
"""As counts, and as linear scores."""
BAND_WORDS = {band: band.capitalize() for band in Band} | {Band.UNSAMPLED: "No sample"}
CASE_WORDS = ("Sick", "Mastitis")
WORDS: dict[str, dict] = {
    "status": STATUS_WORDS,
    **dict.fromkeys(["step", "listed_for"], STEP_NAMES),
    **dict.fromkeys(["band", "band_today"], BAND_WORDS),
    "outcome": OUTCOME_WORDS,
    "advice": ADVICE_WORDS,
}
SHARES = [HEADINGS[n] for n in ("p_high", "p_high_after_calving", "p_low_again", "tank_share")]
_ONE_DECIMAL = {
    HEADINGS["tank_share"],
    *(scores for _, scores in COUNTS.values()),
    *(f"Milk ({symbol})" for symbol in MILK_SYMBOLS.values()),
}


def decimals(heading: str) -> int:
    """For a share, those of its percentage."""
    return int(heading in _ONE_DECIMAL)


def headed(cows: pd.DataFrame, columns: list[str], display: Display) -> pd.DataFrame:
    """By holder: her tag and these columns, less any that the records leave empty."""
    cows = cows.set_index("holder") if "holder" in cows else cows
    shown = {HEADINGS["cow"]: cows["cow"].astype(str)}
    for name in columns:
        if name not in cows or (column := cows[name]).isna().all():
            continue
        if name in COUNTS:
            shown[COUNTS[name][display.scores]] = display.counts(column)
        elif name == "milk":
            shown[f"Milk ({display.milk_symbol})"] = (column / display.kg_per_unit).round(1)
        elif name == "status" and "pattern" in cows:
            told = cows["pattern"].astype(str).map(PATTERN_WORDS)
            shown[HEADINGS[name]] = told.fillna(column.astype(str).map(STATUS_WORDS))
        else:
            shown[HEADINGS[name]] = column.astype(str).map(WORDS[name]) if name in WORDS else column
    return _with_cases(pd.DataFrame(shown), cows)


def case_words(cows: pd.DataFrame) -> pd.Series:
    """What stands in place of a count's words, for a cow with a case. Missing for any other."""
    grade = cows.reindex(columns=["case_grade"])["case_grade"]
    return pd.Series(np.where(grade == SICK, *CASE_WORDS), cows.index, str).where(grade.notna())


def _with_cases(shown: pd.DataFrame, cows: pd.DataFrame) -> pd.DataFrame:
    """A cow with mastitis is not shown as green or healthy, whatever her last count was."""
    case = case_words(cows)
    vet = case.where(case == CASE_WORDS[0]).replace(CASE_WORDS[0], STEP_NAMES[Step.CALL_VET])
    words = {HEADINGS["band_today"]: case, HEADINGS["status"]: case, HEADINGS["step"]: vet}
    return shown.assign(**{h: said.fillna(shown[h]) for h, said in words.items() if h in shown})


def as_text(heading: str, column: pd.Series) -> list[str]:
    kind, places = column.dtype.kind, decimals(heading)
    number = f"{{:.{places}%}}" if heading in SHARES else f"{{:,.{places}f}}"
    form = {"f": number, "i": number, "M": "{:%d %b %Y}"}.get(kind, "{}")
    return ["" if pd.isna(value) else form.format(value) for value in column.tolist()]
