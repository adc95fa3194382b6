"""The table in which several cows are typed."""

import pandas as pd
import streamlit as st

from core.mastitis.model import CodeModel
from core.mastitis.typed import doubtful_counts, typed_entries
from core.records.fields import LABELS

from ..tables import lasting_table
from ..text import inert
from ..visit import lasting
from .form import PADDLE, SIGNS, in_kg, number_fields, prompt

BLANK_ROWS = 5
TICKS = list(SIGNS)


def ask_about_cows(model: CodeModel) -> pd.DataFrame:
    """An entry for each row that has anything in it."""
    rows = _edit(number_fields(model))
    used = rows.drop(columns=TICKS).notna().any(axis=1) | rows[TICKS].eq(True).any(axis=1)
    tagged = rows["cow"].fillna("").str.strip() != ""
    names = rows["cow"].where(tagged, pd.Series(rows.index + 1).map("Row {}".format))
    rows = rows.assign(cow=names, cmt=rows["cmt"].map(PADDLE))[used]
    return typed_entries(in_kg(rows), confirmed=_confirm_counts(rows)).assign(
        is_tagged=tagged[used]
    )


def _edit(numbers: list[str]) -> pd.DataFrame:
    count, *others = numbers
    types = {"cow": "str", count: float, **dict.fromkeys(TICKS, bool), "cmt": "str"}
    types |= dict.fromkeys(others, float)
    headers = {name: LABELS[name] for name in ("cow", *TICKS)} | {n: prompt(n) for n in numbers}
    paddle = st.column_config.SelectboxColumn(LABELS["cmt"], options=list(PADDLE))
    return lasting_table(
        "cows",
        pd.DataFrame(index=range(BLANK_ROWS)),
        types,
        column_config=headers | {"cmt": paddle},
        alt="Cow records to type in",
    )


def _confirm_counts(typed: pd.DataFrame) -> bool:
    """Whether the user stands by the counts that were probably typed in cells/mL."""
    doubtful = doubtful_counts(typed)
    if not doubtful:
        return False
    named = ", ".join(f"{count:,.10g} ({typed.at[row, 'cow']})" for row, _, count in doubtful)
    first = doubtful[0][2]
    st.warning(
        inert(
            f"Check {named}. Counts are typed in thousands: for {first:,.10g} cells/mL, type "
            f"{first / 1000:g}."
        ),
        icon=":material/help:",
    )
    return st.checkbox(
        "As typed: these really are millions of cells/mL",
        **lasting(f"confirm_{doubtful}"),
    )
