"""Numbers and dates that are typed or pasted into a page, read as the cells of a file are."""

import math
import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..errors import InputError
from ..units import whole_days_after
from .choices import Choices, DateOrder, Question
from .text.cells import Column
from .text.dates import has_time_of_day, read_date
from .text.numbers import read_numbers
from .values.date_order import order_of_events

_DAYS = re.compile(r"\+\s*(\d{1,3})|\+?\s*(\d{1,3})\s*d(?:ays?)?", re.IGNORECASE)
_HOURS = re.compile(r"\+?\s*(\d{1,4})\s*h(?:ours?|rs?)?", re.IGNORECASE)
_DAYS_AGO = {"today": 0, "yesterday": 1, "tomorrow": -1}


def typed_number(text: str, limits: tuple[float, float], whole: bool = False) -> float:
    """The mark in 2,400 groups thousands, unless that is more than the number can be.

    >>> typed_number("2,400", (1, 5000)), typed_number("2,400", (0, 150))
    (2400.0, 2.4)
    """
    lowest, highest = limits
    # A price has no upper limit to speak of, and 1.250 is then no more than it looks.
    for grouping in (".," if whole or lowest > 0 else ",", ""):
        (number,) = read_numbers(Column.of([text]), grouping).tolist()
        if lowest <= number <= highest and not (whole and number % 1):
            return int(number) if whole else float(number)
    kind = "a whole number" if whole else "a number"
    raise InputError(f"Type {kind} from {lowest:,g} to {highest:,.10g}.")


def typed_date(
    text: str,
    today: pd.Timestamp,
    choices: Choices,
    after: pd.Timestamp | None = None,
    expected: bool = False,
) -> pd.Timestamp:
    """The date of an event, or with `after` the day from which milk or meat is OK again.

    Raises a `Question` if day and month could be either way round, and `choices` do not say.
    """
    if (ago := _DAYS_AGO.get(text.lower())) is not None:
        day = today - pd.Timedelta(days=ago)
    elif after and (days := _DAYS.fullmatch(text)):
        day = after + pd.Timedelta(days=whole_days_after(int(days[1] or days[2])))
    elif after and (hours := _HOURS.fullmatch(text)):
        day = after + pd.Timedelta(days=whole_days_after(math.ceil(int(hours[1]) / 24)))
    else:
        order = typed_order([text], choices, after, expected)
        number = read_date(text, order or DateOrder.DAY_FIRST)
        if np.isnan(number):
            days_too = ", or a number of days such as “4 days”" if after else ""
            quoted = f"“{text[:30]}” is not a whole date. " if text else ""
            raise InputError(f"{quoted}Type the day, the month and the year{days_too}.")
        day = pd.Timestamp(number + bool(after and has_time_of_day(text)), unit="D")
    if after and day < after:
        raise InputError("That is before the day of the treatment.")
    return day


def typed_order(
    texts: Sequence[str], choices: Choices, after: pd.Timestamp | None, expected: bool = False
) -> DateOrder | None:
    """The user's earlier answer counts only where the dates leave both orders possible."""
    typed, rows = Column.of(texts), np.ones(len(texts), bool)
    try:
        if after is None:
            return order_of_events(typed, [], [], ~rows if expected else rows)
        return order_of_events(Column.repeated(len(texts), f"{after:%Y-%m-%d}"), [typed], [], ~rows)
    except Question as question:
        if choices.date_order not in question.options:
            raise
        return choices.date_order
