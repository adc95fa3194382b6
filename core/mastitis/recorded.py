"""What a cow's events add to her entry: her signs, her paddle test and her treatment."""

import numpy as np
import pandas as pd

from ..events.cases import CASE_DAYS, SICK, SIGN_OF_GRADE, case_with, signs_of
from ..events.diary import Diary, Presence
from ..events.holds import OLD_DOSE_DAYS
from ..events.keep_out import KeepOut
from ..events.kinds import EventKind, Paddle
from ..events.rows import checked_events
from ..records.values.sign_cells import ABSENT, PRESENT, SUSPECTED
from ..records.values.tags import tag_key
from .findings import UDDER_SIGNS, Finding
from .past_tests import OLD_COUNT_DAYS, RECENT_DAYS

RECORDED = [*SIGN_OF_GRADE.values(), "clinical_case", "vet_treated", "cmt"]
LEVEL_OF_PADDLE: dict[str, float] = {
    Paddle.NEGATIVE: ABSENT,
    Paddle.TRACE: SUSPECTED,
    Paddle.POSITIVE: PRESENT,
}


def recorded_signs(
    diary: Diary, listed: KeepOut, day: pd.Timestamp | None = None, holder: int | None = None
) -> pd.DataFrame:
    """By holder: `RECORDED`, and their latest `date`, on that day or as of her herd's records.

    A case counts for 14 days, a paddle test also until the next herd test, and a treatment of
    her udder for as long as her milk is withheld.
    """
    herds = diary.herds if day is None else diary.herds.assign(as_of=day, test_began=pd.NaT)
    events = diary.here(holder is None or diary.events["holder"] == holder)
    dates = herds.reindex(events["herd"]).set_axis(events.index)
    recent = events["date"] >= dates["as_of"] - pd.Timedelta(days=RECENT_DAYS)
    cases = events[recent & (events["event"] == EventKind.CLINICAL)]
    paddles = events[
        (recent | (events["date"] >= dates["test_began"]))
        & (events["event"] == EventKind.PADDLE)
        & (events["result"] != "")
    ]
    whole = paddles["date"].where(paddles["quarter"] == "").groupby(paddles["holder"])
    paddles = paddles[~(paddles["date"] < whole.transform("max"))]
    paddles = paddles.drop_duplicates(["holder", "quarter"], keep="last")
    running = [hold.dose.Index for cow in listed.cows for hold in cow.holds if hold.dose]
    doses = events[
        events["treats_udder"]
        & (events.index.isin(running) | (events["milk_ok_date"] > dates["as_of"]))
    ]
    signs = pd.concat(
        [
            _signs_of_cases(cases, diary.cases_going_on(day)),
            doses.assign(sign="vet_treated"),
            paddles.assign(sign="cmt"),
        ]
    )
    level = signs["result"].map(LEVEL_OF_PADDLE).where(signs["sign"] == "cmt", PRESENT)
    levels = signs.assign(level=level.astype(float)).groupby(["holder", "sign"])
    found = levels["level"].max().unstack().reindex(columns=RECORDED).rename_axis(columns=None)
    return found.assign(date=signs.groupby("holder")["date"].max())


def _signs_of_cases(cases: pd.DataFrame, going_on: pd.Series) -> pd.DataFrame:
    """She is sick only while that is the last word on a case that is going on.

    A case with no sign of the udder recorded is a case of mastitis all the same.
    """
    sick = set(going_on.index[going_on == SICK])

    def signs(holder: int, grade: float, result: str) -> list[str]:
        seen = signs_of(grade, result)
        udder = [sign for sign in seen if sign != SIGN_OF_GRADE[SICK]] or ["clinical_case"]
        return list({*udder, *(seen if holder in sick else [])})

    facts = cases[["holder", "grade", "result"]].itertuples(index=False)
    return cases.assign(sign=pd.Series([signs(*f) for f in facts], cases.index, object)).explode(
        "sign"
    )


def with_recorded_signs(entries: pd.DataFrame, diary: Diary, listed: KeepOut) -> pd.DataFrame:
    """Each cow's latest entries take her recorded signs, and a cow with no entry gets one.

    The entries of a cow that has gone or is dry become earlier records, unless she has a sign.
    `kept_out` says whether she is on the list. It is blank where her own row has a sign, which
    calls for her milk to be kept out in any case.
    """
    if diary.log.empty:
        return entries
    animals = diary.animals.sort_values("last_seen")
    signs = recorded_signs(diary, listed).join(animals[["herd", "cow"]])
    holder = pd.Series(np.append(animals.index, -1)[_positions(entries, animals)], entries.index)
    presence = animals["presence"].reindex(holder).to_numpy()
    recorded = holder.isin(diary.events["holder"])
    away = np.isin(presence, [Presence.GONE, Presence.DRY]) & recorded & ~holder.isin(signs.index)
    earlier = entries.get("earlier_record", False) | away
    own = signs.reindex(holder.mask(earlier, -1)).set_axis(entries.index)
    stated = entries.reindex(columns=[*RECORDED, "test_date"])
    seen = (stated[RECORDED].drop(columns="cmt") == PRESENT).any(axis=1)
    on_list = listed.lists(animals)
    as_of = diary.herds["as_of"].reindex(animals["herd"].reindex(holder)).set_axis(entries.index)
    entries = entries.assign(
        **np.fmax(stated[RECORDED].astype(float), own[RECORDED]),
        test_date=own["date"].where(own["date"] > stated["test_date"], stated["test_date"]),
        earlier_record=earlier,
        old_count=(as_of - stated["test_date"]).dt.days > OLD_COUNT_DAYS,
        kept_out=on_list.reindex(holder).eq(True).set_axis(entries.index).astype(float).mask(seen),
    )
    others = signs[~signs.index.isin(holder[~earlier])].rename(columns={"date": "test_date"})
    others = others.assign(kept_out=on_list[others.index].astype(float))
    blank = {"problem": "", "unclear_cells": [()] * len(others), "earlier_record": False}
    others = others.assign(**{name: value for name, value in blank.items() if name in entries})
    return pd.concat([entries, others], ignore_index=True)


def signs_as_events(coded: pd.DataFrame, today: pd.Timestamp) -> pd.DataFrame:
    """The cases and treatments of coded cows that would keep their milk out today."""
    cows = coded[~coded["earlier_record"]]
    dates = pd.to_datetime(cows["test_date"]).fillna(today)
    events = cows[["herd", "cow"]].assign(date=dates)

    def has(finding: Finding) -> pd.Series:
        bits = cows["findings"].map(lambda found: found.value).astype(int)
        return (bits & finding.value > 0) & (bits & Finding.MILK_CLEAR.value == 0)

    signs = pd.DataFrame({sign: has(Finding[sign.upper()]) for sign in SIGN_OF_GRADE.values()})
    age = (today - dates).dt.days
    cases = events[has(UDDER_SIGNS | Finding.SICK_COW) & (age < CASE_DAYS)].assign(event="clinical")
    seen = [case_with(signs.columns[row]) for row in signs.loc[cases.index].to_numpy()]
    cases = cases.join(pd.DataFrame(seen, cases.index))
    doses = events[has(Finding.VET_TREATED) & (age < OLD_DOSE_DAYS)].assign(event="treatment")
    return checked_events(pd.concat([cases, doses]))


def _positions(entries: pd.DataFrame, animals: pd.DataFrame) -> np.ndarray:
    """Of the last animal to have each entry's tag, or -1. An entry may leave her herd unnamed."""
    places: dict[tuple[str, str], int] = {}
    tags = list(enumerate(zip(animals["herd"].tolist(), animals["cow"].tolist(), strict=True)))
    only_herd = animals["herd"].nunique() == 1
    for place, (herd, cow) in tags:
        places["" if only_herd else tag_key(herd), tag_key(cow)] = place
    places |= {tag: place for place, tag in tags}
    which = entries.groupby(["herd", "cow"], sort=False)
    found = [
        places.get((herd, cow), places.get(("" if only_herd else tag_key(herd), tag_key(cow)), -1))
        for herd, cow in which.size().index
    ]
    return np.array(found, dtype=int)[which.ngroup().to_numpy()]
