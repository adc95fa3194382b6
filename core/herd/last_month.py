"""What became of the cows on last month's work list."""

from enum import StrEnum, auto

import numpy as np
import pandas as pd

from ..events.diary import Diary, Presence


class Outcome(StrEnum):
    """In the order of the list."""

    STILL_HIGH = auto()
    TURNED_HIGH = auto()
    NOT_SAMPLED = auto()
    LOW = auto()
    DRY = auto()
    GONE = auto()


def outcomes(listed: pd.DataFrame, latest: pd.DataFrame, diary: Diary) -> pd.DataFrame:
    """`listed`, with each cow's `scc_now` and `outcome`.

    Both frames are by holder, with `scc` and `is_high`: last month's list, and the latest test.
    """
    now = latest.reindex(listed.index)
    presence = diary.animals["presence"].reindex(listed.index)
    cases = {
        Outcome.GONE: presence == Presence.GONE,
        Outcome.DRY: presence == Presence.DRY,
        Outcome.LOW: now["is_high"] == 0,
        Outcome.NOT_SAMPLED: now["is_high"].isna(),
        Outcome.STILL_HIGH: listed["is_high"] == 1,
    }
    order = list(Outcome)
    place = np.select(
        list(cases.values()), list(map(order.index, cases)), order.index(Outcome.TURNED_HIGH)
    )
    found = listed.assign(scc_now=now["scc"], outcome=np.array(order)[place])
    return found.iloc[np.lexsort((-found["scc"], -found["scc_now"], place))]
