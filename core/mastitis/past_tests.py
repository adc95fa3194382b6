"""What a cow's other records say about each of hers.

A file that is being coded and the loaded herd both come through here, so that their codes agree.
"""

import numpy as np
import pandas as pd

from ..records.fields import OBSERVED
from ..records.merging.earlier_counts import ASSUMED_INTERVAL_DAYS
from ..records.merging.identity import identify
from ..records.merging.merge import Authority
from ..records.merging.rows import with_source
from ..records.merging.slips import mistyped_dates
from ..records.timeline.placing import add_timeline, on_latest_test, previous_sampled
from ..records.timeline.runs import day_numbers, run_starts, values_at
from ..units import Bools

# A cow seen this shortly before the herd's latest test, and not since, still needs her steps.
RECENT_DAYS = 14
# A count from longer ago than this, beside her herd's latest record, says nothing about today.
OLD_COUNT_DAYS = 60
# Only what places a record and gives her usual values, so that a large file is not copied whole.
PLACED_BY = ["test_date", "parity", "dim", "milk", "scc", "previous_scc", "usual_milk"]


def with_last_test(table: pd.DataFrame) -> pd.DataFrame:
    """A checked table as entries. Her last test this lactation gives her usual values."""
    starts = run_starts(table["animal"].to_numpy(), day_numbers(table["test_date"]))
    cow_day = starts.cumsum() - 1
    # Rows of one day are her milkings or quarters, and none is the last test of another.
    last = previous_sampled(table)[starts][cow_day]
    milk = table["milk"].where(table["milk"] > 0)
    days = pd.DataFrame({"scc": table["scc"], "milk": milk}).groupby(cow_day).transform("mean")
    usual = values_at(days["milk"].to_numpy(), last) * (milk / days["milk"]).fillna(1)
    stated = table.reindex(columns=["previous_scc", "usual_milk"])
    # A "previous SCC" from before she calved says little about this lactation.
    previous = stated["previous_scc"].mask(table["dim"] < ASSUMED_INTERVAL_DAYS)
    return table.assign(
        previous_scc=np.where(last >= 0, days["scc"].to_numpy()[last], previous),
        usual_milk=stated["usual_milk"].fillna(usual),
    )


def is_current(table: pd.DataFrame, today: Bools) -> Bools:
    """The rows of the days that are in `today`'s herd, and any cow's last day if it is recent."""
    day, animal = pd.Series(day_numbers(table["test_date"])), table["animal"].to_numpy()
    began = day.where(today).groupby(table["herd"].cat.codes.to_numpy()).transform("min")
    since = day.where(today).groupby(animal).transform("min")
    last_day = day == day.groupby(animal).transform("max")
    current: Bools = ((day >= since) | (last_day & ~(day < began - RECENT_DAYS))).to_numpy()
    return current


def with_past_tests(entries: pd.DataFrame, sources: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """Adds her last count, her usual milk and `earlier_record` to the entries that have a date.

    A sign on one of her rows for a day holds for them all. `sources` has each entry's `file`, an
    index into `names`, and its `herd` and `cow` as categories.
    """
    if entries["test_date"].isna().all():
        return entries
    signs = list(entries.columns.intersection(OBSERVED))
    records = entries.reindex(columns=[*PLACED_BY, *signs]).assign(**sources[["herd", "cow"]])
    rows = with_source(records, 0, Authority.LAB).assign(file=sources["file"], date_estimated=False)
    rows, _ = identify(rows[rows["test_date"].notna()], names)
    slips = mistyped_dates(rows)
    table = with_last_test(add_timeline(rows.loc[~rows.index.isin(slips.index), list(records)]))
    table["earlier_record"] = ~is_current(table, on_latest_test(table))
    if signs:
        table[signs] = table.groupby(["animal", "test_date"])[signs].transform("max")

    found = table[["previous_scc", "usual_milk", *signs, "earlier_record"]].reindex(entries.index)
    earlier = found.pop("earlier_record")
    placed = earlier.notna()
    problems = entries["problem"].copy()
    problems[slips.index] = (problems[slips.index] + "; " + slips).str.removeprefix("; ")
    return entries.assign(
        **{name: found[name].where(placed, records[name]) for name in found},
        earlier_record=earlier.eq(True),
        problem=problems,
    )
