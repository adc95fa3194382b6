"""A barn sheet, which has one row of text for each cow, as events."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pandas as pd

from ..errors import InputError
from ..records.choices import Choices
from ..records.event_fields import EVENT_LABELS
from ..records.typed import typed_date, typed_order
from ..records.values.sign_paddle import negative_figure
from .kinds import KINDS, QUARTERS, EventKind
from .reading.cells import grade_of, kind_of, paddle_of, product_of, quarters_of
from .rows import checked_events

SHEET_HEADINGS = {
    "cow": "Cow",
    **{quarter: quarter for quarter in QUARTERS},
    "quarter": "Quarter",
    "grade": "Case grade",
    "culture": "Culture result",
    **{name: EVENT_LABELS[name] for name in ("product", "milk_ok_date", "diagnosis")},
    "fate": "Other event",
    "note": "Note",
}
# A sheet has one date, the day of the round, so it has no place for a due date.
FATES = [k for k, about in KINDS.items() if "quarter" not in about.fields and k != EventKind.DUE]
CELLS_NAMED = 8


def events_on_sheet(
    sheet: pd.DataFrame, day: pd.Timestamp, choices: Choices | None = None
) -> pd.DataFrame:
    """Its checked events, without a herd. Each quarter's own column holds its paddle test.

    Raises an `InputError` that names the cells which cannot be read, or a `Question`.
    """
    texts = sheet.reindex(columns=list(SHEET_HEADINGS)).astype(str).fillna("").map(str.strip)
    sheet = _read(texts, day, choices or Choices())
    medicine = sheet["product"].notna() | sheet["milk_ok_date"].notna()
    dried = sheet["fate"] == EventKind.DRY_OFF

    def events(rows: pd.Series, *columns: str, **facts: object) -> pd.DataFrame:
        return sheet[["cow", "note", *columns]].assign(**facts)[rows]

    doses = ["product", "milk_ok_date", "diagnosis"]
    found = pd.concat(
        [
            *(
                events(sheet[q].notna(), event="paddle", quarter=q, result=sheet[q])
                for q in QUARTERS
            ),
            events(sheet["grade"].notna(), "quarter", "grade", event="clinical"),
            events(sheet["culture"].notna(), "quarter", event="culture", result=sheet["culture"]),
            events(medicine & ~dried, "quarter", *doses, event="treatment"),
            events(dried, *doses, event="dry_off"),
            events(sheet["fate"].notna() & ~dried, event=sheet["fate"]),
        ]
    )
    takes_quarter = sheet[["grade", "culture"]].notna().any(axis=1) | (medicine & ~dried)
    for rows, fault in (
        (sheet["cow"].isna() & sheet.notna().any(axis=1), "has no cow"),
        (
            sheet["quarter"].notna() & ~takes_quarter,
            "has a quarter, but no case, culture or product",
        ),
        (sheet["diagnosis"].notna() & ~(medicine | dried), "has a diagnosis, but no product"),
        (sheet["note"].notna() & ~sheet.index.isin(found.index), "has a note, but no result"),
    ):
        if rows.any():
            raise InputError(f"Row {rows.idxmax() + 1} {fault}.")
    found = found.assign(note=found["note"].mask(found.index.duplicated()), date=day)
    return checked_events(found.explode("quarter"))


def _read(texts: pd.DataFrame, day: pd.Timestamp, choices: Choices) -> pd.DataFrame:
    scores = texts[list(QUARTERS)].to_numpy().ravel().tolist()
    negative = negative_figure("LF, RF, LH and RH", scores, choices.paddle_scale)
    dates = [text for text in texts["milk_ok_date"] if text]
    order = typed_order(dates, choices, day) if dates else None
    readers: dict[str, tuple[Callable[[str], Any], str]] = {
        **dict.fromkeys(
            QUARTERS, (lambda text: paddle_of(text, negative), "is not negative, trace or positive")
        ),
        "quarter": (quarters_of, "is not LF, RF, LH or RH"),
        "grade": (grade_of, "is not 1, 2 or 3"),
        "milk_ok_date": (
            lambda text: _date_or_none(text, day, replace(choices, date_order=order)),
            "is not a whole date, on or after the day of the round",
        ),
        "fate": (
            lambda text: kind if (kind := kind_of(text)) in FATES else None,
            f"is not one of: {', '.join(KINDS[kind].name.lower() for kind in FATES)}",
        ),
    }
    sheet = texts.assign(product=texts["product"].map(product_of)).astype(object)
    faults = []
    for name, (read, why) in readers.items():
        sheet[name] = pd.Series([text and read(text) for text in texts[name]], texts.index, object)
        unread = texts[name][(texts[name] != "") & ~sheet[name].astype(bool)]
        faults += [
            (row, f"Row {row + 1}, {SHEET_HEADINGS[name]}: “{text[:30]}” {why}.")
            for row, text in unread.items()
        ]
    if faults:
        more = [f"And {len(faults) - CELLS_NAMED:,} more."] * (len(faults) > CELLS_NAMED)
        raise InputError(" ".join([*(said for _, said in sorted(faults)[:CELLS_NAMED]), *more]))
    return sheet.where(sheet.astype(bool))


def _date_or_none(text: str, day: pd.Timestamp, choices: Choices) -> pd.Timestamp | None:
    try:
        return typed_date(text, day, choices, day)
    except InputError:
        return None
