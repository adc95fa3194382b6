"""The list of milk to keep out, as the page, the paper, the workbook and the command show it."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from ..events.holds import TAG, Cause
from ..events.keep_out import KeepOut
from ..events.kinds import EventKind
from ..records.event_fields import EVENT_LABELS
from ..units import counted
from .display import in_own_direction, named
from .event_words import day_in_words

COLUMNS = ["herd", "cow", "reason", "milk_ok_date", "dry"]
NOBODY = "No cow's milk has to be kept out."
NO_DATE = "No date: keep out"
REASONS = {
    Cause.MARKED_TREATED: "Marked as treated in the test of {day}",
    Cause.CASE: "Clinical case {day}",
    Cause.COLOSTRUM: "Colostrum: calved {day}",
    Cause.CHOSEN: "Ticked to lower the tank's count, until the test after {day}",
}


def with_reasons(listed: KeepOut) -> pd.DataFrame:
    """Its cows, with `COLUMNS`. Each cause, and each product, is told by its latest date."""
    holds = listed.holds.assign(undated=listed.holds["milk_ok_date"].isna()).sort_values("date")
    holds = holds.drop_duplicates([*TAG, "cause", "product", "planned", "undated"], keep="last")
    reasons: dict[tuple[str, str], list[str]] = {}
    for hold in holds.itertuples():
        reasons.setdefault((hold.herd, hold.cow), []).append(_reason(hold))
    tags = zip(listed.cows["herd"], listed.cows["cow"], strict=True)
    return listed.cows.assign(reason=pd.array(["; ".join(reasons[t]) for t in tags], str))[COLUMNS]


def _reason(hold: Any) -> str:  # noqa: ANN401
    day = day_in_words(hold.date)
    if hold.cause != Cause.DOSE:
        return REASONS[hold.cause].format(day=day)
    what = "Dried off" if hold.event == EventKind.DRY_OFF else "Treated"
    parts = [
        f"Dose planned for {day}" if hold.planned else f"{what} {day}",
        hold.product,
        hold.diagnosis and f"for {hold.diagnosis}",
        "no milk date given" if hold.undated else "",
    ]
    return ", ".join(filter(None, parts))


def keep_out_table(listed: KeepOut, with_herd: bool = False) -> pd.DataFrame:
    cows = with_reasons(listed)
    dates = [NO_DATE if pd.isna(day) else day_in_words(day) for day in cows["milk_ok_date"]]
    table = {
        "Cow": cows["cow"],
        **({"Herd": cows["herd"]} if with_herd else {}),
        EVENT_LABELS["milk_ok_date"]: pd.array(dates, str),
        "Dry": cows["dry"].map({True: "Dry", False: ""}).astype(str),
        "Why": cows["reason"],
    }
    return pd.DataFrame(table)


def tags_and_dates(listed: KeepOut) -> list[tuple[str, str]]:
    """Every cow's tag, and in a few words how long it is for."""
    return [
        (in_own_direction(cow.cow), "dry, " * cow.dry + _until(cow.milk_ok_date, listed.day))
        for cow in listed.cows.itertuples()
    ]


def _until(milk_ok: pd.Timestamp, today: pd.Timestamp) -> str:
    if pd.isna(milk_ok):
        return "no date given"
    is_near = (milk_ok - today).days < 180
    return f"OK from {f'{milk_ok.day} {milk_ok:%b}' if is_near else day_in_words(milk_ok)}"


def keep_out_in_words(listed: KeepOut) -> str:
    named = ", ".join(f"{tag} ({until})" for tag, until in tags_and_dates(listed))
    return f"{named}." if named else ""


def kept_out_in_words(of_cow: KeepOut) -> str:
    """Blank if she is not on the list."""
    return "".join(
        f"Keep her milk out of the tank ({_until(cow.milk_ok_date, of_cow.day)}). {cow.reason}."
        for cow in with_reasons(of_cow).itertuples()
    )


def cleared_in_words(tags: list[str]) -> str:
    listed = named(pd.Series(tags, dtype=str), len(tags))
    return listed and f"No longer on the list of milk to keep out: {listed}."


def undated_questions(listed: KeepOut) -> list[str]:
    """One for each of its `undated` products."""
    return [
        f"{counted(row.cows, 'cow')}{f' of herd {row.herd}' if row.herd else ''} had "
        f"{row.product or 'a treatment that names no product'} with no milk date, between "
        f"{day_in_words(row.first)} and {day_in_words(row.last)}. For how many days after a "
        "dose must the milk stay out?"
        for row in listed.undated.itertuples()
    ]


def incomplete_in_words(listed: KeepOut) -> list[str]:
    """Whatever may be keeping a cow off the list."""
    asked, old_files = undated_questions(listed), listed.files_to_add_again
    return [
        *(["This list is not complete until you say, for each product:", *asked] if asked else []),
        *([add_again_in_words(old_files)] if old_files else []),
    ]


def add_again_in_words(files: Sequence[str]) -> str:
    return (
        "An earlier Herdlens left calvings, and treatments for other diseases, out of your "
        f"uploads. Add these files again, so that no treated cow is missed: {', '.join(files)}."
    )
