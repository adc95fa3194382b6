"""The paper's CNN once it is trained. It runs in ONNX Runtime, so that an answer needs no torch."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PIL import Image

from ..units import Floats
from .graphs import start_graph

FILTERS = (128, 64, 32, 16, 8)
# The names under which torch saves a block's convolution and its batch norm.
PARTS = ("0.weight", "0.bias", "1.weight", "1.bias", "1.running_mean", "1.running_var")
_BLOCK = """
    filtered{n} = Conv<pads=[1, 1, 1, 1]>(maps{n}, w{n}_0, w{n}_1)
    even{n} = BatchNormalization(filtered{n}, w{n}_2, w{n}_3, w{n}_4, w{n}_5)
    positive{n} = Relu(even{n})
    maps{next} = MaxPool<kernel_shape=[2, 2], strides=[2, 2]>(positive{n})"""
GRAPH = f"""
cnn (float[1, 3, S, S] maps0) => (float[1, {FILTERS[-1]}, T, T] maps{len(FILTERS)}) {{
    {"".join(_BLOCK.format(n=n, next=n + 1) for n in range(len(FILTERS)))}
}}"""


def square_pixels(photo: Image.Image, side: int) -> np.ndarray:
    """(colour, row, column), from 0 to 255."""
    return np.asarray(photo.resize((side, side))).transpose(2, 0, 1)


class TrainedCnn:
    def __init__(self, weights: dict[str, Floats], side: int) -> None:
        """Raises `ValueError` unless the weights have the paper's shape."""
        self.weights, self.side = weights, side
        last_side, named = side // 2 ** len(FILTERS), {}
        for block, (inputs, filters) in enumerate(pairwise((3, *FILTERS))):
            for number, part in enumerate(PARTS):
                shape = (filters,) if number else (filters, inputs, 3, 3)
                array = weights[f"blocks.{block}.{part}"].reshape(shape)
                named[f"w{block}_{number}"] = array.astype(np.float32)
        self._bias = weights["connected.bias"].ravel()
        shape = len(self._bias), FILTERS[-1], last_side, last_side
        self._connected = weights["connected.weight"].reshape(shape)
        self._blocks = start_graph(GRAPH, named)

    def activations(self, photos: Sequence[Image.Image]) -> Floats:
        """(photo, class): the network's output, which is the paper's "self-transfer" feature."""
        return np.array([self._votes(photo).sum(axis=(1, 2)) for photo in photos]) + self._bias

    def focus(self, photo: Image.Image) -> Floats:
        """How much each part of the photo moved the likeliest class."""
        votes = self._votes(photo)
        return np.abs(votes[(votes.sum(axis=(1, 2)) + self._bias).argmax()])

    def _votes(self, photo: Image.Image) -> Floats:
        """(class, row, column)."""
        pixels = square_pixels(photo, self.side)[None].astype(np.float32) / 255 - 0.5
        (maps,) = self._blocks.run(None, {"maps0": pixels})
        return (self._connected * maps).sum(axis=1)
