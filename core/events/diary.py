"""A farm's events beside its tests: whose each one is, and where each animal is now."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..records.timeline.placing import on_latest_test
from ..records.timeline.runs import day_numbers, run_starts
from ..records.values.tags import tag_key
from ..units import Floats, Ints
from .cases import going_on
from .cultures import culture_of, uncleared
from .doses import treats_udder
from .holders import Holders, find_holders
from .kinds import EventKind, is_to_come
from .rows import respelled

# A paddle test or a case this long after drying off means that she has calved.
BACK_IN_MILK_DAYS = 30
SAME_CASE = pd.Timedelta(days=7)


class Presence(StrEnum):
    TESTED = auto()
    """She is in today's herd."""
    MISSED = auto()
    """She has tests, but not the latest, and nothing says why."""
    FRESH = auto()
    """She has calved, and has had no test since."""
    UNTESTED = auto()
    DRY = auto()
    GONE = auto()


class Cow(NamedTuple):
    """An animal by name. Unlike her holder number, this outlasts a change to the records."""

    herd: str
    tag: str
    seen: pd.Timestamp | None = None
    """Her `last_seen`, which tells her from others that have had the tag. None for the latest."""


@dataclass(frozen=True, eq=False)
class Diary:
    """For any number of herds. A `holder` is one animal's time with a tag."""

    tests: pd.DataFrame
    """A checked table, which may be empty."""
    log: pd.DataFrame
    today: Ints | None = None
    """The positions of the rows that are `on_latest_test`, if they are known already."""

    @cached_property
    def spelled_log(self) -> pd.DataFrame:
        return respelled(self.log, self.tests)

    @cached_property
    def _found(self) -> Holders:
        return find_holders(self.tests, self.spelled_log)

    @property
    def holders(self) -> Ints:
        """For each row of the tests."""
        return self._found.of_tests

    @cached_property
    def events(self) -> pd.DataFrame:
        """The log, with `holder`, `lactation`, `dim`, `treats_udder` and a culture's `growth`."""
        events = self._found.events
        results = events["result"].where(events["event"] == EventKind.CULTURE)
        growths = {text: culture_of(text).growth.value for text in results.dropna().unique()}
        return events.assign(growth=results.map(growths), treats_udder=treats_udder(events))

    def of_kind(self, *kinds: EventKind) -> pd.DataFrame:
        return self.events[self.events["event"].isin(kinds)]

    @cached_property
    def happened(self) -> pd.DataFrame:
        return self.events[self._has_happened]

    @cached_property
    def _has_happened(self) -> pd.Series:
        """As opposed to a calving that is due, or a dose that is planned."""
        return (self.events["event"] != EventKind.DUE) & ~is_to_come(self.events["date"])

    @cached_property
    def cases(self) -> pd.DataFrame:
        """The first event of each clinical case. One within 7 days of the last is the same case."""
        clinical = self.of_kind(EventKind.CLINICAL)
        return clinical[~(clinical.groupby("holder")["date"].diff() <= SAME_CASE)]

    def cases_going_on(self, day: pd.Timestamp | None = None) -> pd.Series:
        """By holder, the grade of each: see `going_on`. By default as of her herd's records."""
        told = self.events[self.events["event"].isin([EventKind.CLINICAL, EventKind.MILK_NORMAL])]
        as_of = self.herds["as_of"].reindex(told["herd"]).set_axis(told.index)
        return going_on(told, day or as_of)

    @cached_property
    def carriers(self) -> pd.DataFrame:
        """The contagious cultures that have not been cleared."""
        return uncleared(self.events)

    @cached_property
    def herds(self) -> pd.DataFrame:
        """By herd: the day that its latest `test_began`, and `as_of`, its latest record."""
        last = self.tests[["herd", "test_date", "test_began"]].iloc[self._last_rows]
        tested = last.astype({"test_began": "datetime64[s]"}).groupby("herd", observed=True).max()
        dates = self.events["date"].where(self._has_happened)
        herds = pd.concat(
            [tested.rename(index=str), dates.groupby(self.events["herd"]).max()], axis=1
        )
        return herds[["test_began"]].assign(as_of=np.fmax(herds["test_date"], herds["date"]))

    @cached_property
    def _last_rows(self) -> Ints:
        return np.flatnonzero(np.roll(run_starts(self.holders), -1))

    @cached_property
    def animals(self) -> pd.DataFrame:
        """By holder: `herd`, `cow`, `presence`, `last_seen`, and her tests' `last_row` or -1."""
        rows, events = self._last_rows, self.events
        last = self.tests[["herd", "cow", "test_date"]].iloc[rows].reset_index(drop=True)
        animals = last.astype({"herd": str, "cow": str}).rename(columns={"test_date": "last_seen"})
        animals = animals.assign(last_row=rows, tag=self._found.tags_of_tests[rows])
        if (untested := events["holder"] >= len(rows)).any():
            latest = events[untested].drop_duplicates("holder", keep="last").set_index("holder")
            others = latest[["herd", "cow", "tag"]].assign(last_row=-1, last_seen=latest["date"])
            animals = pd.concat([animals, others.sort_index()])
        return (
            animals.assign(presence=self._presence(animals))
            .rename_axis("holder")
            .drop(columns="tag")
        )

    def _presence(self, animals: pd.DataFrame) -> np.ndarray:
        events, rows = self.events, animals["last_row"].to_numpy()
        hers, day = animals.index.get_indexer(events["holder"]), day_numbers(events["date"])

        def latest(wanted: pd.Series) -> Floats:
            days, wanted = np.full(len(animals), np.nan), wanted & self._has_happened
            np.fmax.at(days, hers[wanted], day[wanted])
            return days

        seen = day_numbers(animals["last_seen"])
        tested_on = pd.Series(np.where(rows >= 0, seen, np.nan))
        arrived = np.fmax(tested_on, latest(events["event"] == EventKind.BOUGHT))
        last_arrival = arrived.groupby(animals["tag"].to_numpy()).transform("max")
        replaced = np.fmax(seen, arrived) < last_arrival
        listed_dry = np.append(self.tests["dry"].to_numpy(), False)[rows]
        dried = latest(events["event"] == EventKind.DRY_OFF)
        dried = np.fmax(np.where(dried < tested_on, np.nan, dried), tested_on.where(listed_dry))
        milked = latest(events["event"].isin([EventKind.PADDLE, EventKind.CLINICAL]))
        calved = latest(events["event"] == EventKind.CALVED)
        back_in_milk = (calved >= dried) | (milked > dried + BACK_IN_MILK_DAYS)
        today = self.today
        if today is None:
            today = np.flatnonzero(on_latest_test(self.tests) if len(self.tests) else [])
        cases = {
            Presence.GONE: replaced | ~np.isnan(latest(events["leaves"])),
            Presence.DRY: ~np.isnan(dried) & ~back_in_milk,
            Presence.FRESH: (calved > tested_on.fillna(-np.inf)) | (calved >= dried),
            Presence.TESTED: animals.index.isin(self.holders[today]) & np.isnan(dried),
            Presence.MISSED: rows >= 0,
        }
        return np.select(list(cases.values()), [p.value for p in cases], Presence.UNTESTED.value)

    def here(self, wanted: pd.Series | bool = True) -> pd.DataFrame:
        """The wanted events, less those of animals that have gone."""
        gone = self.animals.index[self.animals["presence"] == Presence.GONE]
        return self.events[wanted & ~self.events["holder"].isin(gone)]

    def find(self, sought: str) -> pd.Index:
        """The holders whose tag has this in it: an exact tag first, and the latest to have it."""
        tags, wanted = self._tag_keys, tag_key(sought)
        typed = self.animals["cow"].str.contains(sought.strip(), case=False, regex=False)
        found = self.animals.assign(
            exact=self.animals["cow"] == sought.strip(),
            same=tags == wanted,
            begins=tags.str.startswith(wanted),
        )[typed | (tags == wanted)]
        return found.sort_values(["exact", "same", "begins", "last_seen"], ascending=False).index

    @cached_property
    def _tag_keys(self) -> pd.Series:
        return self.animals["cow"].map(tag_key).astype(str)

    def holder_of(self, herd: str, tag: str, seen: pd.Timestamp | None = None) -> int | None:
        """For a `Cow`."""
        animals = self.animals
        dates = animals["last_seen"][(animals["herd"] == herd) & (animals["cow"] == tag)]
        if dates.empty:
            return None
        return int(dates.idxmax() if seen is None else (dates - seen).abs().idxmin())

    def presence_at(self, rows: Ints) -> np.ndarray:
        """Where the animals of these rows of the tests are now."""
        presence: np.ndarray = self.animals["presence"].to_numpy()[self.holders[rows]]
        return presence
