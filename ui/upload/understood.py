"""How a file was read, open to inspection and correction."""

from typing import Any

import streamlit as st

from core.records.event_fields import EVENT_LABELS
from core.records.fields import LABELS
from core.records.values.details import detail_headers
from core.records.values.reading import Reading

from ..widgets.text import inert
from .intake import Intake
from .questions import correct


def show_readings(intake: Intake[Any], readings: list[Reading]) -> None:
    facts = st.container()
    name = readings[0].table.name
    if intake.done and not intake.problem:
        name = correct(intake, intake.done, name).name
    for reading in readings:
        if reading.table.name == name:
            facts.markdown("\n".join(f"- {inert(fact)}" for fact in _facts(reading) if fact))


def _facts(reading: Reading) -> list[str | None]:
    labels = EVENT_LABELS if reading.table.is_events else LABELS
    fields = reading.table.fields | detail_headers(reading.table)
    columns = [f"{labels[f]} from “{h}”" for f, h in fields.items() if f in labels]
    unit = f"SCC is in {reading.scc_unit.in_words}: {reading.scc_unit_reason}."
    guessed = ", judging by its size" if reading.milk_unit_guessed else ""
    return [
        f"Columns: {'; '.join(columns)}.",
        None if reading.table.is_events else unit,
        reading.milk_unit and f"Milk is in {reading.milk_unit}{guessed}. Results are in kg.",
        reading.date_order and f"Dates are {reading.date_order.replace('-', ' ')}.",
        *reading.notes,
    ]
