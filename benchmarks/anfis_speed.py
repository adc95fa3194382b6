"""Our ANFIS beside anfis-toolbox, on the same real rows."""

from functools import partial

import numpy as np
from anfis_toolbox import ANFISClassifier
from sklearn.metrics import accuracy_score
from sklearn.preprocessing import StandardScaler

from core.csv_export import to_csv
from core.mastitis.entries import read_entries
from core.mastitis.estimator import AnfisClassifier
from core.mastitis.labelled import Labelled
from core.mastitis.metrics import Metrics
from core.mastitis.model import CodeModel, Stage, input_values, shipped_code_model
from core.mastitis.pipeline import compare
from core.mastitis.simulated import PAPER_MIX, simulated_records
from core.records.opening import open_files
from core.records.sheets.containers import File
from core.records.timeline.placing import next_sampled
from core.records.timeline.runs import values_at
from core.report.mastitis.codes import worded_codes
from core.report.mastitis.names import named_metrics

from .harness import dhi_table, seconds, show

TRAINING_ROWS, SCORED_ROWS, DRAWS = 2400, 184_412, 10
INPUTS = ["scc", "dim", "milk", "protein", "parity"]


def beside_toolbox() -> None:
    """A real three-class task of the right size: the band of a cow's next count."""
    table = dhi_table()
    following = values_at(table["scc"].to_numpy(), next_sampled(table))
    rows = input_values(table, INPUTS)
    usable = ~np.isnan(rows).any(axis=1) & ~np.isnan(following)
    rows, band = rows[usable], np.digitize(following[usable], [100, 200])
    unseen = table["herd"].cat.codes.to_numpy()[usable] % 2 == 1
    draws = [
        np.random.default_rng(seed).choice(np.flatnonzero(~unseen), TRAINING_ROWS, replace=False)
        for seed in range(DRAWS)
    ]
    scaler = StandardScaler().fit(rows[~unseen])
    drawn = np.resize(np.flatnonzero(usable), SCORED_ROWS)
    entries = table.iloc[drawn].reset_index(drop=True)
    # Herdlens standardises its own inputs.
    inputs = {"Herdlens": rows, "anfis-toolbox": scaler.transform(rows)}
    models = {
        "Herdlens": AnfisClassifier(epochs=100),
        "anfis-toolbox": ANFISClassifier(
            n_mfs=2,
            mf_type="bell",
            optimizer="adam",
            epochs=100,
            learning_rate=0.05,
            random_state=0,
        ),
    }
    found = []
    for name, model in models.items():
        rows, times, accuracies = inputs[name], [], []
        for train in draws:
            times.append(seconds(partial(model.fit, rows[train], band[train]), 1))
            accuracies.append(accuracy_score(band[unseen], model.predict(rows[unseen])))
        found.append(
            {
                "Library": name,
                "Train 2,400 rows, s": float(np.median(times)),
                "Accuracy on unseen herds": f"{np.mean(accuracies):.1%} ± {np.std(accuracies):.1%}",
            }
        )
    show(f"5 inputs, 32 rules, 100 Adam epochs, {DRAWS} draws of training rows", found)

    coder = CodeModel("", [Stage(INPUTS, models["Herdlens"].system_)])
    jobs = {
        "anfis-toolbox: chances at her own count": lambda: models["anfis-toolbox"].predict_proba(
            scaler.transform(input_values(entries, INPUTS))
        ),
        "Herdlens: chances, along the SCC ladder": partial(coder.probabilities, entries),
        "Herdlens: also the code, its reasons and steps": partial(worded_codes, entries, coder),
        "Likewise, the shipped model": partial(worded_codes, entries, shipped_code_model()),
    }
    show(
        f"Scoring {SCORED_ROWS:,} records",
        [{"Job": name, "Seconds": seconds(job, 7)} for name, job in jobs.items()],
    )


def six_ways(name: str, mix: tuple[float, ...]) -> None:
    file = File("simulated.csv", to_csv(simulated_records(TRAINING_ROWS, mix)))
    records, trials = Labelled.of(read_entries(open_files([file])), "Code"), []
    took = seconds(lambda: trials.extend(compare(records, AnfisClassifier())), 1)
    rows = [
        {"Model": trial.model.name} | named_metrics(Metrics.of(trial.confusion)) for trial in trials
    ]
    show(f"Six ways on 2,400 simulated rows, {name}: {took:.0f} s", rows)


if __name__ == "__main__":
    beside_toolbox()
    six_ways("the paper's mix", PAPER_MIX)
    six_ways("equal classes", (1 / 3, 1 / 3, 1 / 3))
