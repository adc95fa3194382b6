"""Milk yields, brought to kg a day."""

import numpy as np
import pandas as pd

from ...units import KG_PER_POUND, Floats
from ..choices import DateOrder, MilkUnit, Question
from ..text.headers import stated_unit
from ..text.numbers import typical
from ..text.vocabulary import WORDS, plain
from .parts import day_totals
from .reading import Reading

KG_PER = {MilkUnit.KG: 1.0, MilkUnit.LITRES: 1.03, MilkUnit.POUNDS: KG_PER_POUND}
# A herd's median yield. Hardly any reaches 55 kg. Pounds are plausible from 35, which 99% of
# French herd tests stay under, and lower in a file that looks American.
MOST_KG, FEWEST_POUNDS, FEWEST_AMERICAN_POUNDS = 55, 35, 28
MOST_KG_IN_BEST_TENTH, MOST_IN_ANY_UNIT = 70, 130


def convert_yields(reading: Reading, period_days: Floats | None) -> None:
    """`period_days` is given where each row sums up several days."""
    names = [name for name in ("milk", "usual_milk") if name in reading.values]
    if not names:
        return
    headers, chosen = reading.table.fields, reading.choices.milk_unit
    if not reading.table.is_history:
        divisor = _scale(reading, names[0], period_days)
        reading.values |= {name: reading[name] / divisor for name in names}
    if np.isnan(typical(reading[names[0]])):
        return
    stated = {
        name: unit for name in names for unit in MilkUnit if unit == stated_unit(headers[name])
    }
    known = chosen or next(iter(stated.values()), None) or reading.table.milk_unit
    reading.milk_unit, reading.milk_unit_guessed = known or _by_size(reading, names[0]), not known
    for name in names:
        reading.values[name] = reading[name] * KG_PER[chosen or stated.get(name, reading.milk_unit)]


def _scale(reading: Reading, name: str, period_days: Floats | None) -> Floats | float:
    """What the figures must be divided by to be a day's yield; NaN if that cannot be known."""
    values, header = reading[name], reading.table.fields[name]
    median = typical(values)
    if np.count_nonzero(values > 0) < 3 or median <= MOST_KG:
        return 1
    if period_days is not None and median > MOST_IN_ANY_UNIT:
        reading.notes.append(f"“{header}” is a total for several days, so it was divided by them.")
        return np.where(period_days > 0, period_days, np.nan)
    if period_days is None and median <= MOST_IN_ANY_UNIT:
        return 1
    whole = np.mean(values[values > 0] % 1 == 0) > 0.9
    if period_days is None and whole and median < 10 * MOST_KG and not _is_weekly(reading):
        reading.notes.append(f"“{header}” is in tenths, so it was divided by 10.")
        return 10
    reading.notes.append(f"“{header}” was left out: {median:g} may not be one day's yield.")
    return np.nan


def _is_weekly(reading: Reading) -> bool:
    gaps = pd.Series(np.unique(reading["test_date"])).diff()
    return bool(gaps.median() == 7)


def _by_size(reading: Reading, name: str) -> MilkUnit:
    days = day_totals(reading, reading[name])
    median, best_tenth = typical(days), np.quantile(days[days > 0], 0.9, method="lower")
    american = reading.date_order == DateOrder.MONTH_FIRST or any(
        plain(header) in WORDS["dairycomp"] for header in reading.table.columns
    )
    if median > MOST_KG or (american and best_tenth > MOST_KG_IN_BEST_TENTH):
        return MilkUnit.POUNDS
    # Farms that weigh in pounds do not write the day first.
    if reading.date_order == DateOrder.DAY_FIRST or median < (
        FEWEST_AMERICAN_POUNDS if american else FEWEST_POUNDS
    ):
        return MilkUnit.KG
    raise Question(
        f"A typical cow gives {median:.0f} a day in “{reading.table.fields[name]}”. "
        "Is that kg or pounds?",
        "milk_unit",
        {
            MilkUnit.KG: f"{median:.0f} kg",
            MilkUnit.LITRES: f"{median:.0f} litres",
            MilkUnit.POUNDS: f"{median:.0f} pounds ({median * KG_PER_POUND:.0f} kg)",
        },
    )
