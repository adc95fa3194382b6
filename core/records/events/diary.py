"""A farm's events beside its tests: whose each one is, and where each animal is now."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...units import Ints
from ..event_fields import EventKind
from ..timeline.placing import on_latest_test
from ..timeline.runs import run_starts
from ..values.tags import tag_key
from .cultures import culture_of
from .holders import Holders, find_holders
from .log import respelled

# A paddle test or a case this long after drying off means that she has calved.
BACK_IN_MILK = pd.Timedelta(days=30)
SAME_CASE = pd.Timedelta(days=7)


class Presence(StrEnum):
    TESTED = auto()
    """She is in today's herd."""
    MISSED = auto()
    """She has tests, but not the latest, and nothing says why."""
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
    def _found(self) -> Holders:
        return find_holders(self.tests, respelled(self.log, self.tests))

    @property
    def holders(self) -> Ints:
        """For each row of the tests."""
        return self._found.of_tests

    @cached_property
    def events(self) -> pd.DataFrame:
        """The log, with `holder`, `lactation`, `dim`, `treats`, and a culture's `growth`."""
        events = self._found.events
        results = events["result"].where(events["event"] == EventKind.CULTURE)
        growths = {text: culture_of(text).growth.value for text in results.dropna().unique()}
        medicine = (events["product"] != "") | events["milk_ok_date"].notna()
        return events.assign(
            growth=results.map(growths), treats=medicine | (events["event"] == EventKind.TREATMENT)
        )

    def of_kind(self, *kinds: EventKind) -> pd.DataFrame:
        return self.events[self.events["event"].isin(kinds)]

    @cached_property
    def happened(self) -> pd.DataFrame:
        return self.events[self.events["event"] != EventKind.DUE]

    @cached_property
    def cases(self) -> pd.DataFrame:
        """The first event of each clinical case. One within 7 days of the last is the same case."""
        clinical = self.of_kind(EventKind.CLINICAL)
        return clinical[~(clinical.groupby("holder")["date"].diff() <= SAME_CASE)]

    @cached_property
    def herds(self) -> pd.DataFrame:
        """By herd: the day that its latest `test_began`, and `as_of`, its latest record."""
        tests = self.tests.iloc[self._last_rows].astype({"test_began": "datetime64[s]"})
        tested = tests.groupby(tests["herd"].astype(str))[["test_date", "test_began"]].max()
        recorded = self.happened.groupby("herd")["date"].max()
        dates = tested.join(recorded, how="outer").reindex(
            tested.index.union(self.events["herd"].unique())
        )
        return dates[["test_began"]].assign(as_of=dates[["test_date", "date"]].max(axis=1))

    @cached_property
    def _last_rows(self) -> Ints:
        return np.flatnonzero(np.roll(run_starts(self.holders), -1))

    @cached_property
    def animals(self) -> pd.DataFrame:
        """By holder: `herd`, `cow`, `presence`, `last_seen`, and her tests' `last_row` or -1."""
        last = self.tests.iloc[self._last_rows]
        tested = pd.DataFrame(
            {
                **{name: last[name].astype(str).array for name in ("herd", "cow")},
                "tag": self._found.tags_of_tests[self._last_rows],
                "last_row": self._last_rows,
                "last_seen": last["test_date"].to_numpy(),
            }
        )
        others = self.events[self.events["holder"] >= len(tested)].groupby("holder")
        untested = others[["herd", "cow", "tag"]].last()
        untested = untested.assign(last_row=-1, last_seen=others["date"].max())
        animals = pd.concat([tested, untested]).rename_axis("holder")
        return animals.assign(presence=self._presence(animals)).drop(columns="tag")

    def _presence(self, animals: pd.DataFrame) -> np.ndarray:
        def latest(*kinds: EventKind) -> pd.Series:
            return self.of_kind(*kinds).groupby("holder")["date"].max().reindex(animals.index)

        has_tests = animals["last_row"] >= 0
        tested_on = animals["last_seen"].where(has_tests)
        replaced = animals["last_seen"] < tested_on.groupby(animals["tag"]).transform("max")
        listed_dry = np.append(self.tests["dry"].to_numpy(bool), False)[animals["last_row"]]
        dried = latest(EventKind.DRY_OFF).mask(lambda day: day < tested_on)
        dried = dried.fillna(tested_on.where(listed_dry))
        milked_since = latest(EventKind.PADDLE, EventKind.CLINICAL) > dried + BACK_IN_MILK
        today = self.today
        if today is None:
            today = np.flatnonzero(on_latest_test(self.tests) if len(self.tests) else [])
        cases = {
            Presence.GONE: replaced
            | animals.index.isin(self.events["holder"][self.events["leaves"]]),
            Presence.DRY: dried.notna() & ~milked_since,
            Presence.TESTED: animals.index.isin(self.holders[today]) & dried.isna(),
            Presence.MISSED: has_tests,
        }
        return np.select(list(cases.values()), [p.value for p in cases], Presence.UNTESTED.value)

    @cached_property
    def here(self) -> pd.DataFrame:
        """The events of the animals that have not gone."""
        gone = self.animals.index[self.animals["presence"] == Presence.GONE]
        return self.events[~self.events["holder"].isin(gone)]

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
