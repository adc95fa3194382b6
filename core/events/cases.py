"""Clinical cases: the signs that one was recorded with, and which are going on."""

from collections.abc import Collection

import pandas as pd

from .kinds import EventKind

CASE_DAYS = 7
"""A case lasts this long after its last sign, unless her milk is recorded as normal sooner."""
SIGN_OF_GRADE = {1: "abnormal_milk", 2: "swollen_udder", 3: "sick_cow"}
SICK = 3


def case_with(signs: Collection[str]) -> dict[str, object]:
    """Its grade is that of the gravest sign, and its `result` keeps them all.

    >>> case_with({"sick_cow", "abnormal_milk"})
    {'grade': 3, 'result': 'abnormal_milk; sick_cow'}
    """
    seen = {grade: sign for grade, sign in SIGN_OF_GRADE.items() if sign in signs}
    return {"grade": max(seen, default=None), "result": "; ".join(seen.values())}


def signs_of(grade: float, result: str) -> list[str]:
    """Those of a case's `result`, and the one that its grade stands for.

    >>> signs_of(2, ""), signs_of(3, "abnormal_milk; sick_cow"), signs_of(float("nan"), "hot")
    (['swollen_udder'], ['abnormal_milk', 'sick_cow'], [])
    """
    return [sign for g, sign in SIGN_OF_GRADE.items() if g == grade or sign in result.split("; ")]


def going_on(events: pd.DataFrame, day: pd.Series | pd.Timestamp) -> pd.Series:
    """By holder, the grade on the last day of each case that is not over, or 0 if it has none.

    `events` are a diary's, and `day` may be another for each.
    """
    recent = events[events["date"] > day - pd.Timedelta(days=CASE_DAYS)]
    cases = recent[recent["event"] == EventKind.CLINICAL]
    normal = recent[recent["event"] == EventKind.MILK_NORMAL].groupby("holder")["date"].max()
    last = cases[cases["date"] == cases.groupby("holder")["date"].transform("max")]
    last = last[~(normal.reindex(last["holder"]).set_axis(last.index) > last["date"])]
    return last["grade"].fillna(0).groupby(last["holder"]).max()
