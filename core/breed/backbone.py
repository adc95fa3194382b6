"""The frozen DINOv2 that turns a photo into a vector, with 8-bit weights and without torch."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from onnxruntime import InferenceSession
from PIL import Image
from safetensors import SafetensorError, safe_open

from ..errors import InputError
from ..units import Floats
from .graphs import start_graph
from .sighting import Sighting
from .weights import REPOSITORY

PATCH, PATCHES = 14, 256
BLOCKS, WIDTH, HEADS = 12, 768, 12
TRAINED_GRID = 37
MEAN, SPREAD = np.array([0.485, 0.456, 0.406]), np.array([0.229, 0.224, 0.225])
# Each run of this many weights has a scale of its own. One scale for a whole layer is too coarse.
RUN = 128
Tensors = Callable[[str], Floats]


def _linear(name: str, source: str, inputs: int, outputs: int) -> str:
    return (
        f"com.microsoft.MatMulNBits<K={inputs}, N={outputs}, bits=8, block_size={RUN}, "
        f'accuracy_level=4>({source}, {name}_steps, {name}_scales, "", "", {name}_bias)'
    )


STEM = f"""
stem (float[1, 3, H, W] pixels, int64[4] grid) => (float[1, N, {WIDTH}] tokens)
<int64[3] flat = {{1, {WIDTH}, -1}}> {{
    patches = Conv<strides=[{PATCH}, {PATCH}]>(pixels, weight, bias)
    places = Resize<mode="cubic", cubic_coeff_a=-0.5, antialias=1, exclude_outside=1>(
        positions, "", "", grid)
    placed = Add(patches, places)
    columns = Reshape(placed, flat)
    rows = Transpose<perm=[0, 2, 1]>(columns)
    tokens = Concat<axis=1>(cls_token, reg_token, rows)
}}"""
BLOCK = f"""
block (float[1, N, {WIDTH}] tokens)
    => (float[1, N, {WIDTH}] next, float[1, N, {WIDTH}] query, float[1, N, {WIDTH}] key) {{
    even = LayerNormalization<epsilon=1e-6>(tokens, norm1_weight, norm1_bias)
    all = {_linear("qkv", "even", WIDTH, 3 * WIDTH)}
    query, key, value = Split<axis=2, num_outputs=3>(all)
    attended = com.microsoft.MultiHeadAttention<num_heads={HEADS}>(query, key, value)
    mixed = {_linear("proj", "attended", WIDTH, WIDTH)}
    middle = Add(tokens, mixed)
    again = LayerNormalization<epsilon=1e-6>(middle, norm2_weight, norm2_bias)
    wide = {_linear("fc1", "again", WIDTH, 4 * WIDTH)}
    bent = Gelu(wide)
    narrow = {_linear("fc2", "bent", 4 * WIDTH, WIDTH)}
    next = Add(middle, narrow)
}}"""


class Backbone:
    """Each block is a session of its own, so that memory never holds two copies of the whole."""

    def __init__(self, weights: Path) -> None:
        try:
            # A memory map would count all 350 MB against the process.
            with safe_open(weights, "numpy", backend="pread") as file:
                self._stem = _stem(file.get_tensor)
                self._blocks = [_block(file.get_tensor, number) for number in range(BLOCKS)]
                self._gain, self._offset = map(file.get_tensor, ("norm.weight", "norm.bias"))
        except (SafetensorError, ValueError) as error:
            raise InputError(f"{weights} is damaged, or is not from {REPOSITORY}.") from error

    def look(self, photo: Image.Image) -> Sighting:
        """The photo keeps its shape: a square crop would cut off the horns."""
        across = round(np.sqrt(PATCHES * np.clip(photo.width / photo.height, 0.5, 2)))
        down = round(PATCHES / across)
        resized = photo.resize((across * PATCH, down * PATCH), Image.Resampling.BICUBIC)
        pixels = ((np.asarray(resized) / 255 - MEAN) / SPREAD).transpose(2, 0, 1)[None]
        feed = {"pixels": pixels.astype(np.float32), "grid": np.array([1, WIDTH, down, across])}
        (tokens,) = self._stem.run(None, feed)
        for block in self._blocks:
            tokens, query, key = block.run(None, {"tokens": tokens})
        centred = tokens[0] - tokens[0].mean(axis=1, keepdims=True)
        tokens = centred / centred.std(axis=1, keepdims=True) * self._gain + self._offset
        patches = slice(-across * down, None)
        attention = _attention(query[0, 0], key[0, patches])
        # Pooling by squared attention weighs the animal above her background and any caption.
        parts = np.stack([tokens[0], np.einsum("n,nd->d", attention**2, tokens[patches])])
        vector = (parts / np.linalg.norm(parts, axis=1, keepdims=True)).ravel() / 2**0.5
        return Sighting(photo, vector, attention.reshape(down, across))


def _attention(query: Floats, keys: Floats) -> Floats:
    """How one token shares its attention among the keys, averaged over the heads."""
    scores = (keys * query).reshape(len(keys), HEADS, -1).sum(axis=2) / (WIDTH / HEADS) ** 0.5
    odds = np.exp(scores - scores.max(axis=0))
    return (odds / odds.sum(axis=0)).mean(axis=1)


def _stem(tensor: Tensors) -> InferenceSession:
    positions = tensor("pos_embed").reshape(1, TRAINED_GRID, TRAINED_GRID, WIDTH)
    weights = {name: tensor(f"patch_embed.proj.{name}") for name in ("weight", "bias")}
    weights |= {name: tensor(name) for name in ("cls_token", "reg_token")}
    return start_graph(STEM, weights | {"positions": positions.transpose(0, 3, 1, 2)})


def _block(tensor: Tensors, number: int) -> InferenceSession:
    def own(name: str) -> Floats:
        return tensor(f"blocks.{number}.{name}")

    weights = {
        f"{layer}_{part}": own(f"{layer}.{part}")
        for layer in ("norm1", "norm2")
        for part in ("weight", "bias")
    }
    # A layer's outputs are multiplied by its gain, which costs nothing once it is in the scales.
    gains = {"attn.proj": own("ls1.gamma"), "mlp.fc2": own("ls2.gamma")}
    for layer in ("attn.qkv", "attn.proj", "mlp.fc1", "mlp.fc2"):
        name, gain = layer.split(".")[1], gains.get(layer, np.ones(1, np.float32))
        steps, scales = to_eight_bits(own(f"{layer}.weight"))
        weights[f"{name}_steps"], weights[f"{name}_scales"] = steps, scales * gain[:, None]
        weights[f"{name}_bias"] = own(f"{layer}.bias") * gain
    return start_graph(BLOCK, weights)


def to_eight_bits(matrix: Floats) -> tuple[np.ndarray, Floats]:
    """(output, run, step) and (output, run), such that a weight is (step - 128) * scale."""
    runs = matrix.reshape(len(matrix), -1, RUN)
    scales = np.abs(runs).max(axis=2) / 127 + np.finfo(np.float32).tiny
    steps = runs / scales[..., None]
    steps += 128.5
    return steps.astype(np.uint8), scales


load_backbone = cache(Backbone)
