"""The shipped forecaster's network, in torch. Scoring uses its ONNX export instead."""

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid, softplus

from .features import TYPICAL_SCORE

WIDTH = 48
DROPOUT = 0.1
COMPONENTS = 3


class CowNetwork(nn.Module):
    """A GRU over one animal's tests, giving a mixture of logistics for each output."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.outputs = outputs
        self.encode = nn.Sequential(nn.Linear(inputs, WIDTH), nn.ReLU(), nn.Dropout(DROPOUT))
        self.remember = nn.GRU(WIDTH, WIDTH)
        self.head = nn.Sequential(
            nn.Linear(WIDTH + inputs, 2 * WIDTH),
            nn.SiLU(),
            nn.Dropout(DROPOUT),
            nn.Linear(2 * WIDTH, outputs * 3 * COMPONENTS),
        )

    def forward(self, tests: Tensor, wanted: Tensor) -> Tensor:
        """(step, animal, input) -> (wanted, output, [weight, centre, scale], component).

        `wanted` indexes the flattened step and animal axes.
        """
        memory, _ = self.remember(self.encode(tests))
        known = torch.cat([memory.flatten(0, 1)[wanted], tests.flatten(0, 1)[wanted]], dim=1)
        weight, centre, scale = self.head(known).reshape(-1, self.outputs, 3, COMPONENTS).unbind(2)
        return torch.stack(
            [weight.softmax(-1), TYPICAL_SCORE + 2 * centre, 0.05 + softplus(scale - 0.5)], dim=2
        )


class Ensemble(nn.Module):
    """Several networks' mixtures, joined into one."""

    def __init__(self, members: list[CowNetwork]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, tests: Tensor, wanted: Tensor) -> Tensor:
        joined = torch.cat([member(tests, wanted) for member in self.members], dim=3)
        return joined * torch.tensor([[1 / len(self.members)], [1], [1]])


def negative_log_likelihood(mixture: Tensor, score: Tensor) -> Tensor:
    """The loss for each row and output."""
    weight, centre, scale = mixture.unbind(2)
    z = (score[..., None] - centre) / scale
    density = 2 * logsigmoid(z) - z - scale.log()
    return -torch.logsumexp(density + (weight + 1e-8).log(), dim=-1)
