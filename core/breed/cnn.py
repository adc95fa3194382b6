"""The five-block CNN of the buffalo paper (Agriculture 12, 1386): its training, in torch."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torchvision.transforms import v2

from ..progress import Progress, silent
from ..units import Ints
from .trained_cnn import FILTERS, TrainedCnn, square_pixels

BATCH = 8
LEARNING_RATE = 0.004
SHIFT_PIXELS = 4


class FiveBlockCnn(nn.Module):
    def __init__(self, classes: int, side: int) -> None:
        super().__init__()
        self.side = side
        self.blocks = nn.Sequential(*(_block(*sizes) for sizes in pairwise((3, *FILTERS))))
        self.connected = nn.Linear(FILTERS[-1] * (side // 2 ** len(FILTERS)) ** 2, classes)

    def forward(self, pixels: Tensor) -> Tensor:
        centred = (pixels / 255 - 0.5).contiguous(memory_format=torch.channels_last)
        activations: Tensor = self.connected(self.blocks(centred).flatten(1))
        return activations

    def trained(self) -> TrainedCnn:
        weights = {name: tensor.numpy() for name, tensor in self.state_dict().items()}
        return TrainedCnn(weights, self.side)


def _block(inputs: int, filters: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, filters, kernel_size=3, padding=1),
        nn.BatchNorm2d(filters),
        nn.ReLU(inplace=True),
        nn.MaxPool2d(2),
    )


def augmentation(side: int) -> v2.Compose:
    """Reflections, shifts, crops and random erasing."""
    return v2.Compose(
        [
            v2.RandomHorizontalFlip(),
            v2.RandomVerticalFlip(),
            v2.RandomCrop(side, padding=SHIFT_PIXELS, padding_mode="edge"),
            v2.RandomResizedCrop(side, scale=(0.8, 1), ratio=(0.9, 1.1)),
            v2.RandomErasing(p=0.25, scale=(0.02, 0.15)),
        ]
    )


def train_cnn(
    photos: Sequence[Image.Image],
    labels: Ints,
    *,
    side: int,
    epochs: int,
    seed: int = 0,
    progress: Progress = silent,
) -> TrainedCnn:
    """Train from scratch by SGD with momentum. `labels` number the classes from 0."""
    torch.manual_seed(seed)
    network = FiveBlockCnn(int(np.max(labels)) + 1, side)
    pixels = torch.tensor(np.array([square_pixels(photo, side) for photo in photos]))
    targets, augment = torch.tensor(labels), augmentation(side)
    # bfloat16 more than doubles the speed where the CPU has it, and is slow where it has not.
    in_half_precision = torch.cpu.get_capabilities().get("avx512_bf16", False)
    optimiser = torch.optim.SGD(
        network.parameters(), LEARNING_RATE, momentum=0.9, weight_decay=1e-4
    )
    # Without a falling rate, the last batch of eight photos decides how good the network is.
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, epochs)
    for epoch in range(epochs):
        for batch in torch.randperm(len(targets)).split(BATCH):
            varied = torch.stack([augment(photo) for photo in pixels[batch]])
            with torch.autocast("cpu", enabled=in_half_precision):
                loss = nn.functional.cross_entropy(network(varied), targets[batch])
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
        schedule.step()
        progress((epoch + 1) / epochs, "Training the CNN")
    return network.trained()
