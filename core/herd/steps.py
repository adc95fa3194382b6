"""The work list: what each cow's count asks for, and where her events have taken it."""

from enum import StrEnum, auto

import numpy as np
import pandas as pd

from ..records.event_fields import EventKind, Paddle
from ..records.events.cultures import Growth
from ..records.events.diary import SAME_CASE, Diary, Presence
from .status import Status

# A finding from before the latest test stays open this long, unless her count has come down.
STAYS_OPEN = pd.Timedelta(days=45)
# Staph. aureus is shed on and off, so one clean culture does not clear her.
CLEAN_CULTURES = 2


class Step(StrEnum):
    PADDLE_TEST = auto()
    CULTURE = auto()
    MILK_LAST = auto()
    VET = auto()
    WATCH = auto()
    RESAMPLE = auto()


STEP_FOR = {
    Status.NEW: Step.PADDLE_TEST,
    Status.FRESH_HIGH: Step.PADDLE_TEST,
    Status.HIGH: Step.PADDLE_TEST,
    Status.CHRONIC: Step.VET,
    Status.UNSAMPLED: Step.RESAMPLE,
}
# Look at her, culture, decide. An event of one stage answers those of the stages before it.
STAGES = np.array([Step.PADDLE_TEST, Step.CULTURE, Step.VET])


def work_list(diary: Diary, counted: pd.DataFrame | None = None) -> pd.DataFrame:
    """By holder, for each cow in milk with something to do or done since the latest test.

    It has her open `step`, the step that is `done`, and the event behind each, as a label of
    `diary.events`: `step_event` and `done_event`. `counted` is today's herd by holder, with the
    step that her count `asks` and whether she `is_high`.
    """
    if counted is None:
        counted = pd.DataFrame({"asks": pd.array([], str), "is_high": []})
    events = _in_view(diary)
    acts = _acts(events[events["date"] >= events["since"] - STAYS_OPEN])
    fresh = acts[acts["date"] >= acts["since"]]
    came_down = acts["holder"].isin(counted.index[counted["is_high"] == 0])
    found = acts[
        (acts["leads_to"] != "") & ~_answered(acts) & ~(came_down & (acts["date"] < acts["since"]))
    ]
    carriers = contagious(diary.here).assign(leads_to=Step.MILK_LAST.value)
    carriers = carriers[
        carriers["holder"].isin([*counted.index, *events["holder"][events["recent"]]])
    ]
    # The last row of each cow counts: milk her last, else a culture, else the vet.
    opened = _last(
        pd.concat([found.sort_values("leads_to", ascending=False, kind="stable"), carriers])
    )
    done = _last(fresh.sort_values(["date", "stage"], kind="stable"))

    work = pd.DataFrame(index=counted.index.union(opened.index).union(done.index))
    asks, reached = counted["asks"].reindex(work.index), fresh.groupby("holder")["stage"].max()
    reached = reached.reindex(work.index)
    met = ((asks == Step.PADDLE_TEST) & (reached >= 0)) | ((asks == Step.VET) & (reached >= 1))
    work = work.assign(
        step=opened["leads_to"].reindex(work.index).astype(str).fillna(asks.mask(met)),
        done=pd.Series(STAGES[done["stage"]], done.index, str).where(
            done["event"] != EventKind.CLINICAL
        ),
        step_event=opened["label"],
        done_event=done["label"],
    )
    work = work.rename_axis("holder").dropna(subset=["step", "done"], how="all")
    return work.join(diary.animals[["herd", "cow"]])


def _in_view(diary: Diary) -> pd.DataFrame:
    """The events of cows in milk, with `since`, the day on which their herd's month began."""
    presence = diary.animals["presence"].reindex(diary.here["holder"]).to_numpy()
    events = diary.here[presence != Presence.DRY]
    herds = diary.herds.reindex(events["herd"]).set_axis(events.index)
    # A herd without tests has no months, so its round is the last few weeks.
    since = herds["test_began"].fillna(herds["as_of"] - STAYS_OPEN)
    recent = herds["test_began"].isna() | (events["date"] >= since - STAYS_OPEN)
    return events.assign(since=since, recent=recent)


def _acts(events: pd.DataFrame) -> pd.DataFrame:
    """The events that are part of a follow-up, with their `stage` and the step they `lead_to`."""
    kind, growth = events["event"], events["growth"]
    paddled = (kind == EventKind.PADDLE) & (events["result"] != "")
    clinical = kind == EventKind.CLINICAL
    treated = events["treats"] & (kind != EventKind.DRY_OFF)
    stage = np.select([treated, kind == EventKind.CULTURE, paddled | clinical], [2, 1, 0], -1)
    to_culture = clinical | (paddled & (events["result"] != Paddle.NEGATIVE))
    leads_to = np.select(
        [treated, to_culture | (growth == Growth.UNUSABLE), growth == Growth.OTHER],
        ["", Step.CULTURE.value, Step.VET.value],
        "",
    )
    return events.assign(stage=stage, leads_to=leads_to)[stage >= 0]


def _answered(acts: pd.DataFrame) -> np.ndarray:
    """Those with a later event on the same quarter, or with one of a further stage in that case."""
    facts = acts[["holder", "quarter", "stage", "date"]]
    pairs = facts.reset_index(names="label").merge(facts, on="holder", suffixes=("", "_next"))
    further = (pairs["stage_next"] > pairs["stage"]) & (
        pairs["date_next"] >= pairs["date"] - SAME_CASE
    )
    repeated = (pairs["stage_next"] == pairs["stage"]) & (pairs["date_next"] > pairs["date"])
    covers = _covers(pairs) | (further & (pairs["quarter"] == ""))
    answered: np.ndarray = acts.index.isin(pairs["label"][covers & (further | repeated)])
    return answered


def contagious(events: pd.DataFrame) -> pd.DataFrame:
    """The contagious cultures that later cultures of the same quarter have not cleared."""
    found = events[events["growth"] == Growth.CONTAGIOUS]
    clean = events[events["growth"].isin([Growth.NONE, Growth.OTHER])]
    pairs = found.reset_index(names="label").merge(clean, on="holder", suffixes=("", "_next"))
    since = pairs[_covers(pairs) & (pairs["date_next"] > pairs["date"])]
    days = since.groupby("label")["date_next"].nunique()
    return found.drop(days.index[days >= CLEAN_CULTURES])


def _covers(pairs: pd.DataFrame) -> pd.Series:
    """An event with no quarter is about the whole udder."""
    return (pairs["quarter_next"] == pairs["quarter"]) | (pairs["quarter_next"] == "")


def _last(events: pd.DataFrame) -> pd.DataFrame:
    labelled = events.reset_index(names="label")
    return labelled.drop_duplicates("holder", keep="last").set_index("holder")
