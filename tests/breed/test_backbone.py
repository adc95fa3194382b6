"""The real backbone. All but the first two tests need its weights."""

import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from core.assets import ASSETS
from core.breed.backbone import MEAN, SPREAD, load_backbone, to_eight_bits
from core.breed.weights import ARCHITECTURE
from tests.pictures import picture


def test_eight_bits_are_within_half_a_step_of_each_run():
    matrix = np.random.default_rng(0).normal(size=(3, 256)).astype(np.float32)
    matrix[0, :128], matrix[1, :128] = 0, 1000 * matrix[1, :128]
    steps, scales = to_eight_bits(matrix)
    runs = matrix.reshape(3, 2, 128)
    missed = np.abs((steps - 128.0) * scales[..., None] - runs).max(axis=2)
    assert (missed <= 1.001 * np.abs(runs).max(axis=2) / 254).all()


def test_a_missing_backbone_says_what_to_do(herdlens, tmp_path, monkeypatch):
    (tmp_path / "a.png").write_bytes(picture("Red"))
    monkeypatch.setenv("HERDLENS_BACKBONE", str(tmp_path))
    assert "model.safetensors is not in that folder" in herdlens("breed", tmp_path, refuses=True)
    (tmp_path / "model.safetensors").write_bytes(b"half a download")
    assert "is damaged" in herdlens("breed", tmp_path, refuses=True)


def test_its_vector_is_that_of_the_full_precision_network(backbone_weights):
    """Heads that users saved were taught on timm's."""
    import timm
    import torch

    network = timm.create_model(
        ARCHITECTURE, dynamic_img_size=True, checkpoint_path=backbone_weights
    ).eval()
    projections = []
    network.blocks[-1].attn.qkv.register_forward_hook(lambda *call: projections.append(call[2]))
    photo = Image.effect_mandelbrot((20 * 14, 13 * 14), (-2, -1, 1, 1), 30).convert("RGB")
    pixels = torch.tensor((np.asarray(photo) / 255 - MEAN) / SPREAD).permute(2, 0, 1)
    with torch.inference_mode():
        tokens = network.forward_features(pixels[None].float())[0]
    query, key, _ = projections[0][0].reshape(len(tokens), 3, 12, 64).unbind(1)
    attention = (torch.einsum("hd,nhd->hn", query[0], key[5:]) / 8).softmax(1).mean(0)
    parts = torch.nn.functional.normalize(torch.stack([tokens[0], attention**2 @ tokens[5:]]))
    seen = load_backbone(backbone_weights).look(photo)
    assert seen.vector @ parts.flatten().numpy() / 2**0.5 == pytest.approx(1, abs=0.003)
    assert np.abs(seen.attention.ravel() - attention.numpy()).sum() < 0.1


@pytest.mark.parametrize("model", [[], ["--model", "cnn"]])
def test_it_refuses_a_drawing_and_goes_on_past_a_bad_file_without_torch(
    backbone_weights, tmp_path, model
):
    (tmp_path / "a.jpg").write_bytes(b"broken")
    (tmp_path / "b.png").write_bytes(picture("Red"))
    script = "import sys, core.cli; core.cli.main(sys.argv[1:]); assert 'torch' not in sys.modules"
    command = [sys.executable, "-c", script, "breed", tmp_path, *model]
    ran = subprocess.run(command, cwd=ASSETS.parent, capture_output=True, text=True, check=True)
    header, *rows = (line.split(",") for line in ran.stdout.splitlines())
    assert header == ["file", "verdict", "breed", "probability", "second", "third"]
    assert [row[1] for row in rows] == ["unreadable", "not_buffalo"]
    assert "a.jpg: It is damaged" in ran.stderr


def test_the_shipped_heads_fit_the_backbone(herdlens, backbone_weights, real_data):
    """On training photos, so it measures nothing: it catches heads and backbone drifting apart."""
    photos = sorted((real_data / "buffalo" / "indian-breeds" / "Murrah").iterdir())[20:30]
    assert (herdlens("breed", *photos)["breed"] == "Murrah").sum() >= 7
    assert "breed" not in set(herdlens("breed", real_data / "buffalo" / "unlisted")["verdict"])
