"""What a farm's records say about one cow today, to which the person beside her adds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

import numpy as np
import pandas as pd

from ..events.diary import Diary, Presence
from ..events.keep_out import KeepOut
from ..records.fields import MEASURED
from ..records.values.sign_cells import PRESENT
from .past_tests import OLD_COUNT_DAYS, RECENT_DAYS, with_last_test
from .recorded import RECORDED, recorded_signs
from .typed import typed_entries


@dataclass(frozen=True)
class CowRecord:
    figures: Mapping[str, float] = field(default_factory=dict)
    """From her latest test, unless that is too old to say anything about today."""
    tested: pd.Timestamp | None = None
    signs: Mapping[str, float] = field(default_factory=dict)
    is_kept_out: bool = False

    @classmethod
    def of(cls, diary: Diary, holder: int, listed: KeepOut) -> Self:
        animal, today = diary.animals.loc[[holder]], listed.day
        signs = recorded_signs(diary, listed, today, holder).reindex([holder])[RECORDED]
        figures, tested = {}, None
        if animal["presence"].item() == Presence.TESTED:
            tests = with_last_test(diary.tests[diary.holders == holder])
            recent = tests[tests["test_date"] >= today - pd.Timedelta(days=RECENT_DAYS)]
            signs = pd.concat([signs, recent.reindex(columns=RECORDED)])
            counted = tests[tests["scc"].notna() & (tests["herd_test"] == tests["herd_test"].max())]
            last = (counted if len(counted) else tests).iloc[-1]
            tested = last["test_date"]
            if (today - tested).days <= OLD_COUNT_DAYS:
                figures = last.reindex(MEASURED).dropna().to_dict()
        levels = signs.astype(float).max().dropna().to_dict()
        return cls(figures, tested, levels, bool(listed.lists(animal).item()))

    def entry(self, typed: Mapping[str, float | None], seen: Mapping[str, float]) -> pd.DataFrame:
        """Her record, under the figures that were `typed` and the signs that are `seen` now."""
        is_new_case = any(level == PRESENT for sign, level in seen.items() if sign != "cmt")
        kept_out = np.nan if is_new_case and not self.is_kept_out else float(self.is_kept_out)
        facts = {"scc": None, **self.figures, **typed, **self.signs, **seen, "kept_out": kept_out}
        return typed_entries(pd.DataFrame([facts]), confirmed=True).assign(cow="")
