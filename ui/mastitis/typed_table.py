"""The table in which several cows are typed or pasted."""

from functools import partial

import pandas as pd
import streamlit as st

from core.mastitis.model import CodeModel
from core.mastitis.typed import doubtful_counts, read_typed_cows, typed_entries
from core.records.fields import LABELS

from ..widgets.fields import Fields
from ..widgets.text import inert
from ..widgets.typed_table import typed_table
from .figures import in_kg, number_fields, prompt

BLANK_ROWS = 5
SIGNS = ["abnormal_milk", "swollen_udder", "sick_cow", "vet_treated"]
HELP = {**dict.fromkeys(SIGNS, "Yes or no"), "cmt": "Negative, trace or positive, or -, t or +"}


def ask_about_cows(model: CodeModel) -> pd.DataFrame:
    """An entry for each row that has anything in it."""
    count, *others = number_fields(model)
    headings = {"cow": LABELS["cow"], count: prompt(count)}
    headings |= {name: LABELS[name] for name in (*SIGNS, "cmt")} | {n: prompt(n) for n in others}
    table = typed_table("cows")
    blank = pd.DataFrame(index=range(BLANK_ROWS))
    texts = table.edit(blank, headings, HELP, "Cow records to type in")
    fields = Fields(table.form)
    if (cows := fields.read(partial(read_typed_cows, texts))) is None:
        return pd.DataFrame()
    rows, unread = cows
    if unread:
        st.error(inert(f"Not understood: {'; '.join(unread[:8])}."), icon=":material/error:")
    tagged = rows["cow"] != ""
    rows["cow"] = rows["cow"].where(tagged, "Row " + (rows.index + 1).astype(str))
    entries = typed_entries(in_kg(rows), confirmed=_confirm_counts(rows, fields))
    return entries.assign(is_tagged=tagged)


def _confirm_counts(typed: pd.DataFrame, fields: Fields) -> bool:
    """Whether the user stands by the counts that were probably typed in cells/mL."""
    if doubtful := doubtful_counts(typed):
        named = ", ".join(f"{count:,.10g} ({typed.at[row, 'cow']})" for row, _, count in doubtful)
        first = doubtful[0][2]
        fields.confirm(
            f"Check {named}. Counts are typed in thousands: for {first:,.10g} cells/mL, type "
            f"{first / 1000:g}.",
            "As typed: these really are millions of cells/mL",
        )
    return not fields.problems
