import contextlib
import struct

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from core.breed.photos import open_photo
from core.errors import InputError
from tests.pictures import saved

RED = Image.new("RGB", (120, 80), "red")


@pytest.mark.parametrize(
    ("data", "colour"),
    [
        *((saved(RED, kind), (255, 0, 0)) for kind in ("JPEG", "PNG", "WEBP", "HEIF")),
        (saved(RED.convert("CMYK"), "JPEG"), (255, 0, 0)),
        (saved(RED.convert("P")), (255, 0, 0)),
        (saved(Image.new("L", RED.size, 100)), (100, 100, 100)),
        (saved(Image.new("I;16", RED.size, 25_600)), (100, 100, 100)),
        (saved(Image.new("RGBA", RED.size, (0, 0, 0, 0))), (255, 255, 255)),
    ],
    ids=range(9),
)
def test_every_kind_of_photo_arrives_as_rgb(data, colour):
    photo = open_photo(data)
    assert (photo.mode, photo.size) == ("RGB", RED.size)
    np.testing.assert_allclose(photo.getpixel((60, 40)), colour, atol=6)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_large_photo_is_shrunk_and_turned_upright(kind):
    sideways, exif = Image.new("RGB", (1200, 600), "blue"), Image.Exif()
    sideways.paste("red", (0, 0, 600, 600))
    exif[0x0112] = 6
    photo = open_photo(saved(sideways, kind, exif=exif.tobytes()))
    assert photo.size == (224, 448)
    assert photo.getpixel((100, 50))[0] > 200


def exif_with(*entries):
    """Each is a tag, a type, a count and four bytes of value."""
    table = b"".join(struct.pack("<HHI4s", *entry) for entry in entries)
    return b"Exif\0\0II*\0\x08\0\0\0" + struct.pack("<H", len(entries)) + table + bytes(4)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_odd_exif_is_passed_over_but_for_the_orientation(kind):
    resolution_as_text, sideways = (0x011A, 2, 3, b"72"), (0x0112, 3, 1, b"\x06")
    assert open_photo(saved(RED, kind, exif=exif_with(sideways, resolution_as_text))).size == (
        80,
        120,
    )
    assert open_photo(saved(RED, kind, exif=b"Exif\0\0nonsense")).size == RED.size


@given(
    st.lists(
        st.tuples(
            st.sampled_from([0x0112, 0x011A, 0x0128, 0x8769, 0x8825]),
            st.integers(0, 13),
            st.integers(0, 5),
            st.binary(max_size=4),
        ),
        max_size=4,
    )
)
@example([(0x011A, 4, 2, b"\x13")])
@example([(0x0112, 4, 2, b"\x13")])
def test_no_exif_stops_a_photo(entries):
    assert sorted(open_photo(saved(RED, "JPEG", exif=exif_with(*entries))).size) == [80, 120]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"not a photo", "not a JPEG"),
        (saved(RED, "JPEG")[:400], "damaged"),
        (saved(Image.new("1", (8000, 7000))), "50 megapixels"),
        (saved(Image.new("1", (8, 8))), "too small"),
    ],
    ids=range(4),
)
def test_unusable_photos_say_why(data, message):
    with pytest.raises(InputError, match=message):
        open_photo(data)


@given(
    st.sampled_from([saved(RED, kind) for kind in ("JPEG", "PNG", "WEBP", "HEIF")]),
    st.floats(0, 1),
    st.binary(max_size=6),
)
def test_damaged_photos_open_or_give_our_own_error(data, place, inserted):
    at = int(place * len(data))
    with contextlib.suppress(InputError):
        assert open_photo(data[:at] + inserted + data[at + len(inserted) :]).mode == "RGB"
