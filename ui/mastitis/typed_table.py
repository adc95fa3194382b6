"""The table in which several cows are typed."""

from dataclasses import dataclass, field

import pandas as pd
import streamlit as st

from core.mastitis.model import CodeModel
from core.mastitis.typed import doubtful_counts, typed_entries
from core.records.fields import LABELS

from ..text import inert
from ..visit import kept, lasting
from .form import PADDLE, SIGNS, number_fields, prompt

BLANK_ROWS = 5
TICKS = list(SIGNS)


@dataclass
class Typed:
    rows: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(index=range(BLANK_ROWS)))
    """With the columns of every model that was in use, so that changing model loses nothing."""


def ask_about_cows(model: CodeModel) -> pd.DataFrame:
    """An entry for each row that has anything in it."""
    rows = _edit(number_fields(model))
    used = rows.drop(columns=TICKS).notna().any(axis=1) | rows[TICKS].eq(True).any(axis=1)
    names = rows["cow"].fillna(pd.Series(rows.index + 1).map("Row {}".format))
    rows = rows.assign(cow=names, cmt=rows["cmt"].map(PADDLE))[used]
    return typed_entries(rows, confirmed=_confirm_counts(rows))


def _edit(numbers: list[str]) -> pd.DataFrame:
    typed = kept("typed_table", Typed)
    count, *others = numbers
    types = {"cow": "str", count: float, **dict.fromkeys(TICKS, bool), "cmt": "str"}
    types |= dict.fromkeys(others, float)
    # The editor forgets its edits whenever it is off screen, so it restarts from the last result.
    key = f"editor_{'_'.join(numbers)}"
    if key not in st.session_state:
        start = typed.rows.reindex(columns=typed.rows.columns.union(list(types), sort=False))
        start[TICKS] = start[TICKS].eq(True)
        st.session_state["editor_start"] = start.astype(types)
    headers = {name: LABELS[name] for name in ("cow", *TICKS)} | {n: prompt(n) for n in numbers}
    typed.rows = st.data_editor(
        st.session_state["editor_start"],
        key=key,
        num_rows="dynamic",
        hide_index=True,
        placeholder="",
        column_order=list(types),
        column_config=headers
        | {"cmt": st.column_config.SelectboxColumn(LABELS["cmt"], options=list(PADDLE))},
        alt="Cow records to type in",
    ).reset_index(drop=True)
    return typed.rows[list(types)]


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
