"""The list of milk to keep out, as the page, the paper, the workbook and the command show it."""

from collections.abc import Sequence

import pandas as pd

from ..events.holds import Cause, Hold
from ..events.keep_out import KeepOut, KeptOut
from ..events.kinds import EventKind
from ..records.event_fields import EVENT_LABELS
from ..units import counted
from .display import in_own_direction, named
from .event_words import day_in_words

COLUMNS = {"herd": str, "cow": str, "reason": str, "milk_ok_date": "datetime64[s]", "dry": bool}
NOBODY = "No cow's milk has to be kept out."
NO_DATE = "No date: keep out"
REASONS = {
    Cause.MARKED_TREATED: "Marked as treated in the test of {day}",
    Cause.CASE: "Clinical case {day}",
    Cause.COLOSTRUM: "Colostrum: calved {day}",
    Cause.CHOSEN: "Ticked to lower the tank's count, until the test after {day}",
}


def with_reasons(listed: KeepOut) -> pd.DataFrame:
    rows = [(c.herd, c.cow, _reasons(c, listed.day), c.milk_ok_date, c.dry) for c in listed.cows]
    return pd.DataFrame(rows, columns=list(COLUMNS)).astype(COLUMNS)


def _reasons(cow: KeptOut, day: pd.Timestamp) -> str:
    """Each cause, and each product, is told by its latest date."""
    latest = {
        (h.cause, h.dose and h.dose.product, h.date > day, h.milk_ok is None): h for h in cow.holds
    }
    return "; ".join(_reason(hold, day) for hold in sorted(latest.values(), key=lambda h: h.date))


def _reason(hold: Hold, day: pd.Timestamp) -> str:
    dose, dated = hold.dose, day_in_words(hold.date)
    if dose is None:
        return REASONS[hold.cause].format(day=dated)
    what = "Dried off" if dose.event == EventKind.DRY_OFF else "Treated"
    parts = [
        f"Dose planned for {dated}" if hold.date > day else f"{what} {dated}",
        dose.product,
        dose.diagnosis and f"for {dose.diagnosis}",
        "" if hold.milk_ok else "no milk date given",
    ]
    return ", ".join(filter(None, parts))


def keep_out_table(listed: KeepOut, with_herd: bool = False) -> pd.DataFrame:
    cows = with_reasons(listed)
    dates = [day_in_words(c.milk_ok_date) if c.milk_ok_date else NO_DATE for c in listed.cows]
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
        for cow in listed.cows
    ]


def _until(milk_ok: pd.Timestamp | None, today: pd.Timestamp) -> str:
    if milk_ok is None:
        return "no date given"
    is_near = (milk_ok - today).days < 180
    return f"OK from {f'{milk_ok.day} {milk_ok:%b}' if is_near else day_in_words(milk_ok)}"


def keep_out_in_words(listed: KeepOut) -> str:
    named = ", ".join(f"{tag} ({until})" for tag, until in tags_and_dates(listed))
    return f"{named}." if named else ""


def kept_out_in_words(listed: KeepOut, herd: str, tag: str) -> str:
    """Blank if she is not on the list."""
    if (cow := listed.by_tag.get((herd, tag))) is None:
        return ""
    until = _until(cow.milk_ok_date, listed.day)
    return f"Keep her milk out of the tank ({until}). {_reasons(cow, listed.day)}."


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
        for row in listed.undated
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
