"""What photos and training share: one download of the photo model, for every visitor."""

from core.breed.viewer import Viewer, start_backbone

from ..hosting import hosting
from ..jobs import SharedJob

_BACKBONE = SharedJob(start_backbone, "Starting the photo model")


def viewer() -> Viewer:
    return Viewer(_BACKBONE.result, hosting().megapixels)
