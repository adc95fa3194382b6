import numpy as np
import pandas as pd
import pytest

from core.csv_export import to_csv
from core.errors import InputError
from core.mastitis.coding import scc_curve
from core.mastitis.entries import read_entries
from core.mastitis.estimator import AnfisClassifier
from core.mastitis.labelled import Labelled, label_columns
from core.mastitis.metrics import Metrics
from core.mastitis.pipeline import run_trial
from core.mastitis.reduction import by_pca, by_pearson, centroid_undersample
from core.mastitis.simulated import simulated_records
from core.mastitis.studies import ORDINARY_RISK, train_on_studies
from core.report.mastitis.names import named_metrics
from tests.files import upload

RECORDS = simulated_records(600)


def labelled(frame, label="code"):
    return Labelled.of(read_entries(upload(to_csv(frame)), ()), label)


def test_the_example_has_the_papers_mix_and_an_obvious_label():
    assert RECORDS["Code"].value_counts(normalize=True).tolist() == [0.83, 0.11, 0.06]
    assert label_columns(read_entries(upload(to_csv(RECORDS))))[0] == "Code"


def test_metrics_by_hand():
    found = named_metrics(Metrics.of(np.array([[8, 2, 0], [1, 4, 0], [0, 1, 4]])))
    assert (found["Accuracy"], found["Recall"]) == pytest.approx((0.8, 0.8))
    assert found["Precision"] == pytest.approx((8 / 9 + 4 / 7 + 1) / 3)
    assert found["Type 1 error"] == pytest.approx((1 / 10 + 3 / 15 + 0) / 3)
    assert found["F1"] == pytest.approx((16 / 19 + 8 / 12 + 8 / 9) / 3)


def test_reductions_by_hand():
    values, codes = (
        pd.DataFrame({"a": [0, 1, 2, 3], "twin": [0, 2, 4, 6], "b": [1, -1, -1, 1]}),
        np.arange(4),
    )
    assert by_pearson(values, codes).tolist() == pytest.approx([1, 1, 0])
    assert by_pca(values, codes).tolist() == pytest.approx([1 / 3] * 3)


def test_undersampling_replaces_the_large_class_by_its_centroids():
    rows, codes = centroid_undersample(
        np.array([[0.0], [2], [10], [12], [5], [6]]), np.array([0, 0, 0, 0, 1, 1])
    )
    assert sorted(zip(codes.tolist(), rows[:, 0].round(6).tolist(), strict=True)) == [
        (0, 1),
        (0, 11),
        (1, 5),
        (1, 6),
    ]


def test_a_trained_model_finds_the_codes_and_rises_with_scc():
    records = labelled(RECORDS)
    trial = run_trial(records, "pearson", AnfisClassifier())
    assert trial.confusion.sum(axis=1).tolist() == [498, 66, 36]
    assert Metrics.of(trial.confusion).recall > 0.65
    for row in range(10):
        entry = records.entries.iloc[[row]].assign(cow="")
        assert scc_curve(entry, trial.model)["code"].is_monotonic_increasing


def test_a_cow_cannot_be_memorised_across_folds():
    rng = np.random.default_rng(0)
    cows = pd.DataFrame(rng.normal(size=(60, 5)), columns=list("abcde")).assign(
        cow=range(60), code=[1, 2, 3] * 20
    )
    trial = run_trial(labelled(pd.concat([cows.round(2)] * 8)), "pearson", AnfisClassifier())
    assert Metrics.of(trial.confusion).accuracy < 0.55


@pytest.mark.parametrize(
    ("frame", "label", "message"),
    [
        (RECORDS.head(60), "code", "at least 10 of each code"),
        (RECORDS.replace({"III": "bad"}), "code", "“bad” in “Code” is not a code"),
        (RECORDS, "verdict", "No column “verdict” holds codes. Columns that could: Code"),
    ],
)
def test_unusable_labels_are_named(frame, label, message):
    with pytest.raises(InputError, match=message):
        labelled(frame, label)


@pytest.mark.parametrize("names", [("I", "II", "III"), ("1", "2", "3"), ("0", "1", "2")])
def test_a_mastitis_column_is_a_label_and_a_temperature_an_input(names):
    frame = RECORDS.replace(dict(zip(("I", "II", "III"), names, strict=True))).assign(
        Temp=np.resize([38.4, 38.9], 600), Fever=np.resize([0, 1, 0], 600)
    )
    records = labelled(frame.rename(columns={"Code": "Mastitis"}), "Mastitis")
    assert np.bincount(records.codes).tolist() == [498, 66, 36]
    assert {"Temp", "Fever", "Mastitis"} & set(records.entries) == {"Temp"}


def test_train_then_classify(herdlens, tmp_path):
    words = RECORDS.replace({"I": "Healthy", "II": "subclinical", "III": "clinical"})
    (tmp_path / "coded.csv").write_bytes(to_csv(words))
    (tmp_path / "bare.csv").write_text("scc\n80\n")
    herdlens(
        "train", "mastitis", tmp_path / "coded.csv", "--label", "Code", "--out", tmp_path / "m.json"
    )
    printed = herdlens("classify", tmp_path / "coded.csv", "--model", tmp_path / "m.json")
    assert (printed["code"] == RECORDS["Code"]).mean() > 0.75
    assert "also needs columns" in herdlens(
        "classify", tmp_path / "bare.csv", "--model", tmp_path / "m.json", refuses=True
    )


def test_case_control_sampling_and_the_farm_do_not_set_the_risk():
    rng = np.random.default_rng(0)
    farm = np.arange(2000) % 2
    noise = {
        name: rng.normal(mean, mean / 10, 2000)
        for name, mean in (
            ("scc", 200),
            ("previous_scc", 200),
            ("milk", 30),
            ("dim", 150),
            ("parity", 2),
        )
    }
    # Lactose tells only the farm, and one farm was sampled for cases far more than the other.
    study = pd.DataFrame(noise).assign(
        farm=farm,
        usual_milk=30,
        lactose=4.4 + 0.4 * farm,
        label=(rng.random(2000) < 0.2 + 0.6 * farm).astype(int),
    )
    risk = train_on_studies(study, study).probabilities(study)[:, 2]
    assert [risk[farm == f].mean() for f in (0, 1)] == pytest.approx([ORDINARY_RISK] * 2, rel=0.2)
