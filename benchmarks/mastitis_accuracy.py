"""The shipped ANFIS's method on unseen cows and farms, beside three simpler models."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import LeaveOneGroupOut, StratifiedGroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from core.mastitis import studies
from core.mastitis.coding import code_entries
from core.mastitis.model import CodeModel, input_values, shipped_code_model
from core.mastitis.past_tests import with_last_test
from core.records.fields import MEASURED
from core.units import Floats

from .harness import data_folder, dhi_table, show

REPEATS = 5
Split = tuple[pd.DataFrame, pd.DataFrame]


def by_cow(study: pd.DataFrame, seed: int) -> Iterator[Split]:
    folds = StratifiedGroupKFold(5, shuffle=True, random_state=seed)
    for train, test in folds.split(study, study["label"], study.get("cow", study.index)):
        yield study.iloc[train], study.iloc[test]


def by_farm(study: pd.DataFrame) -> Iterator[Split]:
    for train, test in LeaveOneGroupOut().split(study, groups=study["farm"]):
        yield study.iloc[train], study.iloc[test]


def from_records(rows: pd.DataFrame, model: CodeModel) -> pd.DataFrame:
    """Coded without the observations, which would give the label away."""
    return code_entries(rows.reindex(columns=MEASURED).assign(cow=""), model)


def rivals(train: pd.DataFrame, test: pd.DataFrame, inputs: list[str]) -> dict[str, Floats]:
    prepare = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    known, new = (
        prepare.fit_transform(input_values(train, inputs)),
        prepare.transform(input_values(test, inputs)),
    )
    models = {
        "Logistic regression": LogisticRegression(class_weight="balanced"),
        "SVM": SVC(class_weight="balanced"),
    }
    return {"SCC alone": test["scc"].to_numpy()} | {
        name: model.fit(known, train["label"]).decision_function(new)
        for name, model in models.items()
    }


def held_out(
    splits: Iterator[Split], fit: Callable[[pd.DataFrame], CodeModel], clinical: bool
) -> pd.DataFrame:
    parts = []
    for train, test in splits:
        test = test[test["day"] == 0] if clinical else test
        coded = from_records(test, fit(train))
        inputs = studies.CLINICAL_INPUTS if clinical else studies.PADDLE_INPUTS
        risk = coded["p_III"] if clinical else 1 - coded["p_I"]
        parts.append(test.assign(ANFIS=risk, code=coded["code"], **rivals(train, test, inputs)))
    return pd.concat(parts)


def figures(name: str, runs: list[pd.DataFrame], flagged: list[str]) -> dict[str, object]:
    aucs = {
        model: float(np.mean([roc_auc_score(run["label"], run[model]) for run in runs]))
        for model in ("ANFIS", "SCC alone", "Logistic regression", "SVM")
    }
    rows = pd.concat(runs)
    cases, low_controls = rows[rows["label"] == 1], rows[(rows["label"] == 0) & (rows["scc"] < 200)]
    return {
        "Split": name,
        "Cases / n": f"{len(cases) // len(runs)} / {len(runs[0])}",
        **aucs,
        f"Cases coded {' or '.join(flagged)}": f"{cases['code'].isin(flagged).mean():.1%}",
        "Others under 200,000 coded I": f"{(low_controls['code'] == 'I').mean():.1%}",
    }


def evaluate(title: str, study: pd.DataFrame, fit: Callable[[pd.DataFrame], CodeModel]) -> None:
    clinical = "day" in study
    flagged = ["III"] if clinical else ["II", "III"]
    farms = held_out(by_farm(study), fit, clinical)
    rows = [
        figures(
            "Unseen cows",
            [held_out(by_cow(study, seed), fit, clinical) for seed in range(REPEATS)],
            flagged,
        ),
        *(figures(f"Unseen farm: {farm}", [cows], flagged) for farm, cows in farms.groupby("farm")),
    ]
    show(title, rows)


def main() -> None:
    paddle, days = studies.read_studies(data_folder() / "mastitis")
    evaluate("Paddle test, AUC", paddle, lambda train: studies.train_on_studies(train, days))
    evaluate("Clinical day, AUC", days, lambda train: studies.train_on_studies(paddle, train))

    french = with_last_test(dhi_table()).dropna(subset="scc")
    files = {
        "With her last count and yield": french,
        "The test's own columns": french.drop(columns=["previous_scc", "usual_milk"]),
        "SCC only": french[["herd", "scc"]],
    }
    rows = []
    for name, tests in files.items():
        referred = from_records(tests, shipped_code_model())["code"] == "III"
        halves = referred.groupby(tests["herd"].cat.codes % 2).mean()
        rows.append(
            {
                "Given": name,
                "Herds that set the threshold": f"{halves[0]:.1%}",
                "The other herds": f"{halves[1]:.1%}",
            }
        )
    show(f"Share of {len(french):,} ordinary French tests coded III", rows)


if __name__ == "__main__":
    main()
