"""A small form for correcting how a file is read."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import streamlit as st

from core.records.choices import Choices, DateOrder, MilkUnit, SccUnit
from core.records.event_fields import EVENT_LABELS
from core.records.fields import LABELS
from core.records.layout.table import Table
from core.records.sheets.delimited import ENCODINGS_OFFERED
from core.records.values.details import detail_headers
from core.units import counted

T = TypeVar("T")
WIDTH = 190
AUTOMATIC = "Work it out"


def edit_choices(
    table: Table, current: Choices, fields: Sequence[str], others_alike: int
) -> tuple[Choices, bool] | None:
    """Once the button is pressed: the new choices, and whether they are for the alike files too."""
    st.dataframe(table.preview(), hide_index=True, alt="The first rows of your file")
    with st.form(f"columns_{table.name}_{id(table)}", border=False):
        st.markdown("**Which column holds what?**")
        with st.container(horizontal=True):
            picked = _columns(table, fields)
        with st.container(horizontal=True):
            choices = _units_and_dates(table, current, fields)
        label = f"Also for the {counted(others_alike, 'other file')} with these columns"
        for_all = others_alike > 0 and st.checkbox(label, value=True)
        if st.form_submit_button("Read the file this way", type="primary"):
            return replace(choices, columns={**current.columns, **picked}), for_all
    return None


def _columns(table: Table, fields: Sequence[str]) -> dict[str, str | None]:
    headers, picked = list(table.columns), {}
    for field in fields:
        header = (table.fields | detail_headers(table)).get(field)
        choice = st.selectbox(
            (EVENT_LABELS | LABELS)[field],
            [*headers, None],
            headers.index(header) if header else len(headers),
            format_func=lambda option: option or "No column",
            placeholder="No column",
            width=WIDTH,
        )
        if choice != header:
            picked[field] = choice
    return picked


def _units_and_dates(table: Table, current: Choices, fields: Sequence[str]) -> Choices:
    orders = {order: order.replace("-", " ") for order in DateOrder}
    choices = replace(current, date_order=_optional("Dates are", orders, current.date_order))
    if not table.is_events:
        choices = replace(
            choices,
            scc_unit=_optional("SCC is in", {u: u.in_words for u in SccUnit}, current.scc_unit),
            milk_unit=_optional("Milk is in", {u: u for u in MilkUnit}, current.milk_unit),
        )
    if table.encoding:
        encoding = _optional("Text encoding", ENCODINGS_OFFERED, current.encoding)
        choices = replace(choices, encoding=encoding)
    if "herd" in fields and "herd" not in table.fields:
        name = st.text_input("Herd name", current.herd_name, 80, placeholder=AUTOMATIC, width=WIDTH)
        choices = replace(choices, herd_name=(name or "").strip() or current.herd_name)
    if "test_date" in fields and "test_date" not in table.fields:
        date = st.date_input(
            "Date of this test", current.test_date, "1990-01-01", "today", width=WIDTH
        )
        choices = replace(choices, test_date=date)
    return choices


def _optional(label: str, words: dict[T, str], current: T | None) -> T | None:
    index = next((i for i, option in enumerate(words) if option == current), None)
    return st.selectbox(
        label, list(words), index, words.__getitem__, placeholder=AUTOMATIC, width=WIDTH
    )
