"""What photos and training share: one download of the photo model, for every visitor."""

import threading

from core.breed.viewer import Look, Viewer, start_backbone
from core.progress import Progress

from ..server.hosting import hosting
from ..server.jobs import SharedJob
from ..server.memory import room_for

BACKBONE_MEGABYTES = 170
_started = threading.Event()


def _start(progress: Progress) -> Look:
    with room_for(0 if _started.is_set() else BACKBONE_MEGABYTES):
        look = start_backbone(progress)
    _started.set()
    return look


_BACKBONE = SharedJob(_start, "Starting the photo model")


def viewer() -> Viewer:
    return Viewer(_BACKBONE.result, hosting().megapixels)
