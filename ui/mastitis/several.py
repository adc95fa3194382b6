"""Several cows at once: typed into a table, read from a file, or taken from the loaded herd."""

from functools import partial

import pandas as pd
import streamlit as st

from core.csv_export import to_csv
from core.mastitis.coding import MEANINGS, code_entries, code_table, missing_inputs
from core.mastitis.entries import (
    MEASURED,
    latest_entries,
    read_entries,
    typed_entries,
)
from core.mastitis.model import CODES, CodeModel
from core.records.measures import LABELS
from core.records.signs import OBSERVED, SIGNS

from ..downloads import download
from ..forecast.records import example_herd, herd_intake
from ..intake import Intake
from ..text import inert
from ..understood import show_readings
from ..work import own, remembered
from .answer import HEADLINES
from .form import PADDLE, number_fields, prompt

BLANK_ROWS = 5


def show_typed_table(model: CodeModel) -> None:
    st.markdown("One row per cow. Only the SCC is needed; leave blank what you do not know.")
    count, *numbers = number_fields(model)
    types = {
        "cow": "str",
        count: float,
        **dict.fromkeys(SIGNS, bool),
        "cmt": "str",
        **dict.fromkeys(numbers, float),
    }
    # The editor forgets its edits whenever it is off screen, so it restarts from the last result.
    key = f"editor_{'_'.join(numbers)}"
    if key not in st.session_state:
        last = st.session_state.get("typed_rows", pd.DataFrame(index=range(BLANK_ROWS)))
        start = last.reindex(columns=list(types))
        start[SIGNS] = start[SIGNS].eq(True)
        st.session_state["editor_start"] = start.astype(types).reset_index(drop=True)
    headers = {name: LABELS[name] for name in ("cow", *SIGNS)} | {
        name: prompt(name) for name in (count, *numbers)
    }
    typed = st.session_state["typed_rows"] = st.data_editor(
        st.session_state["editor_start"],
        key=key,
        num_rows="dynamic",
        hide_index=True,
        placeholder="",
        column_config=headers
        | {"cmt": st.column_config.SelectboxColumn(LABELS["cmt"], options=list(PADDLE))},
        alt="Cow records to type in",
    )
    typed = typed.reset_index(drop=True)
    used = typed.drop(columns=SIGNS).notna().any(axis=1) | typed[SIGNS].eq(True).any(axis=1)
    if used.any():
        names = typed["cow"].fillna(pd.Series(typed.index + 1).map("Row {}".format))
        entries = typed_entries(typed.assign(cow=names, cmt=typed["cmt"].map(PADDLE))[used])
        _show_codes(code_entries(entries, model))


def show_file(model: CodeModel) -> None:
    intake = own("cow_intake", lambda: Intake("cows", read_entries, ["cow", *MEASURED, *OBSERVED]))
    intake.read = partial(read_entries, required=model.required)
    intake.uploader(
        "A file of cow records", "One row per cow, with her SCC and whatever else you have."
    )
    intake.show_problem()
    if file := intake.result:
        unit = file.readings[0].scc_unit.in_words
        with st.expander(
            f"{len(file.entries):,} rows, with SCC read as {unit}.", icon=":material/check_circle:"
        ):
            show_readings(intake, file.readings)
        _code_and_show("file_codes", file.entries, model)


def show_loaded_herd(model: CodeModel) -> None:
    records = herd_intake().result
    table = records.table if records else example_herd()
    if records:
        st.markdown(
            f"The latest test ({table['test_date'].max():%d %b %Y}) from the SCC forecast page."
        )
    else:
        st.info("This is the **simulated example herd**. Upload your own on the SCC forecast page.")
    _code_and_show(
        "herd_codes", remembered("herd_entries", (table,), lambda: latest_entries(table)), model
    )


def _code_and_show(key: str, entries: pd.DataFrame, model: CodeModel) -> None:
    if missing := missing_inputs(entries, model):
        st.error(inert(f"Your model also needs columns for: {', '.join(missing)}."))
        return
    coded = remembered(
        key, (entries, model), lambda: code_entries(entries, model), "Coding the cows"
    )
    _show_codes(coded.assign(herd=entries["herd"]) if entries["herd"].nunique() > 1 else coded)


def _show_codes(coded: pd.DataFrame) -> None:
    counts = coded["code"].value_counts()
    with st.container(horizontal=True):
        for code in reversed(CODES):
            st.metric(
                f"Code {code}: {HEADLINES['healthy'] if code == 'I' else MEANINGS[code]}",
                f"{counts.get(code, 0):,} of {len(coded):,}",
                border=True,
            )
    if "" in counts:
        st.caption(f"{counts['']:,} with no usable SCC got no code. They are last in the list.")
    chance = partial(st.column_config.NumberColumn, format="%.0f%%", width=60)
    shares = {f"p_{code}": 100 * coded[f"p_{code}"] for code in CODES}
    st.dataframe(
        coded.assign(**shares).sort_values(["code", "p_III"], ascending=False),
        hide_index=True,
        placeholder="",
        column_order=[
            *coded.columns.intersection(["herd"]),
            "cow",
            "code",
            "next_step",
            "reason",
            *shares,
        ],
        column_config={
            "herd": "Herd",
            "cow": "Cow",
            "code": "Code",
            "next_step": "Next step",
            "reason": "Why",
        }
        | {
            f"p_{code}": chance(code, help=f"Chance of code {code}, from the records alone")
            for code in CODES
        },
        alt="Each cow's code, most urgent first",
    )
    st.caption(
        "The chances are from the records alone. A rule can set a higher code than they suggest."
    )
    download("Codes (CSV)", lambda: to_csv(code_table(coded)), "mastitis-codes.csv")
