"""A barn sheet, which has one row for each cow, as events."""

import pandas as pd

from ..errors import InputError
from .kinds import KINDS, QUARTERS, EventKind

FATES = [kind for kind, about in KINDS.items() if "quarter" not in about.fields]
FATES.remove(EventKind.DUE)  # A sheet has one date, which is the day of the round.
SHEET_TYPES = {
    **dict.fromkeys(["cow", *QUARTERS, "quarter"], "str"),
    "grade": "float",
    **dict.fromkeys(["culture", "product"], "str"),
    "milk_ok_date": "datetime64[s]",
    **dict.fromkeys(["fate", "note"], "str"),
}


def events_on_sheet(sheet: pd.DataFrame) -> pd.DataFrame:
    """Its events, without a herd or a date. Each quarter's own column holds its paddle test."""
    sheet = sheet.reindex(columns=list(SHEET_TYPES)).astype(SHEET_TYPES)
    sheet = sheet.mask(sheet.isin([""]))
    medicine = sheet["product"].notna() | sheet["milk_ok_date"].notna()
    dried = sheet["fate"] == EventKind.DRY_OFF

    def events(rows: pd.Series, *columns: str, **facts: object) -> pd.DataFrame:
        return sheet[["cow", "note", *columns]].assign(**facts)[rows]

    doses = ["product", "milk_ok_date"]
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
    stray = sheet[["quarter", "note"]].notna().any(axis=1) & ~sheet.index.isin(found.index)
    for rows, fault in (
        (found.index[found["cow"].isna()], "has no cow"),
        (sheet.index[stray], "has a quarter or a note, but no result"),
    ):
        if len(rows):
            raise InputError(f"Row {rows.min() + 1} {fault}.")
    if found.empty:
        raise InputError("There is no result on the sheet yet.")
    return found.assign(note=found["note"].mask(found.index.duplicated()))
