"""Who had a tag on a day. A tag passes on after a sale, at a purchase, or when the tests say so."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ..records.timeline.herd_tests import SHORTEST_DRY_PERIOD_DAYS
from ..records.timeline.placing import NEW_ANIMAL_GAP_DAYS
from ..records.timeline.runs import day_numbers, run_starts, values_at
from ..units import Bools, Floats, Ints
from .kinds import EXITS, KINDS, EventKind

# More days than any two dates are apart, so that tag x DAYS + day sorts by tag and then by day.
DAYS = 2**20
DAYS_AFTER_EXIT = {kind: about.days_after_exit for kind, about in KINDS.items()}
# Without a calving date, her first test is taken to be this far into the lactation.
FIRST_TEST_DAYS = 30
LONGEST_LACTATION_DAYS = 550
# On the day that a tag passes on, the bought cow comes after the sold one.
HALF_A_DAY = 0.5


class Holders(NamedTuple):
    """A holder is one animal's time with a tag. Holders without a test have the highest numbers."""

    of_tests: Ints
    events: pd.DataFrame
    """With `holder`, `tag` (a number), `leaves`, and her `lactation` and `dim`, or -1 and NaN."""
    tags_of_tests: Ints


class _Column:
    """One of the tests'. It is only ever read at a few rows, and row -1 is blank."""

    def __init__(self, values: np.ndarray) -> None:
        self._values = values if len(values) else np.full(1, np.nan)

    def __getitem__(self, rows: Ints) -> Floats:
        return values_at(self._values, rows)


class _Tests:
    def __init__(self, tests: pd.DataFrame, tags: Ints) -> None:
        day = day_numbers(tests["test_date"])
        self.moment = tags * DAYS + day
        self._tag, self.day = _Column(tags), _Column(day)
        self.calved = _Column(day - tests["dim"].to_numpy(float))
        self.animal, self.lactation, self.parity = (
            _Column(tests[name].to_numpy()) for name in ("animal", "lactation", "parity")
        )

    def around(self, tag: Ints, day: Floats) -> tuple[Ints, Ints]:
        """The tag's last row up to that day, and its next one; -1 for none."""
        place = np.searchsorted(self.moment, tag * DAYS + day, "right")
        rows = place - 1, np.where(place < len(self.moment), place, -1)
        before, after = (np.where(self._tag[row] == tag, row, -1) for row in rows)
        return before, after


def find_holders(table: pd.DataFrame, events: pd.DataFrame) -> Holders:
    """For a checked table, and a log that spells its tags in the same way."""
    test_tags, tag = _tag_numbers(table, events)
    tests, day = _Tests(table, test_tags), day_numbers(events["date"])
    before, after = tests.around(tag, day)
    # A later test in a lactation that began before her sale shows that she never left.
    stayed = (tests.calved[after] < day) & ~(tests.animal[before] < tests.animal[after])
    leaves = events["event"].isin(EXITS).to_numpy() & ~stayed
    calved_since = np.where(tests.calved[after] <= day, tests.calved[after], np.nan)
    moment = _moments(events, tag, leaves, np.fmax(tests.day[before], calved_since))
    bought = (events["event"] == EventKind.BOUGHT).to_numpy()
    # A purchase that is recorded late is of the cow who has just been tested.
    takes_over = bought & ~stayed & (day - tests.day[before] > SHORTEST_DRY_PERIOD_DAYS)
    exits = np.unique(np.append(moment[leaves], moment[takes_over] - HALF_A_DAY))
    moment = moment + HALF_A_DAY * bought
    # An era is the number of exits before a moment. Within one, a tag has not passed on.
    era = np.searchsorted(exits, moment)
    next_tests = np.searchsorted(tests.moment, exits, "right")
    test_era = np.bincount(next_tests, minlength=len(table) + 1).cumsum()[:-1]
    before, after = (np.where(_Column(test_era)[row] == era, row, -1) for row in (before, after))

    herd_tested = table["test_date"].groupby(table["herd"], observed=True).max().rename(index=str)
    herd, names = pd.factorize(events["herd"])
    tested_until = day_numbers(herd_tested.reindex(names))[herd]
    away = np.minimum(day, tested_until) - tests.day[before]
    row = _nearest(tests, day, before, after, away)
    of_tests = run_starts(table["animal"].to_numpy(), test_era).cumsum() - 1
    untested = len(table) + pd.factorize(tag * (len(exits) + 1) + era)[0]
    # She may have calved since her last test, or the event may be from before her records begin.
    unplaced = ((after < 0) & (away > SHORTEST_DRY_PERIOD_DAYS)) | (day < tests.calved[row])
    holder = np.where(row >= 0, _Column(of_tests)[row], untested).astype(int)
    calvings = pd.Series(np.where(events["event"] == EventKind.CALVED, day, np.nan))
    calved = calvings.groupby([holder, day]).transform("max").groupby(holder).ffill().to_numpy()
    # A calving after her nearest test starts a lactation that no test has shown.
    fresh = ~np.isnan(calved) & ~(calved <= tests.day[row])
    placed = events.assign(
        holder=holder,
        tag=tag,
        leaves=leaves,
        lactation=np.where(unplaced | fresh | (row < 0), -1, tests.lactation[row]).astype(int),
        dim=np.select([fresh, unplaced], [day - calved, np.nan], day - tests.calved[row]),
    )
    return Holders(of_tests, placed, test_tags)


def _tag_numbers(tests: pd.DataFrame, events: pd.DataFrame) -> tuple[Ints, Ints]:
    """A number for each herd's tag, which rises down the tests."""
    numbers = []
    for name in ("herd", "cow"):
        known = tests[name].cat.categories
        codes, written = pd.factorize(events[name])
        every = known.append(written.difference(known))
        numbers.append(
            (tests[name].cat.codes.to_numpy(np.int64), every.get_indexer(written)[codes])
        )
    (test_herd, herd), (test_cow, cow) = numbers
    return test_herd * len(every) + test_cow, herd * len(every) + cow


def _moments(events: pd.DataFrame, tag: Ints, leaves: Bools, seen: Floats) -> Floats:
    """Each event's place among the exits. `seen` is when its tag was last tested or calved."""
    day = day_numbers(events["date"])
    moment = tag * DAYS + day
    grace = events["event"].map(DAYS_AFTER_EXIT).astype(float).to_numpy()
    # Any other event since the exit is the next holder's, and so is whatever follows it.
    others = np.append(-np.inf, np.unique(moment[np.isnan(grace)]))
    passed_on = np.fmax(tag * DAYS + seen, others[np.searchsorted(others, moment, "right") - 1])

    def drawn_back_to(exit_rows: Bools) -> Floats:
        exits = np.append(-np.inf, np.unique(moment[exit_rows]))
        last = exits[np.searchsorted(exits, moment) - 1]
        return np.where((moment - last <= grace) & (passed_on <= last), last, moment)

    # One sale can be recorded twice, on two dates. The first stands.
    return drawn_back_to(leaves & (drawn_back_to(leaves) == moment))


def _nearest(tests: _Tests, day: Floats, before: Ints, after: Ints, away: Floats) -> Ints:
    """The row of the animal and lactation that each event is in, or -1."""
    calved = tests.calved[after]
    starts = np.where(np.isnan(calved), tests.day[after] - FIRST_TEST_DAYS, calved)
    same_animal = tests.animal[before] == tests.animal[after]
    earlier_fits = (before >= 0) & (same_animal | ~(away > NEW_ANIMAL_GAP_DAYS))
    later_fits = (after >= 0) & ~(starts - day > LONGEST_LACTATION_DAYS * tests.parity[after])
    later_is_nearer = np.where(same_animal, day >= starts, starts - day < day - tests.day[before])
    takes_later = later_fits & (later_is_nearer | ~earlier_fits)
    return np.select([takes_later, earlier_fits], [after, before], -1)
