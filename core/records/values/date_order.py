"""Day first or month first? Decided once for a file, from all of its evidence."""

import datetime
from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from ...units import Bools, Floats
from ..choices import DateOrder, Question
from ..text.cells import Column
from ..text.dates import ISO_DATE, date_in_words, day_number, read_date, read_dates
from ..timeline.herd_tests import HERD_TEST_SPAN_DAYS

# A dose can be planned this far ahead.
LONGEST_COURSE_DAYS = 21
Fit = Callable[[DateOrder], float]
"""How well an order explains some evidence, from 0 to 1."""


def _needs_order(text: str) -> bool:
    """Whether the text is a date whose meaning depends on the order of day and month."""
    if ISO_DATE.fullmatch(text):
        return False
    readings = {read_date(text, order) for order in list(DateOrder)[:2]}
    return len({str(reading) for reading in readings}) > 1


def _is_doubtful_date(text: str) -> bool:
    """Stricter, for an unnamed column: an eight-digit id can pass for a date."""
    return not text.isdecimal() and _needs_order(text)


def order_giving(test: Column, date: datetime.date) -> DateOrder | None:
    """The order under which a file of one herd test is dated as the user says."""
    texts = filter(_needs_order, test.texts if len(test.texts) <= HERD_TEST_SPAN_DAYS else [])
    fits = (o for text in texts for o in DateOrder if read_date(text, o) == day_number(date))
    return next(fits, None)


def order_of_tests(
    test: Column,
    calving: Column | None,
    others: Iterable[Column],
    dim: Floats | None,
    cow: Column | None,
) -> DateOrder | None:
    """The one order that fits all of a file's evidence, or None where no date depends on it.

    Raises a `Question` when two orders fit.
    """
    evidence: list[Fit] = []
    if calving:
        evidence.append(partial(_calving_fit, test, calving, dim))
    if cow and dim is not None:
        evidence.append(partial(_dim_fit, test, cow, dim))
    evidence += [partial(_interval_fit, test), partial(_past_fit, test)]
    return _decide([test, calving] if calving else [test], others, evidence)


def order_of_calvings(calving: Column, others: Iterable[Column], dim: Floats) -> DateOrder | None:
    """Likewise without test dates. In the right order, herd mates arrive at the same test day."""

    def shared_days(order: DateOrder) -> float:
        return 1 - len(np.unique(read_dates(calving, order) + dim)) / len(dim)

    return _decide([calving], others, [shared_days])


def order_of_events(
    date: Column, ok_dates: list[Column], others: Iterable[Column], past: Bools
) -> DateOrder | None:
    """Likewise for events, where an order is ruled out only by being impossible.

    `ok_dates` are when milk or meat is OK again, and `past` marks the rows that are not due dates.
    """
    last_day = day_number(datetime.date.today()) + LONGEST_COURSE_DAYS

    def is_possible(order: DateOrder) -> float:
        days = read_dates(date, order)
        backwards = any((read_dates(column, order) < days).any() for column in ok_dates)
        return float(not backwards and not (days[past] > last_day).any())

    return _decide([date, *ok_dates], others, [is_possible])


def _decide(own: list[Column], others: Iterable[Column], evidence: list[Fit]) -> DateOrder | None:
    doubtful = [text for column in own for text in column.texts if _needs_order(text)]
    if not doubtful:
        return None
    dated = [column for column in others if any(map(_is_doubtful_date, column.texts[:20]))]
    texts = {text for column in (*own, *dated) for text in column.texts[:5000]}
    orders = _valid_orders(texts)
    for fit in evidence:
        if len(orders) > 1:
            fits = {order: fit(order) for order in orders}
            orders = [order for order in orders if fits[order] > max(fits.values()) - 0.25]
    # Two-digit years are hardly ever written first: that reading needs the others ruled out.
    orders = [order for order in orders if order != DateOrder.YEAR_FIRST] or orders
    if len(orders) == 1:
        return orders[0]
    example = next(
        (t for t in doubtful if not any(np.isnan(read_date(t, order)) for order in orders)), None
    )
    if example is None:
        raise _mixed_orders()
    options = {order: date_in_words(read_date(example, order)) for order in orders}
    raise Question(f"Does {example} mean {' or '.join(options.values())}?", "date_order", options)


def _mixed_orders() -> Question:
    return Question(
        "Some dates can only be day-first and others only month-first. Correct the file, or "
        "choose one order and the rows that do not fit it will be set aside.",
        "date_order",
        {DateOrder.DAY_FIRST: "day first", DateOrder.MONTH_FIRST: "month first"},
    )


def _valid_orders(texts: set[str]) -> list[DateOrder]:
    valid = {o: {t for t in texts if not np.isnan(read_date(t, o))} for o in DateOrder}
    only_day = len(valid[DateOrder.DAY_FIRST] - valid[DateOrder.MONTH_FIRST])
    only_month = len(valid[DateOrder.MONTH_FIRST] - valid[DateOrder.DAY_FIRST])
    most = max(map(len, valid.values()))
    orders = [order for order in DateOrder if len(valid[order]) == most]
    # A stray impossible date is a typing slip; many mean that the file mixes both orders.
    if 10 * min(only_day, only_month) > max(only_day, only_month) and orders != [
        DateOrder.YEAR_FIRST
    ]:
        raise _mixed_orders()
    return orders


def _share(holds: np.ndarray, known: np.ndarray) -> float:
    return float(holds[known].mean()) if known.any() else 0.0


def _calving_fit(test: Column, calving: Column, dim: Floats | None, order: DateOrder) -> float:
    days = read_dates(test, order) - read_dates(calving, order)
    if dim is None:
        return _share((days >= 0) & (days < 800), ~np.isnan(days))
    return _share(np.abs(days - dim) <= 2, ~np.isnan(days - dim))


def _dim_fit(test: Column, cow: Column, dim: Floats, order: DateOrder) -> float:
    """Within a lactation, test date minus days in milk is always the same calving date."""
    calved = read_dates(test, order) - dim
    by_cow = np.lexsort((calved, cow.codes))
    shift = np.diff(calved[by_cow])
    return _share(shift <= 2, (np.diff(cow.codes[by_cow]) == 0) & ~np.isnan(shift))


def _interval_fit(test: Column, order: DateOrder) -> float:
    """Herds are tested every few weeks, not on a run of days followed by a long silence."""
    days = np.unique([read_date(text, order) for text in test.texts])
    gaps = np.diff(days[~np.isnan(days)])
    return float(np.mean((gaps >= 7) & (gaps <= 70))) if len(gaps) >= 2 else 0.0


def _past_fit(test: Column, order: DateOrder) -> float:
    return float(np.nanmax([0, *read_dates(test, order)]) <= day_number(datetime.date.today()) + 1)
