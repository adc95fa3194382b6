"""Events, and what follows from them, in words."""

from typing import Any

import pandas as pd

from ..events.cases import SIGN_OF_GRADE
from ..events.cultures import Growth
from ..events.diary import Diary, Presence
from ..events.kinds import KINDS, EventKind
from ..herd.cases import EARLY_DAYS, CaseFigures, Rate
from ..herd.figures import Figure
from ..herd.last_month import Outcome
from ..records.values.tags import tag_key
from ..units import counted
from .display import named
from .figure_words import VERDICT_WORDS, share_in_words
from .herd_words import rate_in_words

KIND_NAMES = {kind: about.name for kind, about in KINDS.items()}
GRADE_WORDS = {1: "abnormal milk", 2: "affected udder", 3: "sick cow"}
SIGN_WORDS = {sign: GRADE_WORDS[grade] for grade, sign in SIGN_OF_GRADE.items()}
PRESENCE_WORDS = {
    Presence.TESTED: "In milk",
    Presence.MISSED: "Missed the test",
    Presence.FRESH: "Calved, in milk",
    Presence.UNTESTED: "No tests",
    Presence.DRY: "Dry",
    Presence.GONE: "Gone",
}
OUTCOME_WORDS = {outcome: outcome.replace("_", " ").capitalize() for outcome in Outcome}
GROWTH_WORDS = {Growth.NONE: "No growth", Growth.UNUSABLE: "Contaminated or doubtful"}
NOT_RECORDED = "not recorded"


def day_in_words(day: pd.Timestamp) -> str:
    return f"{day.day} {day:%b %Y}"


def date_and_distance(day: pd.Timestamp, today: pd.Timestamp) -> str:
    """
    >>> date_and_distance(pd.Timestamp("2027-01-08"), pd.Timestamp("2027-01-04"))
    'Fri 8 Jan 2027, in 4 days'
    """
    days = (day - today).days
    apart = f"in {counted(days, 'day')}" if days > 0 else f"{counted(-days, 'day')} ago"
    return f"{day:%a} {day_in_words(day)}, {apart if days else 'today'}"


def doubt_about_tags(diary: Diary, herd: str, tags: list[str]) -> str:
    """Blank if each is that of an animal in the herd, or if the herd has none yet."""
    animals = diary.animals[diary.animals["herd"] == herd]
    here = set(map(tag_key, animals["cow"][animals["presence"] != Presence.GONE].tolist()))
    strange = pd.Series([tag for tag in tags if tag_key(tag) not in here], dtype=str)
    if strange.empty or animals.empty:
        return ""
    which = "the tags" if len(strange) > 1 else "the tag"
    return f"No cow that is in this herd now has {which} {named(strange, len(strange))}."


def _result_in_words(event: Any) -> str:  # noqa: ANN401
    if event.event == EventKind.CLINICAL:
        own = SIGN_OF_GRADE.get(event.grade)
        others = (SIGN_WORDS.get(part, part) for part in event.result.split("; ") if part != own)
        return ", ".join(others)
    return event.result or ("awaiting the result" if event.event == EventKind.CULTURE else "")


def event_in_words(event: Any) -> str:  # noqa: ANN401
    """A row of the log, less its cow, date and note."""
    details = [
        f"grade {event.grade:.0f}, {GRADE_WORDS[event.grade]}" if event.grade > 0 else "",
        _result_in_words(event),
        " ".join(filter(None, [event.product, event.dose, event.route])),
        event.diagnosis and f"for {event.diagnosis}",
        f"milk OK from {day_in_words(event.milk_ok_date)}" if pd.notna(event.milk_ok_date) else "",
        f"meat OK from {day_in_words(event.meat_ok_date)}" if pd.notna(event.meat_ok_date) else "",
        event.batch and f"batch {event.batch}",
        event.by and f"given by {event.by}",
    ]
    name = f"{KIND_NAMES[event.event]} {event.quarter}".strip()
    return f"{name}: {', '.join(filter(None, details))}".removesuffix(": ")


def dated_in_words(events: pd.DataFrame) -> pd.Series:
    if events.empty:
        return pd.Series(index=events.index, dtype=str)
    texts = [f"{event_in_words(e)} ({e.date.day} {e.date:%b})" for e in events.itertuples()]
    return pd.Series(texts, events.index, str)


def events_at(diary: Diary, labels: pd.Series) -> pd.Series:
    """The events with these labels in words, or blank where there is none."""
    return labels.map(dated_in_words(diary.events.loc[labels.dropna().unique()])).astype(str)


def done_since(diary: Diary, holders: pd.Index, day: pd.Timestamp) -> pd.Series:
    """By holder, all that was recorded from that day on."""
    events = diary.happened[
        diary.happened["holder"].isin(holders) & (diary.happened["date"] >= day)
    ]
    return dated_in_words(events).groupby(events["holder"]).agg("; ".join).reindex(holders)


def unknown_cows_in_words(diary: Diary) -> str:
    """The tags that have events and no test, calving or purchase, in herds that have tests."""
    animals = diary.animals
    tested = animals["herd"].isin(animals["herd"][animals["last_row"] >= 0])
    arrived = diary.of_kind(EventKind.BOUGHT, EventKind.CALVED)["holder"]
    unknown = animals["cow"][tested & (animals["last_row"] < 0) & ~animals.index.isin(arrived)]
    if unknown.empty:
        return ""
    events = diary.events["holder"].isin(unknown.index).sum()
    return (
        f"{counted(events, 'event')} of {counted(len(unknown), 'cow')} ({named(unknown)}) match "
        "no tested animal. They are kept: check the tags."
    )


def outcomes_in_words(listed: pd.DataFrame) -> str:
    counts = listed["outcome"].value_counts()
    parts = ", ".join(f"{counts[o]:,} {OUTCOME_WORDS[o].lower()}" for o in Outcome if o in counts)
    return f"Of {counted(len(listed), 'cow')}: {parts}." if parts else "No cow was on it."


def case_table(found: CaseFigures, verdicts: pd.DataFrame | None = None) -> pd.DataFrame:
    rows = [
        ("Clinical cases", _per_100_cows(found.cases), "cases / years of a cow in milk"),
        (
            f"First case within {EARLY_DAYS} days of calving",
            _share(found.early_cases),
            "cows with such a case / cows that calved",
        ),
        ("Repeat cases", _share(found.repeat_cases), "not her first this lactation / all cases"),
        (
            "Low again after treatment",
            _share(found.low_after_treatment),
            "low at her first count 14 to 75 days on / treatments with such a count",
        ),
    ]
    table = pd.DataFrame(rows, columns=["Figure", "Your herd", "Counted as"])
    if verdicts is not None and found.cases:
        judged = verdicts.loc[[Figure.CLINICAL_CASES, Figure.EARLY_CASES]].itertuples()
        said = [
            f"{VERDICT_WORDS[f.verdict]} (target {share_in_words(f.Index, f.target)})"
            for f in judged
        ]
        table.insert(2, "Verdict", [*said, "", ""])
    return table


def organism_table(found: CaseFigures) -> pd.DataFrame:
    counts = found.organisms.rename(GROWTH_WORDS)
    shares = [rate_in_words(n, counts.sum()) for n in counts]
    return pd.DataFrame({"Found": counts.index, "Cultures": shares})


def _share(rate: Rate | None) -> str:
    return NOT_RECORDED if rate is None else rate_in_words(rate.n, int(rate.of))


def _per_100_cows(rate: Rate | None) -> str:
    if rate is None:
        return NOT_RECORDED
    if not rate.of:
        return (
            f"{counted(rate.n, 'case')}; a yearly rate needs herd tests and four weeks of records"
        )
    return f"{100 * rate.n / rate.of:,.0f} per 100 cows a year ({rate.n:,}/{rate.of:,.1f})"
