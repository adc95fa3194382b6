"""The lists of cows, the most important first, for the page, the paper and the workbook."""

from typing import NamedTuple

import pandas as pd

from ..events.diary import Diary
from ..events.kinds import DOSE_DETAILS, EventKind
from ..herd.steps import Step
from ..herd.tank import in_tank
from ..records.event_fields import EVENT_LABELS
from ..records.fields import DETAILS
from ..scc.outlook import cells_given
from .columns import headed
from .decision_words import cull_reasons, dry_off_reasons
from .display import Display
from .event_words import KIND_NAMES, SIGN_WORDS, dated_in_words, done_since, events_at
from .month import Month

ON_BARN_SHEET = (Step.PADDLE_TEST, Step.CULTURE)
DONE_MARK = "✓ "
_WHO = ["name", "pen"]
_HIGH_COW = ["status", "scc", "previous_scc", "tank_share", "parity", "dim"]
STEP_COLUMNS = dict.fromkeys(Step, _HIGH_COW) | {
    Step.VET: [*_HIGH_COW, "p_low_again", "repro"],
    Step.WATCH: ["p_high", "status", "scc", "previous_scc", "parity", "dim"],
    Step.RESAMPLE: ["previous_scc", "p_high", "parity", "dim"],
}


class StepList(NamedTuple):
    to_do: pd.DataFrame
    done: pd.DataFrame


def by_importance(work: pd.DataFrame) -> pd.DataFrame:
    """Sick cows, then high cows and those with a finding, by their cells; then by risk."""
    cows = work.reindex(columns=work.columns.union(["scc", "milk", "p_high", "is_high"]))
    serious = (cows["is_high"] == 1) | cows["step_event"].notna()
    cows = cows.assign(serious=serious, weight=cells_given(cows).where(serious, cows["p_high"]))
    cows = cows.assign(sick=cows["step"] == Step.CALL_VET)
    return cows.sort_values(["sick", "serious", "weight"], ascending=False, kind="stable")


def step_lists(work: pd.DataFrame, diary: Diary, display: Display) -> dict[Step, StepList]:
    """Each step that has a cow. The list of the cow who matters most comes first."""
    cows = by_importance(work)
    behind, done = (events_at(diary, cows[name]) for name in ("step_event", "done_event"))
    behind, ticked, lists = behind.fillna(done), DONE_MARK + done, {}
    for step in pd.concat([cows["step"], cows["done"]]).dropna().unique():
        waits = cows["step"] == step
        listed, columns = waits | (cows["done"] == step), [*_WHO, "recorded", *STEP_COLUMNS[step]]
        shown = cows.filter(["cow", "pattern", "case_grade", *columns])[listed]
        shown = headed(shown.assign(recorded=behind.where(waits, ticked)[listed]), columns, display)
        lists[Step(step)] = StepList(shown[waits[listed]], shown[~waits[listed]])
    return lists


def last_month_list(month: Month) -> pd.DataFrame:
    if month.review.last_month is None:
        return pd.DataFrame()
    began, cows = month.review.last_month
    done = done_since(month.review.diary, cows.index, began).fillna("Nothing recorded")
    cows = cows.assign(listed_for=cows["step"], scc_then=cows["scc"], what_was_done=done)
    columns = ["name", "outcome", "scc_then", "scc_now", "listed_for", "what_was_done"]
    return headed(cows, columns, month.display)


def tank_list(month: Month) -> pd.DataFrame:
    """The cows to withhold, and then the others, each by her share of the tank."""
    cows = in_tank(month.review.cows)
    first = cows.index.isin(month.ticked.cows if month.ticked else [])
    cows = cows.assign(first=first).sort_values(["first", "tank_share"], ascending=False)
    return headed(cows, [*_WHO, "tank_share", "scc", "milk", "status"], month.display)


def dry_off_list(month: Month) -> pd.DataFrame:
    cows = month.dry_off.assign(reason=dry_off_reasons(month), **month.review.cows.filter(DETAILS))
    columns = [
        "name",
        "advice",
        "due",
        "dim",
        "milk",
        "p_high_after_calving",
        "reason",
        "pen",
        "repro",
    ]
    return headed(cows, columns, month.display)


def cull_list(month: Month) -> pd.DataFrame:
    cows = month.review.to_cull
    columns = [*_WHO, "reason", "scc", "tank_share", "milk", "p_low_again", "parity", "repro"]
    return headed(cows.assign(reason=cull_reasons(cows)), columns, month.display)


def forecast_list(month: Month, most: int) -> pd.DataFrame:
    cows = month.review.cows.head(most)
    columns = [*_WHO, "band_today", "scc", "band", "range", "p_high", "status", "step"]
    return headed(cows.assign(range=month.display.forecasts(cows)), columns, month.display)


def all_cows(month: Month) -> pd.DataFrame:
    columns = [*DETAILS, "status", "step", "parity", "dim", "milk", "scc", "previous_scc"]
    columns += [
        "band_today",
        "band",
        "forecast",
        "low",
        "high",
        "p_high",
        "p_low_again",
        "tank_share",
    ]
    return headed(month.review.cows, columns, month.display)


def animal_list(diary: Diary) -> pd.DataFrame:
    """The animals that have not gone, each with her latest event."""
    latest = diary.here().drop_duplicates("holder", keep="last").sort_values("cow")
    return headed(latest.assign(recorded=dated_in_words(latest)), ["recorded"], Display())


def event_list(events: pd.DataFrame) -> pd.DataFrame:
    """A log under its headings: the latest first, and expected calvings last."""
    events = events.iloc[::-1].sort_values(
        "event", key=lambda kind: kind == EventKind.DUE, kind="stable"
    )
    results = events["result"].replace(SIGN_WORDS, regex=True)
    named = events.assign(event=events["event"].astype(str).map(KIND_NAMES), result=results)
    blank = [n for n in (*DOSE_DETAILS, "diagnosis") if (named[n].isna() | (named[n] == "")).all()]
    return named[list(EVENT_LABELS)[1:]].drop(columns=blank).rename(columns=EVENT_LABELS)


def rest_in_words(listed: int, most: int) -> str:
    return (
        f"These are the first {most:,} of {listed:,}. The workbook has them all."
        if listed > most
        else ""
    )
