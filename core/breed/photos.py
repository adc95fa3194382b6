"""Opens a photo the right way up, in RGB, and no larger than it needs to be."""

import io
import threading
import warnings

import pillow_heif
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from ..errors import InputError

pillow_heif.register_heif_opener()

FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif")
MOST_MEGAPIXELS = 50
# A phone's "50 megapixels" is 8192 x 6144, and its "24" is 5712 x 4284.
MEGAPIXEL = 2**20
LONGEST_SIDE = 448
SHORTEST_SIDE = 32
# Only a JPEG can be decoded small. Any other takes hundreds of MB for a moment.
_ONE_AT_A_TIME = threading.Lock()


def open_photo(data: bytes, most_megapixels: int = MOST_MEGAPIXELS) -> Image.Image:
    """Raises `InputError` for anything that is not a usable photo."""
    try:
        with _ONE_AT_A_TIME, warnings.catch_warnings(action="ignore"):
            photo = _opened(data)
            if photo.width * photo.height > most_megapixels * MEGAPIXEL:
                raise Image.DecompressionBombError
            if min(photo.size) < SHORTEST_SIDE:
                raise InputError(f"It is too small: {photo.width} x {photo.height} pixels.")
            small = _upright(_shrunk(photo))
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        raise InputError(f"It is larger than the limit of {most_megapixels} megapixels.") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise InputError("It is damaged, or not a JPEG, PNG, WebP or HEIC photo.") from error
    on_white = Image.alpha_composite(Image.new("RGBA", small.size, "white"), small.convert("RGBA"))
    return on_white.convert("RGB")


def _opened(data: bytes) -> Image.Image:
    try:
        return Image.open(io.BytesIO(data), formats=FORMATS)
    except UnidentifiedImageError:
        # Pillow reads a JPEG's resolution from its EXIF, and gives up if that is garbled.
        return Image.open(io.BytesIO(data.replace(b"Exif\0\0", bytes(6), 1)), formats=["JPEG"])


def _shrunk(photo: Image.Image) -> Image.Image:
    shrink = max(1, max(photo.size) / LONGEST_SIDE)
    size = (max(1, round(photo.width / shrink)), max(1, round(photo.height / shrink)))
    # A JPEG decodes at an eighth of its size for a fraction of the work.
    photo.draft(None, size)
    if photo.mode.startswith("I"):
        photo = photo.point(lambda grey: grey / 256).convert("L")
    if photo.mode not in ("RGB", "L"):
        photo = photo.convert("RGBA" if photo.has_transparency_data else "RGB")
    return photo.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)


def _upright(photo: Image.Image) -> Image.Image:
    """Only the orientation is read, since cameras and editors garble the rest of EXIF."""
    try:
        orientation = photo.getexif().get(ExifTags.Base.Orientation)
    except Exception:  # Pillow's errors on garbled EXIF share no narrower base class.
        orientation = None
    bare = photo.copy()
    bare.info = {key: value for key, value in photo.info.items() if key == "transparency"}
    bare.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(bare)
