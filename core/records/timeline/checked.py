"""The checked table: validated, sorted by herd, cow and date, and placed on its timeline."""

import numpy as np
import pandas as pd

from ...errors import InputError
from ..fields import DATES, DETAILS, KEY, LABELS, NUMBERS, OPTIONAL_COLUMNS, REQUIRED, saved_columns
from .placing import TIMELINE, add_timeline
from .runs import day_numbers


def checked_table(frame: pd.DataFrame) -> pd.DataFrame:
    """The checked table for a frame that is already in our units. Its index is kept if unique.

    >>> frame = pd.DataFrame({"cow": ["b", "a"], "test_date": "2026-03-01", "scc": [80, 0]})
    >>> checked_table(frame)[["cow", "scc"]].to_numpy().tolist()
    [['a', nan], ['b', 80.0]]
    """
    if missing := [name for name in REQUIRED if name not in frame]:
        raise InputError(f"The table has no column named {' or '.join(missing)}.")
    table = frame.reindex(columns=saved_columns(frame))
    table = _typed(table if table.index.is_unique else table.reset_index(drop=True))
    figures = table[NUMBERS].to_numpy()
    if (faulty := (np.isinf(figures) | (figures < 0)).any(axis=0)).any():
        raise InputError(f"{LABELS[NUMBERS[faulty.argmax()]]} is negative or infinite.")
    if table["test_date"].isna().any() or (table["cow"] == "").any():
        raise InputError("Every row needs a cow and a test date.")
    if table.empty:
        return table.reindex(columns=[*table, *TIMELINE]).astype({"dry": bool})
    table = add_timeline(table.assign(scc=table["scc"].where(table["scc"] > 0)))
    if not _in_order(table):
        twice = table[table.duplicated(KEY)].iloc[0]
        raise InputError(f"Cow {twice['cow']} has two rows on {twice['test_date']:%d %b %Y}.")
    return table


def as_checked(table: pd.DataFrame) -> pd.DataFrame:
    """The table itself if it is a checked one. One that was sorted or cut since is checked anew."""
    complete = len(table) and {*TIMELINE, *saved_columns(table)} <= set(table)
    if not complete or table["herd"].dtype != "category" or not _in_order(table):
        return checked_table(table)
    return table if table.index.is_unique and _has_whole_tests(table) else checked_table(table)


def _has_whole_tests(table: pd.DataFrame) -> bool:
    """Whether each herd test still has its first day, and the day that made it a full one."""
    test = table["herd_test"].to_numpy()
    first, known = np.full((2, test.max() + 1), [[np.inf], [-np.inf]])
    np.minimum.at(first, test, day_numbers(table["test_date"]))
    np.maximum.at(known, test, day_numbers(table["test_began"]))
    return bool(((first == known) | np.isinf(first)).all())


def empty_table() -> pd.DataFrame:
    return checked_table(pd.DataFrame(columns=list(REQUIRED)))


def _typed(table: pd.DataFrame) -> pd.DataFrame:
    optional = table.columns.intersection(OPTIONAL_COLUMNS)
    types = {name: str if name in DETAILS else float for name in (*NUMBERS, *optional)}
    try:
        table = table.astype(types | dict.fromkeys(DATES, "datetime64[s]"))
    except (ValueError, TypeError) as error:
        raise InputError(f"A column is not numbers or dates: {error}") from error
    tags = {name: _sorted_tags(table[name]) for name in ("herd", "cow")}
    return table.assign(**tags, date_estimated=table["date_estimated"].eq(True))


def _sorted_tags(tags: pd.Series) -> pd.Series:
    if tags.dtype != "category" or tags.cat.categories.dtype != "str" or tags.isna().any():
        return tags.astype(object).fillna("").astype(str).astype("category")
    used = np.bincount(tags.cat.codes, minlength=len(tags.cat.categories)) > 0
    return tags.cat.set_categories(tags.cat.categories[used].sort_values())


def _in_order(table: pd.DataFrame) -> bool:
    animal, day = np.diff(table["animal"]), np.diff(day_numbers(table["test_date"]))
    return bool(((animal > 0) | ((animal == 0) & (day > 0))).all())
