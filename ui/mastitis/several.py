"""Several cows at once: typed into a table, read from a file, or taken from the loaded herd."""

from functools import partial

import pandas as pd
import streamlit as st

from core.csv_export import to_csv
from core.mastitis.coding import missing_inputs, sickest_first
from core.mastitis.entries import EntryFile, herd_entries, read_entries_and_events
from core.mastitis.findings import Urgency
from core.mastitis.model import CODES, CodeModel, shipped_code_model
from core.records.fields import MEASURED, OBSERVED
from core.records.reader import file_notes
from core.report.mastitis.codes import code_table, worded_codes
from core.report.mastitis.names import MEANINGS, input_label
from core.report.mastitis.steps import HEADLINES
from core.units import counted

from ..events.cow_lists import button_columns, with_buttons
from ..farm.on_show import farm_on_show, keep_out_list, showing_example
from ..state import browser
from ..state.cache import cached
from ..state.farm import current_farm
from ..upload.intake import Batch, Intake
from ..upload.questions import show_problem
from ..upload.understood import show_readings
from ..widgets.downloads import download
from ..widgets.text import inert
from .file_in_use import show_file_in_use
from .typed_table import ask_about_cows
from .unlisted import offer_to_list

FILE_FIELDS = ["cow", "test_date", *MEASURED, *OBSERVED]
# A list that is older than this says so, since its steps speak of today.
OLD_DAYS = 45
# A grid cuts long text short, so this many urgent cows are also written out.
COWS_WRITTEN_OUT = 5


def show_typed_table(model: CodeModel) -> None:
    st.markdown("One row per cow. Only the SCC is needed; leave blank what you do not know.")
    entries = ask_about_cows(model)
    if len(entries):
        coded = sickest_first(worded_codes(entries, model))
        offer_to_list(coded[entries["is_tagged"].reindex(coded.index)])
        _show_codes(coded)


def show_file(model: CodeModel) -> None:
    def read(batch: Batch) -> EntryFile:
        return read_entries_and_events(batch.open(), model.required, current_farm().milk_rules)

    intake = browser.value("cow_intake", lambda: Intake("cows", read, FILE_FIELDS))
    intake.read = read
    intake.uploader(
        "A file of cow records", "One row per cow, with her SCC and whatever else you have."
    )
    show_problem(intake)
    if file := intake.result:
        show_file_in_use(intake, file)
        unit = file.readings[0].scc_unit.in_words
        how = "How it was read" if file.readings[0].table.is_events else f"SCC was read as {unit}."
        with st.expander(how, icon=":material/check_circle:"):
            show_readings(intake, file.readings)
        for note in file_notes(file.readings):
            st.caption(inert(note))
        if (coded := _coded("file_codes", file.entries, model)) is not None:
            if all("cow" in reading.table.fields for reading in file.readings):
                offer_to_list(coded[coded["cow"] != ""])
            _show_codes(coded)


def show_loaded_herd(model: CodeModel) -> None:
    farm = farm_on_show()
    if showing_example():
        st.info("This is the **simulated example herd**. Upload your own on the SCC forecast page.")
    else:
        st.markdown("Each cow's latest test, with her recorded signs, paddle test and treatment.")
    listed = keep_out_list(showing_example())
    entries = cached("herd_entries", (listed,), lambda: herd_entries(farm.diary, listed))
    if (coded := _coded("herd_codes", entries, model)) is not None:
        _show_codes(coded, can_record=True)


def _coded(key: str, entries: pd.DataFrame, model: CodeModel) -> pd.DataFrame | None:
    """None once it has said why there is nothing to show."""
    if entries.empty:
        st.info("No cow has a count, a recent sign or a treatment.")
        return None
    if missing := missing_inputs(entries, model):
        labels = ", ".join(map(input_label, missing))
        st.warning(
            inert(f"Your model also needs columns for: {labels}. The default model was used.")
        )
        model = shipped_code_model()
    return cached(
        key,
        (entries, model),
        lambda: sickest_first(worded_codes(entries, model)),
        "Coding the cows",
    )


def _show_codes(coded: pd.DataFrame, can_record: bool = False) -> None:
    current = coded[~coded["earlier_record"]]
    _say_when(current, len(coded) - len(current))
    _show_totals(current)
    _write_out_urgent(current)
    _show_list(coded, can_record)
    download("Codes (CSV)", lambda: to_csv(code_table(coded)), "mastitis-codes.csv")


def _say_when(current: pd.DataFrame, earlier: int) -> None:
    latest = current["test_date"].max()
    if pd.isna(latest):
        return
    sentences = [f"As of {latest:%d %b %Y}."]
    if (pd.Timestamp.today() - latest).days > OLD_DAYS:
        sentences.append("**That is some time ago:** the steps were for that day.")
    if earlier:
        sentences.append(
            f"The list ends with {counted(earlier, 'earlier record')}, not counted here."
        )
    st.markdown(" ".join(sentences))


def _show_totals(current: pd.DataFrame) -> None:
    counts = current["code"].value_counts()
    meanings = MEANINGS | {"I": HEADLINES[Urgency.HEALTHY]}
    with st.container(horizontal=True):
        for code in reversed(CODES):
            st.metric(
                f"Code {code}: {meanings[code]}",
                f"{counts.get(code, 0):,} of {len(current):,}",
                border=True,
            )
    if "" in counts:
        st.caption(f"{counts['']:,} got no code. The list says why.")


def _write_out_urgent(current: pd.DataFrame) -> None:
    urgent = current[current["urgency"] <= Urgency.UNCLEAR_SIGN]
    herds = current["herd"].nunique() > 1
    lines = [
        f"- **{inert(f'{cow.cow} ({cow.herd})' if herds else cow.cow)}: {cow.next_step}** "
        f"{inert(cow.why)}"
        for cow in urgent.head(COWS_WRITTEN_OUT).itertuples()
    ]
    if len(urgent) > len(lines):
        lines.append(f"- And {len(urgent) - len(lines):,} more, next in the list.")
    if lines:
        st.markdown("\n".join(["**See to these first**", "", *lines]))


def _show_list(coded: pd.DataFrame, can_record: bool) -> None:
    chance = partial(st.column_config.NumberColumn, format="%.0f%%", width=60)
    shares = {f"p_{code}": 100 * coded[f"p_{code}"] for code in CODES}
    known = {"herd": coded["herd"].ne("").any(), "test_date": coded["test_date"].notna().any()}
    columns = ["cow", "code", *filter(known.get, known), "next_step", "why", *shares]
    listing = coded.assign(**shares)[columns]
    st.dataframe(
        with_buttons(listing.rename(columns={"cow": "Cow"})) if can_record else listing,
        hide_index=True,
        placeholder="",
        column_config={
            **(button_columns("codes", coded, showing_example()) if can_record else {}),
            "herd": "Herd",
            "test_date": st.column_config.DateColumn("Date", format="D MMM YYYY"),
            "cow": "Cow",
            "code": "Code",
            "next_step": "Next steps",
            "why": "Why",
            **{
                f"p_{code}": chance(code, help=f"Chance of code {code}, from the records alone")
                for code in CODES
            },
        },
        alt="Each cow's code, sickest first",
    )
    st.caption(
        "Sickest first. Double-click a cell to read all of it. The chances are from the records "
        "alone, and a rule can set a higher code than they suggest."
    )
