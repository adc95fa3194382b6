"""Photos of 12 megapixels to verdicts, beside a plain Pillow and timm pipeline."""

import io
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from core.breed.model import shipped_breed_model, shipped_gate
from core.breed.photos import open_photo
from core.breed.verdict import judge
from core.breed.viewer import start_backbone
from core.breed.weights import REPOSITORY
from tests.dashboard import COMMAND

from .harness import data_folder, seconds, show, whole_process


def phone_photo(number: int = 0) -> bytes:
    """A real photo, enlarged and given sensor noise so that it is as heavy as a phone's."""
    path = sorted((data_folder() / "buffalo" / "pakistan" / "Nili-Ravi").iterdir())[number]
    pixels = np.asarray(Image.open(path).convert("RGB").resize((4000, 3000)))
    noisy = pixels + np.random.default_rng(number).integers(
        -12, 13, (3000, 4000, 1), dtype=np.int16
    )
    saved = io.BytesIO()
    Image.fromarray(noisy.clip(0, 255).astype(np.uint8)).save(saved, "JPEG", quality=90)
    return saved.getvalue()


def commands() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for number in range(50):
            Path(folder, f"{number}.jpg").write_bytes(phone_photo(number))
        runs = {
            "One photo": [Path(folder, "0.jpg")],
            "50 photos": [folder],
            "50 photos, the paper's CNN": [folder, "--model", "cnn"],
        }
        found = {name: whole_process([COMMAND, "breed", *given], 3) for name, given in runs.items()}
    show(
        "herdlens breed", [{"Photos": n, "Seconds": s, "Peak MB": m} for n, (s, m) in found.items()]
    )


def further_photos() -> None:
    import timm
    import torch

    data, look = phone_photo(), start_backbone()
    network = timm.create_model(f"hf-hub:{REPOSITORY}", pretrained=True, img_size=224).eval()
    settings = timm.data.resolve_model_data_config(network) | {"input_size": (3, 224, 224)}
    transform = timm.data.create_transform(**settings)

    @torch.inference_mode()
    def plain() -> None:
        network(transform(Image.open(io.BytesIO(data)).convert("RGB"))[None])

    jobs = {
        "Herdlens": lambda: judge([look(open_photo(data))], shipped_breed_model(), shipped_gate()),
        "Pillow and timm, same backbone at 224 pixels": plain,
    }
    show(
        f"A {len(data) / 1e6:.1f} MB JPEG",
        [{"Pipeline": name, "Seconds": seconds(job, 15)} for name, job in jobs.items()],
    )


if __name__ == "__main__":
    commands()
    further_photos()
