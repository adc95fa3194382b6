"""The one list of cows whose milk stays out of the tank."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from ..records.timeline.runs import day_numbers
from ..records.values.tags import tag_key, tag_order
from .diary import Diary, Presence
from .doses import product_keys
from .holds import TAG, Cause, MilkRules, holds_after, is_old, lifted
from .rows import among

# Old doses without a date are asked about by product, if more cows than this have one.
MOST_OLD_COWS_NAMED = 20


@dataclass(frozen=True, eq=False)
class KeepOut:
    day: pd.Timestamp
    cows: pd.DataFrame
    """`herd`, `cow`, `milk_ok_date` and `dry`, in order of herd and tag. No date is no end."""
    holds: pd.DataFrame
    """Why each of them is listed: see `holds_after`."""
    undated: pd.DataFrame
    """The products to ask about, in place of listing old doses: `herd`, `medicine`, `product`,
    the number of `cows`, and the `first` and `last` such dose.
    """
    files_to_add_again: Sequence[str] = ()
    """Those whose treatments an earlier release may have thrown away."""

    @property
    def herds(self) -> list[str]:
        """Those with a cow on it, or with a product to ask about."""
        return list(dict.fromkeys([*self.cows["herd"], *self.undated["herd"]]))

    def of_herds(self, herds: Collection[str]) -> Self:
        frames = {name: getattr(self, name) for name in ("cows", "holds", "undated")}
        return replace(self, **{name: f[f["herd"].isin(herds)] for name, f in frames.items()})

    def of_cows(self, cows: pd.DataFrame) -> Self:
        """For a frame of `herd` and `cow`."""
        frames = {name: getattr(self, name) for name in ("cows", "holds")}
        return replace(self, **{name: f[_has_tag_in(cows, f)] for name, f in frames.items()})

    def of_cow(self, herd: str, tag: str) -> Self:
        return self.of_cows(pd.DataFrame({"herd": [herd], "cow": [tag]}))

    def cleared_since(self, earlier: Self) -> list[str]:
        """The tags of an earlier list that are not on this. Herds may have been renamed."""
        left = Counter(earlier.cows["cow"].map(tag_key)) - Counter(self.cows["cow"].map(tag_key))
        gone = earlier.cows[~self.lists(earlier.cows)]
        return [tag for tag in gone["cow"].unique() if tag_key(tag) in left]

    def lists(self, cows: pd.DataFrame) -> pd.Series:
        """For each row of a frame of `herd` and `cow`, whether she is on it."""
        return _has_tag_in(self.cows, cows)


def keep_out(
    tests: pd.DataFrame,
    log: pd.DataFrame,
    rules: Mapping[str, MilkRules],
    today: pd.Timestamp,
    on: pd.Timestamp | None = None,
) -> KeepOut:
    """For today, or `on` another day. The log must spell its tags as the checked table does.

    A dose with a date to come counts from today: it is part of a course, or its date is a slip.
    """
    day = on or today
    holds = holds_after(day, tests, log, rules)
    tests = tests[tests["cow"].isin(holds["cow"].unique()) & (tests["test_date"] <= day)]
    log = log[among(log["cow"], holds["cow"]) & (log["date"] <= day)]
    holds = holds[~lifted(holds, tests, log[log["date"] <= today])]
    planned = (holds["cause"] == Cause.DOSE) & (holds["date"] > today)
    holds, undated = _without_old_doses(holds.assign(planned=planned), day)
    holds = _unbroken_from(day, holds.assign(start=holds["date"].mask(holds["planned"], today)))

    cows = holds.sort_values("milk_ok_date", na_position="last").drop_duplicates(TAG, keep="last")
    places = [(tag_order(herd), tag_order(cow)) for herd, cow in cows[TAG].to_numpy()]
    cows = cows[[*TAG, "milk_ok_date"]].iloc[sorted(range(len(cows)), key=places.__getitem__)]
    cows = cows.assign(dry=_has_tag_in(_dry_cows(cows, tests, log), cows)).reset_index(drop=True)
    return KeepOut(day, cows, holds.drop(columns="start"), undated)


def _without_old_doses(holds: pd.DataFrame, day: pd.Timestamp) -> tuple[pd.DataFrame, pd.DataFrame]:
    old = holds[(holds["cause"] == Cause.DOSE) & holds["milk_ok_date"].isna() & is_old(holds, day)]
    old = old.assign(medicine=product_keys(old))
    asked = old[old.groupby("herd")["cow"].transform("nunique") > MOST_OLD_COWS_NAMED]
    undated = asked.groupby(["herd", "medicine"], as_index=False).agg(
        product=("product", "last"),
        cows=("cow", "nunique"),
        first=("date", "min"),
        last=("date", "max"),
    )
    return holds.drop(asked.index), undated


def _unbroken_from(day: pd.Timestamp, holds: pd.DataFrame) -> pd.DataFrame:
    """The holds that have begun, and later ones that leave no day on which her milk is OK."""
    holds = holds.sort_values(["start", "date"], kind="stable")
    tag = holds.groupby(TAG).ngroup()
    ends = pd.Series(day_numbers(holds["milk_ok_date"]), holds.index).fillna(np.inf)
    out_until = ends.groupby(tag).cummax().groupby(tag).shift()
    gap = (holds["start"] > day) & ~(day_numbers(holds["start"]) <= out_until)
    return holds[~gap.groupby(tag).cummax()]


def _dry_cows(cows: pd.DataFrame, tests: pd.DataFrame, log: pd.DataFrame) -> pd.DataFrame:
    tags = cows["cow"].unique()
    if not len(tags):
        return cows
    animals = Diary(tests[tests["cow"].isin(tags)], log[among(log["cow"], cows["cow"])]).animals
    wearers = animals[animals["presence"] != Presence.GONE].sort_values("last_seen")
    wearers = wearers.drop_duplicates(TAG, keep="last")
    return wearers[wearers["presence"] == Presence.DRY]


def _has_tag_in(listed: pd.DataFrame, cows: pd.DataFrame) -> pd.Series:
    tags = set(zip(listed["herd"].tolist(), listed["cow"].tolist(), strict=True))
    found = [tag in tags for tag in zip(cows["herd"].tolist(), cows["cow"].tolist(), strict=True)]
    return pd.Series(found, cows.index, bool)
