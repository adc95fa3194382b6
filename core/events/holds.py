"""Each thing that keeps a tag's milk out of the tank, and until when.

A hold belongs to the tag, not to the animal that we think wears it: only a recorded sale or death
lifts one early.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

import numpy as np
import pandas as pd

from ..records.timeline.placing import on_latest_test
from ..records.values.sign_cells import PRESENT
from ..units import whole_days_after
from .cases import CASE_DAYS
from .doses import is_dose, product_keys
from .kinds import EXITS, KINDS, EventKind

TAG = ["herd", "cow"]
COLOSTRUM_DAYS = 4
OLD_DOSE_DAYS, OLD_DRY_COW_DOSE_DAYS = 45, 100
UNREAD_CELL = "“"
"""The reader quotes in an event's note whatever it could not read."""
CLINICAL_SIGNS = ["abnormal_milk", "swollen_udder", "sick_cow", "clinical_case"]
NEEDS_HER_THERE = [kind for kind, about in KINDS.items() if about.days_after_exit is None]
DETAILS = ["event", "product", "diagnosis", "grade", "note"]
DAY = pd.Timedelta(days=1)


class Cause(StrEnum):
    DOSE = auto()
    MARKED_TREATED = auto()
    """Her row of the latest test says so, and no dose with a date explains it."""
    CASE = auto()
    COLOSTRUM = auto()
    CHOSEN = auto()
    """The user ticked her, to bring the tank's count down."""


@dataclass(frozen=True)
class MilkRules:
    """What the user has set for one herd. We ship no withdrawal period."""

    colostrum_days: int = COLOSTRUM_DAYS
    withdrawals: Mapping[str, int] = field(default_factory=dict)
    """By `product_key`: its withdrawal in days, for a dose that has no date."""
    chosen: tuple[str, ...] = ()
    chosen_on: pd.Timestamp | None = None


def holds_after(
    day: pd.Timestamp, tests: pd.DataFrame, log: pd.DataFrame, rules: Mapping[str, MilkRules]
) -> pd.DataFrame:
    """Those that last beyond the day: `herd`, `cow`, `cause`, `date`, `milk_ok_date` and `DETAILS`.

    One with no `milk_ok_date` lasts until somebody gives it one. `label` is its event in the log.
    """
    events = log[[*TAG, "date", "milk_ok_date", *DETAILS]].assign(label=log.index)
    doses = _dated_by_rule(events[is_dose(log)], day, rules)
    found = {
        Cause.DOSE: doses[~_covered(doses)],
        Cause.MARKED_TREATED: _marked_treated(tests, doses),
        Cause.CASE: _cases(day, tests, events),
        Cause.COLOSTRUM: _colostrum(day, tests, events, rules),
        Cause.CHOSEN: pd.DataFrame(
            [(herd, cow, own.chosen_on) for herd, own in rules.items() for cow in own.chosen],
            columns=[*TAG, "date"],
        ),
    }
    parts = [rows.assign(cause=cause.value) for cause, rows in found.items() if len(rows)]
    holds = pd.concat([events.iloc[:0].assign(cause=""), *parts], ignore_index=True)
    holds = holds.astype(dict.fromkeys(["date", "milk_ok_date"], "datetime64[s]"))
    return holds[~(holds["milk_ok_date"] <= day)].fillna({"product": "", "diagnosis": ""})


def _dated_by_rule(
    doses: pd.DataFrame, day: pd.Timestamp, rules: Mapping[str, MilkRules]
) -> pd.DataFrame:
    """A dose that names no product, or has a cell that was not read, could be longer than the rule.

    So it takes the rule's date only once it is old.
    """
    doses = doses.assign(medicine=product_keys(doses))
    periods = pd.DataFrame(
        [(h, name, days) for h, own in rules.items() for name, days in own.withdrawals.items()],
        columns=["herd", "medicine", "days"],
    )
    if periods.empty:
        return doses
    days = doses[["herd", "medicine"]].merge(periods, how="left")["days"].set_axis(doses.index)
    in_doubt = (doses["medicine"] == "") | doses["note"].str.contains(UNREAD_CELL, regex=False)
    by_rule = (doses["date"] + whole_days_after(days) * DAY).where(is_old(doses, day) | ~in_doubt)
    return doses.assign(milk_ok_date=doses["milk_ok_date"].fillna(by_rule))


def is_old(doses: pd.DataFrame, day: pd.Timestamp) -> pd.Series:
    """Longer ago than nearly any withdrawal lasts."""
    oldest = np.where(doses["event"] == EventKind.DRY_OFF, OLD_DRY_COW_DOSE_DAYS, OLD_DOSE_DAYS)
    return (day - doses["date"]) / DAY > oldest


def _covered(doses: pd.DataFrame) -> pd.Series:
    """Doses without a date, where a later one of the same product has one."""
    dated = doses["date"].where(doses["milk_ok_date"].notna() & (doses["medicine"] != ""))
    latest = dated.groupby([doses[name] for name in (*TAG, "medicine")]).transform("max")
    return doses["milk_ok_date"].isna() & (latest >= doses["date"])


def _marked_treated(tests: pd.DataFrame, doses: pd.DataFrame) -> pd.DataFrame:
    if "vet_treated" not in tests or tests.empty:
        return pd.DataFrame()
    marked = _dated_by(
        tests, "test_date", on_latest_test(tests) & (tests["vet_treated"] == PRESENT)
    )
    return marked[~(_latest(doses, "milk_ok_date", marked) >= marked["date"])]


def _cases(day: pd.Timestamp, tests: pd.DataFrame, events: pd.DataFrame) -> pd.DataFrame:
    signs = (tests[tests.columns.intersection(CLINICAL_SIGNS)] == PRESENT).any(axis=1)
    recorded = events[events["event"] == EventKind.CLINICAL]
    cases = pd.concat([recorded, _dated_by(tests, "test_date", signs)], ignore_index=True)
    cases = cases.assign(milk_ok_date=cases["date"] + CASE_DAYS * DAY)
    cases = cases[cases["milk_ok_date"] > day]
    normal = events[(events["event"] == EventKind.MILK_NORMAL) & (events["date"] <= day)]
    # On the day of a sign, nothing says which of the two came first.
    return cases[~(_latest(normal, "date", cases) > cases["date"])]


def _colostrum(
    day: pd.Timestamp, tests: pd.DataFrame, events: pd.DataFrame, rules: Mapping[str, MilkRules]
) -> pd.DataFrame:
    days = {herd: own.colostrum_days for herd, own in rules.items()}
    since = day - max([COLOSTRUM_DAYS, *days.values()]) * DAY
    recorded = events[(events["event"] == EventKind.CALVED) & (events["date"] > since)]
    tested = _dated_by(tests, "calving_date", tests["calving_date"] > since)
    calvings = pd.concat([recorded, tested], ignore_index=True).drop_duplicates([*TAG, "date"])
    lasts = calvings["herd"].map(days).astype(float).fillna(COLOSTRUM_DAYS)
    return calvings.assign(milk_ok_date=calvings["date"] + lasts * DAY)


def lifted(holds: pd.DataFrame, tests: pd.DataFrame, happened: pd.DataFrame) -> pd.Series:
    """The holds of animals that have been sold or have died.

    An exit is not believed if the tag has been seen since, unless a purchase or the tests show
    that another animal has it.
    """
    kind, exits = happened["event"], happened[happened["event"].isin(EXITS)]
    sightings = [happened[kind.isin(NEEDS_HER_THERE)], _dated_by(tests, "test_date", ~tests["dry"])]
    firsts = tests.drop_duplicates("animal")
    arrivals = [
        happened[kind == EventKind.BOUGHT],
        _dated_by(firsts, "test_date", firsts.duplicated(TAG)),
    ]
    seen, arrived = (_latest(pd.concat(rows), "date", exits) for rows in (sightings, arrivals))
    until = np.minimum(exits["date"], arrived - DAY).where(arrived >= exits["date"])
    until = until.fillna(pd.Series(_END_OF_TIME, exits.index).mask(seen > exits["date"]))
    return holds["date"] <= _latest(exits.assign(until=until), "until", holds)


_END_OF_TIME = pd.Timestamp("9999-01-01").as_unit("s")


def _dated_by(tests: pd.DataFrame, column: str, wanted: pd.Series) -> pd.DataFrame:
    rows = tests.loc[wanted, [*TAG, column]].rename(columns={column: "date"})
    return rows.astype(dict.fromkeys(TAG, str))


def _latest(rows: pd.DataFrame, column: str, for_tags_of: pd.DataFrame) -> pd.Series:
    latest = rows.groupby(TAG, as_index=False)[column].max()
    return for_tags_of[TAG].merge(latest, how="left")[column].set_axis(for_tags_of.index)
