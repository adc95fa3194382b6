"""The Models tab: the paper's pipeline on a farm's own vet-coded records."""

from functools import partial
from typing import TYPE_CHECKING, Any

import pandas as pd
import streamlit as st

from core.csv_export import to_csv
from core.errors import InputError
from core.mastitis.entries import EntryFile, read_entries
from core.mastitis.labelled import Labelled, input_columns, label_columns
from core.mastitis.memberships import SHAPES
from core.mastitis.metrics import Metrics
from core.mastitis.model import shipped_code_model
from core.mastitis.simulated import simulated_records
from core.progress import Progress
from core.records.fields import MEASURED
from core.records.sheets.containers import File
from core.report.mastitis.names import input_label, named_metrics

from ..events.animal import OWN_CODE_MODEL
from ..server.hosting import hosting
from ..state import browser, tab
from ..upload.intake import Intake
from ..upload.questions import show_problem
from ..widgets.background import MASTITIS_PAGE, forget_training, train_on_request
from ..widgets.downloads import download
from .file_in_use import show_file_in_use

if TYPE_CHECKING:
    from core.mastitis.pipeline import Trial

EXAMPLE_NAME = "simulated-vet-codes.csv"


def show_models() -> None:
    OWN_CODE_MODEL.pick({None: shipped_code_model().name})
    st.markdown(
        "You do not need to train anything. If your vet has coded your records, this trains the "
        "ANFIS paper's six models on them and tests each on cows that it has not seen."
    )
    intake = browser.value(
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
    show_problem(intake)
    if file := intake.result:
        show_file_in_use(intake, file)
        _train_and_show(file)
    else:
        forget_training(MASTITIS_PAGE)
    OWN_CODE_MODEL.loader()


def _example() -> bytes:
    return to_csv(simulated_records())


def _train_and_show(file: EntryFile) -> None:
    if file.texts.columns.empty:
        st.error("No column of this file holds codes such as I, II and III.")
        return
    with st.container(horizontal=True):
        labels = label_columns(file)
        # A file with another likeliest column starts this choice afresh.
        label = st.selectbox(
            "The vet's code is in", labels, width=220, **tab.widget(f"anfis_label_{labels[0]}")
        )
        left_out = st.multiselect(
            "Columns to leave out",
            input_columns(file, label),
            format_func=input_label,
            width=260,
            **tab.widget("anfis_left_out"),
        )
        settings = _settings()
    found = train_on_request(
        MASTITIS_PAGE,
        "Train the six models",
        (file, label, *settings.values(), *sorted(left_out)),
        partial(_compare, file, label, left_out, settings),
    )
    if found:
        _results(*found)


def _settings() -> dict[str, Any]:
    number = partial(st.number_input, min_value=2, width=170)
    return {
        "shape": st.selectbox("Membership shape", SHAPES, width=150, **tab.widget("anfis_shape")),
        "memberships": number(
            "Memberships per input", max_value=12, **tab.widget("anfis_memberships")
        ),
        "rules": number(
            "Or a number of rules", value=None, placeholder="All", **tab.widget("anfis_rules")
        ),
    }


def _compare(
    file: EntryFile, label: str, left_out: list[str], settings: dict[str, Any], progress: Progress
) -> tuple[Labelled, list["Trial"]]:
    from core.mastitis.estimator import AnfisClassifier
    from core.mastitis.pipeline import compare

    records = Labelled.of(file, label, left_out)
    if len(records.codes) > hosting().training_rows:
        raise InputError(f"This page trains on at most {hosting().training_rows:,} records.")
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
    # Another winner starts the choice afresh, so that a new result opens on its best model.
    name = st.selectbox(
        "Look closer at", scores.index, width=230, **tab.widget(f"anfis_shown_{best}")
    )
    trial = trials[scores.index.get_loc(name)]
    OWN_CODE_MODEL.offer(trial.model)
    trial_charts.show(records, trial)
