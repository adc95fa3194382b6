"""Which sampling days make up one test of the whole herd.

A test stays open until the herd has been gone through again. Whatever is counted meanwhile, a
re-test, a straggler or the next group, updates it. Days are taken in order, and each is judged by
what was known on it.
"""

from dataclasses import dataclass, field
from itertools import accumulate

# Sampling one herd can take this long, so a cow counted twice within it was not tested twice.
HERD_TEST_SPAN_DAYS = 3
# From here on a day can be the next monthly test even if it holds other cows.
ABOUT_A_MONTH_DAYS = 21
SHORTEST_DRY_PERIOD_DAYS = 45
# Cows dry off and leave, so the share of the herd that makes a full test halves every month.
MOST_NEEDED_SHARE, HALVING_DAYS = 0.75, 30
# A group of this share of the herd is waited for, if fewer than a quarter of it have come back.
GROUP_SHARE, UNTOUCHED_SHARE = 0.2, 0.75


@dataclass
class SamplingDay:
    """One herd's counts on one day."""

    date: int
    counts: int
    calved: int
    """How many are of cows that may have calved since the herd's last sampling day."""
    whole_herd: bool
    came_from: list[tuple[int, int]] = field(default_factory=list)
    """(earlier day's position, cows whose last count was on it)."""


def openings(days: list[SamplingDay]) -> list[int]:
    """For each of one herd's days, the position of the day that opened its latest full test."""
    herd, found = _Herd(days), []
    for now in range(len(days)):
        herd.take_in(now)
        found.append(herd.opened)
    return found


class _Herd:
    def __init__(self, days: list[SamplingDay]) -> None:
        self.days = days
        self.opened = 0
        self.standing = [day.counts for day in days]
        """Each day's counts that no later one has replaced."""
        self.newcomers: list[int] = []
        """For each day of the open test, the cows that it counted for the first time."""

    def take_in(self, now: int) -> None:
        for earlier, cows in self.days[now].came_from:
            self.standing[earlier] -= cows
        self.newcomers.append(self._newcomers(now))
        if self.days[now].counts and (start := self._start_of_next_test(now)):
            self.opened = self._with_earlier_groups(start)
            self.newcomers = [self._newcomers(day) for day in range(self.opened, now + 1)]

    def _newcomers(self, position: int) -> int:
        day = self.days[position]
        return day.counts - sum(cows for last, cows in day.came_from if last >= self.opened)

    def _age(self, position: int) -> int:
        return self.days[position].date - self.days[self.opened].date

    def _start_of_next_test(self, now: int) -> int | None:
        """The latest day since which enough of the herd has been counted again."""
        today = self.days[now]
        new_season = self._age(now) > SHORTEST_DRY_PERIOD_DAYS and 2 * today.calved > today.counts
        if today.whole_herd or new_season:
            return now
        test = range(self.opened, now + 1)
        sizes = list(accumulate(self.newcomers))
        left = list(accumulate(self.standing[self.opened : now + 1]))
        awaited = list(accumulate(self._awaited(day, today) for day in test))
        for start in reversed(test):
            age, before = self._age(start), start - self.opened - 1
            if age <= HERD_TEST_SPAN_DAYS:
                break
            size = sizes[before]
            if age >= ABOUT_A_MONTH_DAYS:
                counted = left[-1] - left[before]
            elif 2 * self.newcomers[before + 1] <= self.days[start].counts:
                counted = size - left[before]
            else:
                continue
            needed = size * min(MOST_NEEDED_SHARE, 0.5 ** (age / HALVING_DAYS))
            if counted >= needed and not GROUP_SHARE * size <= awaited[before] < size:
                return start
        return None

    def _awaited(self, position: int, today: SamplingDay) -> int:
        day = self.days[position]
        untouched = self.standing[position] > UNTOUCHED_SHARE * day.counts
        recent = today.date - day.date <= SHORTEST_DRY_PERIOD_DAYS
        return self.newcomers[position - self.opened] if untouched and recent else 0

    def _with_earlier_groups(self, start: int) -> int:
        """Cows counted shortly before a test, and not again in it, were its first group."""
        halfway = max(self._age(start) / 2, HERD_TEST_SPAN_DAYS)
        for earlier in reversed(range(self.opened, start)):
            if (
                self._age(earlier) <= halfway
                or 2 * self.standing[earlier] < self.days[earlier].counts
            ):
                break
            if self.days[earlier].counts:
                start = earlier
        return start
