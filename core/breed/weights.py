"""Finds the backbone's weights: in the user's folder, in the local cache, or on Hugging Face."""

import os
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..progress import Progress, silent

ARCHITECTURE = "vit_base_patch14_reg4_dinov2"
REPOSITORY = f"timm/{ARCHITECTURE}.lvd142m"
# The heads fit exactly these weights.
REVISION = "3b06466a5548c52b8b98822e1390987695fcbf82"
FILE = "model.safetensors"
FOLDER_SETTING = "HERDLENS_BACKBONE"
DOWNLOADING = "Downloading the photo model (350 MB), this once"
# The hub's own transfer, Xet, reports from threads of its own, through which it cannot be
# cancelled. Small chunks keep the bar moving on a slow line.
PLAIN_TRANSFER = {"HF_HUB_DISABLE_XET": True, "DOWNLOAD_CHUNK_SIZE": 2**18}


def find_weights(progress: Progress = silent) -> Path:
    if folder := os.environ.get(FOLDER_SETTING):
        if not (Path(folder) / FILE).is_file():
            raise InputError(f"{FOLDER_SETTING} names {folder}, but {FILE} is not in that folder.")
        return Path(folder) / FILE

    from huggingface_hub import try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(REPOSITORY, FILE, revision=REVISION)
        return Path(cached if isinstance(cached, str) else _download(progress))
    except Exception as error:  # The hub's, its HTTP client's and the disk's share no base class.
        raise InputError(
            "The photo model could not be downloaded. Connect to the internet and try again. Or "
            f"fetch {FILE} from huggingface.co/{REPOSITORY} on another computer, put it in a "
            f"folder here, and set {FOLDER_SETTING} to that folder."
        ) from error


def _download(progress: Progress) -> str:
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
    from tqdm import tqdm

    class Bar(tqdm):
        def update(self, n: Any = 1) -> None:  # noqa: ANN401
            self.n += n
            progress(self.n / (self.total or float("inf")), DOWNLOADING)

        def display(self, *_: object, **__: object) -> None:
            """Progress is drawn by the caller."""

    progress(0, DOWNLOADING)
    # Asked once first: with no network, the download itself retries for half a minute.
    # The model is public, so no request carries the token of whoever is logged in here.
    get_hf_file_metadata(hf_hub_url(REPOSITORY, FILE, revision=REVISION), token=False)
    usual = {name: getattr(constants, name) for name in PLAIN_TRANSFER}
    vars(constants).update(PLAIN_TRANSFER)
    try:
        return hf_hub_download(REPOSITORY, FILE, revision=REVISION, token=False, tqdm_class=Bar)
    finally:
        vars(constants).update(usual)
