"""Milk to keep out of the tank. Every date is the user's: we work out no withdrawal period."""

import pandas as pd

from ..event_fields import EventKind
from .diary import Diary, Presence


def withholding(diary: Diary, day: pd.Timestamp | pd.Series) -> pd.DataFrame:
    """The treatments that keep a cow's milk out on a day, or on each herd's own day.

    One with no date does so until it, or a later dose of the same product, is given one.
    """
    doses = diary.here(diary.events["treats"])
    day = day.reindex(doses["herd"]).to_numpy() if isinstance(day, pd.Series) else day
    dated = doses["date"].where(doses["milk_ok_date"].notna())
    course = [doses["holder"], doses["product"].str.casefold()]
    covered = (dated.groupby(course).transform("max") >= doses["date"]) & (
        (doses["product"] != "") | (dated.groupby([*course, doses["date"]]).transform("count") > 0)
    )
    return doses[(doses["milk_ok_date"] > day) | (dated.isna() & ~covered)]


def withheld_cows(diary: Diary, day: pd.Timestamp) -> pd.DataFrame:
    """By holder: the treatment that keeps her milk out longest, and whether she is `dry`.

    Cows in milk come first, and among them those without a date.
    """
    doses = withholding(diary, day)
    undated_last = doses.sort_values("milk_ok_date", kind="stable", na_position="last")
    cows = undated_last.drop_duplicates("holder", keep="last").set_index("holder")
    dry = diary.animals["presence"].reindex(cows.index) == Presence.DRY
    cows = cows.assign(dry=dry & (cows["event"] == EventKind.DRY_OFF))
    return cows.sort_values(["dry", "milk_ok_date"], na_position="first", kind="stable")
