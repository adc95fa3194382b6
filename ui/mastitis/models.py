"""The Models tab: the paper's pipeline on a farm's own vet-coded records."""

from typing import TYPE_CHECKING, Any

import pandas as pd
import streamlit as st

from core.csv_export import to_csv
from core.errors import InputError
from core.farm.settings import OWN_MODEL
from core.mastitis.entries import EntryFile, read_entries
from core.mastitis.labelled import Labelled, input_columns, label_columns
from core.mastitis.memberships import SHAPES
from core.mastitis.metrics import Metrics
from core.mastitis.model import CodeModel, shipped_code_model
from core.mastitis.simulated import simulated_records
from core.records.fields import MEASURED
from core.records.sheets.containers import File
from core.report.mastitis.names import input_label, named_metrics

from ..downloads import download
from ..hosting import hosting
from ..intake import Intake
from ..own_model import OwnModel
from ..text import inert
from ..visit import kept
from ..work import heavy_job, on_request

if TYPE_CHECKING:
    from core.mastitis.pipeline import Trial

EXAMPLE_NAME = "simulated-vet-codes.csv"
own_model = OwnModel("mastitis", CodeModel.from_file)


def choose_model() -> CodeModel:
    picked = own_model.pick({None: shipped_code_model().name})
    return own_model.current if picked == OWN_MODEL and own_model.current else shipped_code_model()


def show_models() -> None:
    st.markdown(
        "You do not need to train anything. If your vet has coded your records, this trains the "
        "ANFIS paper's six models on them and tests each on cows that it has not seen."
    )
    intake = kept(
        "coded_intake",
        lambda: Intake("coded", lambda batch: read_entries(batch.open(), ()), ["cow", *MEASURED]),
    )
    with st.container(horizontal=True):
        st.button(
            "Try a simulated file", on_click=lambda: intake.take([File(EXAMPLE_NAME, _example())])
        )
        download("The simulated file", _example, EXAMPLE_NAME)
    intake.uploader(
        "Vet-coded records",
        "A column of codes (I, II, III; 1, 2, 3; or words) and any columns of numbers.",
    )
    intake.show_problem()
    if file := intake.result:
        st.caption(
            inert(
                f"{', '.join(r.table.name for r in file.readings[:3])}: {len(file.entries):,} "
                f"records."
            )
        )
        _train_and_show(file)
    own_model.loader()


def _example() -> bytes:
    return to_csv(simulated_records())


def _train_and_show(file: EntryFile) -> None:
    if file.texts.columns.empty:
        st.error("No column of this file holds codes such as I, II and III.")
        return
    with st.container(horizontal=True):
        label = st.selectbox("The vet's code is in", label_columns(file), width=220)
        left_out = st.multiselect(
            "Columns to leave out", input_columns(file, label), format_func=input_label, width=260
        )
        settings: dict[str, Any] = {
            "shape": st.selectbox("Membership shape", list(SHAPES), width=150),
            "memberships": st.number_input("Memberships per input", 2, 12, width=170),
            "rules": st.number_input(
                "Or a number of rules", 2, value=None, placeholder="All", width=170
            ),
        }
    found = on_request(
        "anfis_trials",
        "Train the six models",
        (file,),
        lambda: _compare(file, label, left_out, settings),
    )
    if found:
        _results(*found)


def _compare(
    file: EntryFile, label: str, left_out: list[str], settings: dict[str, Any]
) -> tuple[Labelled, list["Trial"]]:
    records = Labelled.of(file, label, left_out)
    if len(records.codes) > hosting().training_rows:
        raise InputError(f"This page trains on at most {hosting().training_rows:,} records.")
    with heavy_job("Training") as progress:
        from core.mastitis.estimator import AnfisClassifier
        from core.mastitis.pipeline import compare

        return records, compare(records, AnfisClassifier(**settings), progress)


def _results(records: Labelled, trials: list["Trial"]) -> None:
    from . import trial_charts

    metrics = {trial.model.name: Metrics.of(trial.confusion) for trial in trials}
    scores = pd.DataFrame({name: named_metrics(found) for name, found in metrics.items()}).T
    best = trials[0].model.name
    st.markdown(
        f"**{best}** did best: it found {metrics[best].recall:.0%} of each code on "
        f"average, over {len(records.codes):,} records in five folds by cow. Always answering the "
        f"commonest code finds 33%, with {records.commonest_share:.0%} accuracy."
    )
    columns = {name: st.column_config.NumberColumn(format="%.1f%%") for name in scores}
    st.dataframe(100 * scores, column_config=columns, alt="The six models, best first")
    st.caption(
        "GD is gradient descent, PSO particle swarm and GA a genetic algorithm. Pearson or PCA "
        "picks five columns."
    )
    name = st.selectbox("Look closer at", scores.index, width=230)
    trial = trials[scores.index.get_loc(name)]
    own_model.offer(trial.model)
    trial_charts.show(records, trial)
