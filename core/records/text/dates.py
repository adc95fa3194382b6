"""Dates as people write them."""

import datetime
import re

import numpy as np

from ...units import Floats
from ..choices import DateOrder
from .cells import Column
from .memo import once_per_upload
from .vocabulary import MONTHS, TIMES_OF_DAY, words_of

EPOCH = datetime.date(1970, 1, 1)
EXCEL_EPOCH = -25569
YEARS = range(1970, 2070)
ISO_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_TIME = re.compile(r"[\sT,]+\d{1,2}(?::\d\d| ?[aApP][mM]\b).*")
_MIDNIGHT = re.compile(r"(?:0?0(?::00)+(?:\.0+)?|12(?::00)+ ?[aA][mM])(?:Z|[+-]\d\d:?\d\d)?")
_SERIAL = re.compile(r"[2-5]\d{4}(?:[.,](\d+))?")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th|er)\b")
_POSITIONS = {
    DateOrder.DAY_FIRST: (2, 1, 0),
    DateOrder.MONTH_FIRST: (2, 0, 1),
    DateOrder.YEAR_FIRST: (0, 1, 2),
}


def day_number(date: datetime.date) -> int:
    return (date - EPOCH).days


def date_in_words(day: float) -> str:
    date = EPOCH + datetime.timedelta(days=day)
    return f"{date.day} {date:%b %Y}"


def month_number(word: str) -> int | None:
    return MONTHS.get(word[:4]) or MONTHS.get(word[:3])


@once_per_upload
def read_date(text: str, order: DateOrder) -> float:
    """Days since 1970, or NaN. `order` matters only where the text itself does not show it.

    >>> texts = "14-Jan-10", "Jan 14, 2010", "2010年1月14日", "40192", "14.01.2010 06:30"
    >>> {date_in_words(read_date(text, DateOrder.DAY_FIRST)) for text in texts}
    {'14 Jan 2010'}
    """
    if iso := ISO_DATE.fullmatch(text):
        return _day(*iso.groups())
    if len(text) > 50:
        return np.nan
    if _SERIAL.fullmatch(text):
        return int(text[:5]) + EXCEL_EPOCH
    words = words_of(_ORDINAL.sub("", _TIME.sub("", text)))
    figures = [word for word in words if word.isdecimal()]
    months = [month for word in words if (month := month_number(word))]
    if months and len(figures) == 2:
        year_first = len(figures[0]) == 4
        day, year = figures[::-1] if year_first else figures
        # The last one, because Tuesday begins like March in French, Spanish and Italian.
        return _day(year, str(months[-1]), day)
    if len(figures) == 1 and len(digits := figures[0]) == 8:
        iso_day = _day(digits[:4], digits[4:6], digits[6:])
        if not np.isnan(iso_day):
            return iso_day
        figures = [digits[:2], digits[2:4], digits[4:]]
    if len(figures) != 3:
        return np.nan
    if len(figures[0]) == 4 or "年" in text:
        return _day(*figures)
    return _day(*(figures[position] for position in _POSITIONS[order]))


def has_time_of_day(text: str) -> bool:
    """Whether a date goes on to name a moment after midnight.

    >>> list(map(has_time_of_day, ["4/1/27 18:00", "4 Jan 2027 pm", "46391.75", "4/1/27 00:00"]))
    [True, True, True, False]
    """
    if serial := _SERIAL.fullmatch(text):
        return bool((serial[1] or "").strip("0"))
    if time := _TIME.search(text):
        return not _MIDNIGHT.fullmatch(time[0].lstrip("T, \t"))
    return not TIMES_OF_DAY.isdisjoint(words_of(text))


def _day(year: str, month: str, day: str) -> float:
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return np.nan
    full_year = int(year) if len(year) == 4 else YEARS[(int(year) - YEARS[0]) % 100]
    try:
        date = datetime.date(full_year, int(month), int(day))
    except ValueError:
        return np.nan
    return day_number(date) if full_year in YEARS else np.nan


def read_dates(column: Column, order: DateOrder) -> Floats:
    return column.map(lambda text: read_date(text, order))
