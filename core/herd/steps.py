"""The work list: what each cow's count asks for, and where her events have taken it."""

from enum import StrEnum, auto

import numpy as np
import pandas as pd

from ..events.cases import SICK
from ..events.cultures import Growth, covers
from ..events.diary import SAME_CASE, Diary, Presence
from ..events.kinds import EventKind, Paddle
from .status import Status

# A finding from before the latest test stays open this long, unless her count has come down.
STAYS_OPEN = pd.Timedelta(days=45)


class Step(StrEnum):
    CALL_VET = auto()
    """For a sick cow. `herdlens forecast` gives it as `vet`."""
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
COLUMNS = ["step", "done", "step_event", "done_event"]
_FACTS = ["herd", "holder", "date", "event", "quarter", "result", "growth", "treats_udder"]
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
    asks = counted["asks"]
    if diary.log.empty:
        work = pd.DataFrame({"step": asks}).reindex(columns=COLUMNS).astype({"done": str})
    else:
        work = _followed_up(diary, asks, counted.index[counted["is_high"] == 0])
    work = work.dropna(subset=["step", "done"], how="all")
    return diary.animals[["herd", "cow"]].loc[work.index].join(work).rename_axis("holder")


def _followed_up(diary: Diary, asks: pd.Series, low: pd.Index) -> pd.DataFrame:
    events = _in_view(diary)
    acts = _acts(events[events["date"] >= events["since"] - STAYS_OPEN])
    is_fresh = acts["date"] >= acts["since"]
    found = acts[
        (acts["leads_to"] != "") & ~_answered(acts) & (is_fresh | ~acts["holder"].isin(low))
    ]
    carriers = diary.carriers
    in_herd = carriers["holder"].isin(asks.index) | carriers["holder"].isin(events["holder"])
    cases, going_on = acts[acts["is_case"]], diary.cases_going_on()
    sick = cases[cases["holder"].isin(going_on.index[going_on == SICK])]
    # The last row of each cow counts: call the vet, else milk her last, a culture, or the vet.
    findings = [
        found[["holder", "leads_to"]].sort_values("leads_to", ascending=False, kind="stable"),
        carriers.loc[in_herd, ["holder"]].assign(leads_to=Step.MILK_LAST.value),
        sick[["holder"]].assign(leads_to=Step.CALL_VET.value),
    ]
    fresh = acts[is_fresh].sort_values(["date", "stage"], kind="stable")
    opened, done = _last(pd.concat(findings)), _last(fresh)

    cows = asks.index.union(opened.index).union(done.index)
    asks, reached = asks.reindex(cows), fresh.groupby("holder")["stage"].max().reindex(cows)
    met = ((asks == Step.PADDLE_TEST) & (reached >= 0)) | ((asks == Step.VET) & (reached >= 1))
    step = opened["leads_to"].reindex(cows).astype(str).fillna(asks.mask(met))
    did = pd.Series(STAGES[done["stage"]], done.index, str).mask(done["is_case"])
    return pd.DataFrame(
        dict(zip(COLUMNS, (step, did, opened["label"], done["label"]), strict=True))
    )


def _in_view(diary: Diary) -> pd.DataFrame:
    """The recent events of cows in milk, with `since`, when their herd's month began."""
    events = diary.happened[_FACTS]
    since = diary.herds["test_began"].fillna(diary.herds["as_of"] - STAYS_OPEN)
    # A herd without tests has no months, so its round is the last few weeks.
    herd = since.index.get_indexer(events["herd"])
    events = events.assign(since=since.to_numpy()[herd])
    recent = diary.herds["test_began"].isna().to_numpy()[herd] | (
        events["date"] >= events["since"] - STAYS_OPEN
    )
    away = diary.animals.index[diary.animals["presence"].isin([Presence.DRY, Presence.GONE])]
    return events[recent & ~events["holder"].isin(away)]


def _acts(events: pd.DataFrame) -> pd.DataFrame:
    """The events that are part of a follow-up, with their `stage` and the step they `lead_to`."""
    kind, growth = events["event"], events["growth"]
    paddled = (kind == EventKind.PADDLE) & (events["result"] != "")
    clinical = kind == EventKind.CLINICAL
    treated = events["treats_udder"]
    stage = np.select([treated, kind == EventKind.CULTURE, paddled | clinical], [2, 1, 0], -1)
    to_culture = clinical | (paddled & (events["result"] != Paddle.NEGATIVE))
    leads_to = np.select(
        [treated, to_culture | (growth == Growth.UNUSABLE), growth == Growth.OTHER],
        ["", Step.CULTURE.value, Step.VET.value],
        "",
    )
    acts = events[["holder", "quarter", "date", "since"]]
    return acts.assign(stage=stage, leads_to=leads_to, is_case=clinical)[stage >= 0]


def _answered(acts: pd.DataFrame) -> np.ndarray:
    """Those with a later event on the same quarter, or with one of a further stage in that case."""
    facts = acts[["holder", "quarter", "stage", "date"]]
    pairs = facts.reset_index(names="label").merge(facts, on="holder", suffixes=("", "_next"))
    further = (pairs["stage_next"] > pairs["stage"]) & (
        pairs["date_next"] >= pairs["date"] - SAME_CASE
    )
    # A treatment of no one quarter, from before a case, was for something else.
    further &= ~(
        (pairs["stage_next"] == len(STAGES) - 1)
        & (pairs["quarter_next"] == "")
        & (pairs["date_next"] < pairs["date"])
    )
    repeated = (pairs["stage_next"] == pairs["stage"]) & (pairs["date_next"] > pairs["date"])
    applies = covers(pairs) | (further & (pairs["quarter"] == ""))
    answered: np.ndarray = acts.index.isin(pairs["label"][applies & (further | repeated)])
    return answered


def _last(events: pd.DataFrame) -> pd.DataFrame:
    labelled = events.reset_index(names="label")
    return labelled.drop_duplicates("holder", keep="last").set_index("holder")
