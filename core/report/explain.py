"""The facts behind one cow's forecast, in a sentence or two."""

import pandas as pd

from ..scc.bands import Band, Bands
from .display import Display

FRESH_DAYS = 30
LATE_DAYS = 250


def why(history: pd.DataFrame, forecast: float, bands: Bands, display: Display) -> str:
    """Describe an animal's tests, oldest first, as they bear on her next one."""
    today = history.iloc[-1]
    earlier = history.iloc[:-1].dropna(subset="scc")
    high = pd.Series(bands.of(earlier["scc"], earlier["parity"]) == Band.RED, earlier.index)
    this_lactation = earlier["lactation"] == today["lactation"]
    record = _record(high[this_lactation], high[~this_lactation])
    if pd.isna(today["scc"]):
        basis = "her earlier tests" if len(earlier) else "her herd alone"
        return f"She has no count at this test, so the forecast rests on {basis}. Resample her."
    count = display.count(today["scc"])
    return f"She is at {count} today{record}. {_direction(today, forecast, bands)}"


def _record(now: pd.Series, before: pd.Series) -> str:
    for tests, when in ((now, "earlier this lactation"), (before, "before she calved")):
        if len(tests):
            return (
                f" and was red at {tests.sum()} of {len(tests)} test{'s' * (len(tests) > 1)} {when}"
            )
    return ", her first count in these records"


def _direction(today: pd.Series, forecast: float, bands: Bands) -> str:
    if forecast < 0.75 * today["scc"]:
        if today["dim"] <= FRESH_DAYS:
            return "Counts usually fall in the weeks after calving."
        if forecast >= bands.red_from(today["parity"]):
            return "A count this high usually eases, but she is likely to stay red."
        return "Cows with a record like hers usually come back down."
    if forecast > 1.25 * today["scc"]:
        if today["dim"] >= LATE_DAYS:
            return "Counts tend to climb late in lactation."
        return "Cows with a record like hers, in a herd like this, usually go up from here."
    return "Cows with a record like hers usually stay near this level."
