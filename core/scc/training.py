"""Trains the shipped networks in torch and exports them to ONNX."""

import io
import warnings
from dataclasses import dataclass

import numpy as np
import onnx
import pandas as pd
import torch

from ..progress import Progress, silent
from ..records.timeline.pooling import as_tests
from . import after_calving
from .augment import TARGET, Targets, varied_herds
from .features import features
from .forecaster import FORMAT
from .network import CowNetwork, Ensemble, negative_log_likelihood
from .sequences import batches
from .targets import scores_after_calving, scores_ahead

TESTS_PER_BATCH = 1536
LEARNING_RATE = 4e-3
WEIGHT_DECAY = 0.15


@dataclass(frozen=True)
class Task:
    file_format: str
    targets: Targets
    weights: tuple[float, ...]
    """Of each target, in the loss."""
    members: int
    epochs: int


NEXT_TESTS = Task(FORMAT, scores_ahead, (1.0, 0.3, 0.2, 0.2), members=6, epochs=35)
AFTER_CALVING = Task(after_calving.FORMAT, scores_after_calving, (1.0, 1.0), members=4, epochs=20)


def train_forecaster(
    table: pd.DataFrame,
    task: Task = NEXT_TESTS,
    *,
    seed: int = 0,
    progress: Progress = silent,
) -> bytes:
    """Train an ensemble on a checked table and return it as an ONNX file."""
    table, rng = as_tests(table, replay=True), np.random.default_rng(seed)
    torch.manual_seed(seed)
    # The matrices are too small to share between threads, and one thread repeats exactly.
    torch.set_num_threads(1)
    inputs = features(table).shape[1]
    networks = [CowNetwork(inputs, len(task.weights)) for _ in range(task.members)]
    for number, network in enumerate(networks):
        optimiser = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
        for epoch in range(task.epochs):
            done = epoch / task.epochs
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 + np.cos(np.pi * done)) / 2
            _train_epoch(network, optimiser, varied_herds(table, rng, task.targets), task, rng)
            progress((number + done) / task.members, "Training the forecaster")
    return _export(Ensemble(networks).eval(), inputs, task.file_format)


def _train_epoch(
    network: CowNetwork,
    optimiser: torch.optim.Optimizer,
    table: pd.DataFrame,
    task: Task,
    rng: np.random.Generator,
) -> None:
    inputs = torch.from_numpy(features(table))
    targets = torch.tensor(table.filter(like=TARGET).to_numpy(np.float32))
    weights = torch.tensor(task.weights) * ~targets.isnan()
    targets = targets.nan_to_num()
    # Animals are shuffled first, or each batch would hold the cows of a single herd.
    animal = table["animal"].to_numpy()
    shuffled = rng.permutation(animal.max() + 1)[animal]
    order = np.argsort(shuffled, kind="stable")
    epoch = list(batches(shuffled[order], weights.numpy()[order].sum(axis=1) > 0, TESTS_PER_BATCH))
    for index in rng.permutation(len(epoch)):
        batch = epoch[index]
        rows = order[batch.rows]
        mixture = network(inputs[order[batch.steps]], torch.from_numpy(batch.wanted))
        loss = negative_log_likelihood(mixture, targets[rows]) * weights[rows]
        optimiser.zero_grad()
        (loss.sum() / TESTS_PER_BATCH).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()


def _export(ensemble: Ensemble, inputs: int, file_format: str) -> bytes:
    exported = io.BytesIO()
    # The tracing exporter is deprecated, but it keeps the GRU as one operator of any length.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            ensemble,
            (torch.zeros(3, 2, inputs), torch.arange(4)),
            exported,  # type: ignore[arg-type]
            input_names=["tests", "wanted"],
            output_names=["mixture"],
            dynamic_axes={"tests": [0, 1], "wanted": [0], "mixture": [0]},
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load_from_string(exported.getvalue())
    onnx.helper.set_model_props(model, {"format": file_format})
    return bytes(model.SerializeToString())
