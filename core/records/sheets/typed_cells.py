"""A spreadsheet's typed values, as a text file would hold them."""

import datetime

# Excel keeps 15 digits of a number, and turns the rest into zeros.
FIRST_INEXACT = 1e15
HALF_A_SECOND = datetime.timedelta(milliseconds=500)


def cell_text(value: object) -> str:
    if isinstance(value, float):
        return number_text(value)
    if isinstance(value, datetime.datetime):
        return moment_text(value)
    return str(value).strip()


def number_text(value: float) -> str:
    """A number as a text file would hold it.

    >>> number_text(7.0), number_text(1.234), number_text(982000123456789012.0)
    ('7', '1.234000', '9.82000E+17')
    """
    if abs(value) >= FIRST_INEXACT:
        return f"{value:.5E}"
    # Six decimals, so that 1.234 cannot be taken for a thousands separator.
    return str(int(value)) if value.is_integer() else f"{value:.6f}"


def moment_text(moment: datetime.datetime) -> str:
    """The date, and the time unless it is midnight."""
    # A spreadsheet holds a time as a fraction of a day, so 06:30 can come back as 06:29:59.999.
    rounded = min(moment, datetime.datetime.max - HALF_A_SECOND) + HALF_A_SECOND
    return rounded.isoformat(" ", "seconds").removesuffix(" 00:00:00")
