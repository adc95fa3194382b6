"""The public photos, each with its sighting."""

import io

import numpy as np
import pandas as pd

from core.breed.photos import open_photo
from core.breed.public_set import list_photos
from core.breed.sighting import Sighting
from core.breed.viewer import start_backbone

from .harness import cached, data_folder


def public_photos() -> pd.DataFrame:
    folder = data_folder() / "buffalo"
    listed = list_photos(folder)
    photos = [open_photo((folder / file).read_bytes()) for file in listed["file"]]

    def embed() -> bytes:
        look, saved = start_backbone(), io.BytesIO()
        np.save(saved, [look(photo).vector for photo in photos])
        return saved.getvalue()

    vectors = np.load(io.BytesIO(cached("photo-vectors.npy", embed)))
    sightings = [Sighting(*seen, np.ones((1, 1))) for seen in zip(photos, vectors, strict=True)]
    return listed.assign(sighting=sightings)
