"""The one list of cows whose milk stays out of the tank."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import pandas as pd

from ..records.values.tags import tag_key, tag_order
from .diary import Diary, Presence
from .doses import product_key
from .holds import DAY, Hold, MilkRules, Tag, holds_after, latest_by_tag
from .kinds import EXITS, KINDS, EventKind
from .rows import among

# Old doses without a date are asked about by product, if more cows than this have one.
MOST_OLD_COWS_NAMED = 20
NEEDS_HER_THERE = [kind for kind, about in KINDS.items() if about.days_after_exit is None]
_FIRST_DAY, _LAST_DAY = pd.Timestamp("1900-01-01"), pd.Timestamp("2200-01-01")


class KeptOut(NamedTuple):
    herd: str
    cow: str
    milk_ok_date: pd.Timestamp | None
    """None if it has no end yet."""
    dry: bool
    holds: list[Hold]


class Undated(NamedTuple):
    """A product to ask about, in place of listing every cow that had it long ago."""

    herd: str
    product: str
    cows: int
    first: pd.Timestamp
    last: pd.Timestamp


@dataclass(frozen=True, eq=False)
class KeepOut:
    day: pd.Timestamp
    cows: list[KeptOut]
    """In order of herd and tag."""
    undated: list[Undated]
    files_to_add_again: Sequence[str] = ()
    """Those whose treatments an earlier release may have thrown away."""

    @property
    def herds(self) -> list[str]:
        """Those with a cow on it, or with a product to ask about."""
        return list(dict.fromkeys(row.herd for rows in (self.cows, self.undated) for row in rows))

    @cached_property
    def by_tag(self) -> dict[Tag, KeptOut]:
        return {(cow.herd, cow.cow): cow for cow in self.cows}

    def of_herds(self, herds: Collection[str]) -> Self:
        cows = [cow for cow in self.cows if cow.herd in herds]
        return replace(self, cows=cows, undated=[row for row in self.undated if row.herd in herds])

    def lists(self, cows: pd.DataFrame) -> pd.Series:
        """For each row of a frame of `herd` and `cow`, whether she is on it."""
        tags = zip(cows["herd"].tolist(), cows["cow"].tolist(), strict=True)
        return pd.Series([tag in self.by_tag for tag in tags], cows.index, bool)

    def cleared_since(self, earlier: Self) -> list[str]:
        """The tags of an earlier list that are not on this. Herds may have been renamed."""
        then, now = (Counter(tag_key(row.cow) for row in rows.cows) for rows in (earlier, self))
        gone = (cow for herd, cow in earlier.by_tag if (herd, cow) not in self.by_tag)
        return [cow for cow in gone if then[tag_key(cow)] > now[tag_key(cow)]]


def keep_out(
    diary: Diary,
    rules: Mapping[str, MilkRules],
    today: pd.Timestamp,
    on: pd.Timestamp | None = None,
) -> KeepOut:
    """For today, or `on` another day. `rules` has every herd's.

    A dose with a date to come counts from today: it is part of a course, or its date is a slip.
    """
    day, tests, log = on or today, diary.tests, diary.spelled_log
    holds = holds_after(day, tests, log, rules)
    tags = {hold.tag[1] for hold in holds}
    tests = tests[tests["cow"].isin(tags) & (tests["test_date"] <= day)]
    log = log[among(log["cow"], tags) & (log["date"] <= min(day, today))]
    left = _left_after(tests, log)
    holds, undated = _without_old_doses(
        [h for h in holds if h.date > left.get(h.tag, _FIRST_DAY)], day
    )

    by_tag: dict[Tag, list[Hold]] = {}
    for hold in holds:
        by_tag.setdefault(hold.tag, []).append(hold)
    spells = {tag: spell for tag, own in by_tag.items() if (spell := _unbroken(own, day, today))}
    # The diary knows where each animal is now, which an earlier day's list must not go by.
    is_now = not (diary.herds["as_of"] > day).any()
    dry = _dry_tags(diary if is_now else Diary(tests, log)) if spells else set()
    cows = [KeptOut(*tag, _end_of(spell), tag in dry, spell) for tag, spell in spells.items()]
    return KeepOut(day, sorted(cows, key=lambda c: (tag_order(c.herd), tag_order(c.cow))), undated)


def _left_after(tests: pd.DataFrame, log: pd.DataFrame) -> dict[Tag, pd.Timestamp]:
    """By tag, the last day whose holds are those of an animal that has been sold or has died.

    An exit is not believed if the tag has been seen since, unless a purchase or the tests show
    that another animal has it.
    """
    exits = log[log["event"].isin(EXITS)]
    if exits.empty:
        return {}
    tests = tests[tests["cow"].isin(exits["cow"].unique())]
    log, firsts = log[among(log["cow"], exits["cow"])], tests.drop_duplicates("animal")
    sightings = (
        latest_by_tag(log[log["event"].isin(NEEDS_HER_THERE)], "date"),
        latest_by_tag(tests[~tests["dry"]].drop_duplicates("animal", keep="last"), "test_date"),
    )
    arrivals = (
        latest_by_tag(log[log["event"] == EventKind.BOUGHT], "date"),
        latest_by_tag(firsts[firsts.duplicated(["herd", "cow"])], "test_date"),
    )
    left: dict[Tag, pd.Timestamp] = {}
    for herd, cow, date in exits[["herd", "cow", "date"]].itertuples(index=False):
        seen, arrived = (
            max(found.get((herd, cow), _FIRST_DAY) for found in dates)
            for dates in (sightings, arrivals)
        )
        if arrived >= date:
            left[herd, cow] = min(date, arrived - DAY)
        elif seen <= date:
            left[herd, cow] = _LAST_DAY
    return left


def _without_old_doses(holds: list[Hold], day: pd.Timestamp) -> tuple[list[Hold], list[Undated]]:
    def is_old(hold: Hold) -> bool:
        return hold.milk_ok is None and hold.is_old(day)

    cows = Counter(herd for herd, _ in {hold.tag for hold in holds if is_old(hold)})
    named, asked = [], dict[tuple[str, str], list[Hold]]()
    for hold in holds:
        if is_old(hold) and cows[herd := hold.tag[0]] > MOST_OLD_COWS_NAMED:
            asked.setdefault((herd, product_key(hold.dose.product)), []).append(hold)
        else:
            named.append(hold)
    return named, [
        Undated(herd, old[-1].dose.product, len({h.tag for h in old}), old[0].date, old[-1].date)
        for (herd, _), old in sorted(asked.items())
    ]


def _unbroken(holds: list[Hold], day: pd.Timestamp, today: pd.Timestamp) -> list[Hold]:
    """One tag's holds that have begun, and later ones that leave no day on which her milk is OK."""

    def start(hold: Hold) -> pd.Timestamp:
        return min(hold.date, today) if hold.dose else hold.date

    spell, out_until = [], day
    for hold in sorted(holds, key=start):
        if start(hold) <= out_until:
            spell.append(hold)
            out_until = max(out_until, hold.milk_ok or _LAST_DAY)
    return sorted(spell, key=lambda hold: hold.date)


def _end_of(holds: Iterable[Hold]) -> pd.Timestamp | None:
    end = max(hold.milk_ok or _LAST_DAY for hold in holds)
    return None if end is _LAST_DAY else end


def _dry_tags(diary: Diary) -> set[Tag]:
    """Those whose latest wearer is dry."""
    animals = diary.animals[diary.animals["presence"] != Presence.GONE].sort_values("last_seen")
    tags = zip(animals["herd"].tolist(), animals["cow"].tolist(), strict=True)
    presences = dict(zip(tags, animals["presence"].tolist(), strict=True))
    return {tag for tag, presence in presences.items() if presence == Presence.DRY}
