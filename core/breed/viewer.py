"""Shows an album's photos to the backbone, and names those that are unreadable."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from PIL import Image

from ..errors import InputError
from ..progress import Progress, silent
from .albums import MOST_BYTES, MOST_MEGABYTES, Album
from .photos import MOST_MEGAPIXELS, open_photo
from .sighting import Sighting
from .weights import find_weights

Look = Callable[[Image.Image], Sighting]


def start_backbone(progress: Progress = silent) -> Look:
    """Downloads its weights if need be. A process starts it only once."""
    from .backbone import load_backbone

    weights = find_weights(progress)
    progress(0, "Starting the photo model")
    return load_backbone(weights).look


@dataclass(frozen=True)
class Viewer:
    start: Callable[[Progress], Look] = start_backbone
    most_megapixels: int = MOST_MEGAPIXELS

    def open(self, read: Callable[[], bytes]) -> Image.Image | str:
        """The photo, or why it cannot be used."""
        try:
            if len(data := read()) > MOST_BYTES:
                return f"It is larger than the limit of {MOST_MEGABYTES} MB."
            return open_photo(data, self.most_megapixels)
        except InputError as error:
            return str(error)

    def look_through(self, album: Album, progress: Progress = silent) -> Iterator[Sighting | str]:
        """For each photo, its sighting or why it cannot be used."""
        look = None
        for number, (_, read) in enumerate(album):
            progress(number / len(album), f"Looking at photo {number + 1:,} of {len(album):,}")
            if isinstance(photo := self.open(read), str):
                yield photo
            else:
                look = look or self.start(progress)
                yield look(photo)
