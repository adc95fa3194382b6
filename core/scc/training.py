"""Trains the shipped forecaster in torch and exports it to ONNX."""

import io
import warnings

import numpy as np
import onnx
import pandas as pd
import torch

from ..progress import Progress, silent
from ..records.timeline.pooling import as_tests
from .augment import TARGETS, varied_herds
from .features import features
from .forecaster import FORMAT
from .network import CowNetwork, Ensemble, negative_log_likelihood
from .sequences import batches

MEMBERS = 6
EPOCHS = 35
TESTS_PER_BATCH = 1536
LEARNING_RATE = 4e-3
WEIGHT_DECAY = 0.15
HORIZON_WEIGHTS = (1.0, 0.3, 0.2, 0.2)


def train_forecaster(
    table: pd.DataFrame,
    *,
    members: int = MEMBERS,
    epochs: int = EPOCHS,
    seed: int = 0,
    progress: Progress = silent,
) -> bytes:
    """Train an ensemble on a checked table and return it as an ONNX file."""
    table, rng = as_tests(table, replay=True), np.random.default_rng(seed)
    torch.manual_seed(seed)
    # The matrices are too small to share between threads, and one thread repeats exactly.
    torch.set_num_threads(1)
    inputs = features(table).shape[1]
    networks = [CowNetwork(inputs) for _ in range(members)]
    for number, network in enumerate(networks):
        optimiser = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
        for epoch in range(epochs):
            done = epoch / epochs
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 + np.cos(np.pi * done)) / 2
            _train_epoch(network, optimiser, varied_herds(table, rng), rng)
            progress((number + done) / members, "Training the forecaster")
    return _export(Ensemble(networks).eval(), inputs)


def _train_epoch(
    network: CowNetwork,
    optimiser: torch.optim.Optimizer,
    table: pd.DataFrame,
    rng: np.random.Generator,
) -> None:
    inputs = torch.from_numpy(features(table))
    targets = torch.tensor(table[TARGETS].to_numpy(np.float32))
    weights = torch.tensor(HORIZON_WEIGHTS) * ~targets.isnan()
    targets = targets.nan_to_num()
    # Animals are shuffled first, or each batch would hold the cows of a single herd.
    animal = table["animal"].to_numpy()
    shuffled = rng.permutation(animal.max() + 1)[animal]
    order = np.argsort(shuffled, kind="stable")
    epoch = list(batches(shuffled[order], weights.numpy()[order, 0] > 0, TESTS_PER_BATCH))
    for index in rng.permutation(len(epoch)):
        batch = epoch[index]
        rows = order[batch.rows]
        mixture = network(inputs[order[batch.steps]], torch.from_numpy(batch.wanted))
        loss = negative_log_likelihood(mixture, targets[rows]) * weights[rows]
        optimiser.zero_grad()
        (loss.sum() / TESTS_PER_BATCH).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()


def _export(ensemble: Ensemble, inputs: int) -> bytes:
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
    onnx.helper.set_model_props(model, {"format": FORMAT})
    return bytes(model.SerializeToString())
