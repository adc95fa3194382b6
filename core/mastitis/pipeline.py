"""The paper's pipeline (reduce, balance, fit), tested on cows that it has not seen."""

import time
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import StratifiedGroupKFold

from ..progress import Progress, part_of, silent
from ..units import Ints
from .estimator import AnfisClassifier, check_rule_count
from .labelled import FOLDS, Labelled
from .metrics import Metrics
from .model import CODES, CodeModel, Stage, input_values
from .reduction import KEPT_COLUMNS, REDUCTIONS, best_columns, centroid_undersample
from .trainers import TRAINERS


@dataclass(frozen=True)
class Trial:
    model: CodeModel
    """Fitted on every record."""
    confusion: Ints
    """(vet's code, model's code), from the folds."""
    seconds: float


def model_scale(entries: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(input_values(entries, list(entries)), columns=entries.columns)


def fit_model(
    entries: pd.DataFrame,
    codes: Ints,
    reduction: str,
    anfis: AnfisClassifier,
    progress: Progress = silent,
) -> CodeModel:
    values = model_scale(entries)
    inputs = best_columns(values, codes, reduction)
    filled = values[inputs].fillna(values[inputs].mean()).to_numpy()
    fitted = clone(anfis).fit(*centroid_undersample(filled, codes, anfis.random_state), progress)
    name = f"{anfis.trainer.upper()} with {'PCA' if reduction == 'pca' else 'Pearson'}"
    return CodeModel(name, [Stage(inputs, fitted.system_)])


def run_trial(
    records: Labelled, reduction: str, anfis: AnfisClassifier, progress: Progress = silent
) -> Trial:
    """Columns are chosen and classes balanced inside each training fold."""
    check_rule_count(min(KEPT_COLUMNS, records.entries.shape[1]), anfis.memberships, anfis.rules)
    folds = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=anfis.random_state)
    given = np.empty_like(records.codes)
    for fold, (train, test) in enumerate(folds.split(records.entries, records.codes, records.cows)):
        step = part_of(progress, fold, FOLDS + 1, "Testing on unseen cows")
        model = fit_model(records.entries.iloc[train], records.codes[train], reduction, anfis, step)
        given[test] = model.levels(model.probabilities(records.entries.iloc[test]))
    start = time.perf_counter()
    step = part_of(progress, FOLDS, FOLDS + 1, "Training on every cow")
    model = fit_model(records.entries, records.codes, reduction, anfis, step)
    confusion = confusion_matrix(records.codes, given, labels=range(len(CODES)))
    return Trial(model, confusion, time.perf_counter() - start)


def compare(records: Labelled, anfis: AnfisClassifier, progress: Progress = silent) -> list[Trial]:
    """All six combinations of reduction and trainer, the best F1 first."""
    pairs, trials = list(product(TRAINERS, REDUCTIONS)), []
    for number, (trainer, reduction) in enumerate(pairs):
        step = part_of(progress, number, len(pairs), f"Training model {number + 1} of {len(pairs)}")
        trials.append(run_trial(records, reduction, clone(anfis).set_params(trainer=trainer), step))
    return sorted(trials, key=lambda trial: -Metrics.of(trial.confusion).f1)
