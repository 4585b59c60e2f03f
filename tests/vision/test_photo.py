import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from companion.errors import BadInput
from companion.vision.photo import decode, open_photo, to_jpeg


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def red_on_the_left(width=400, height=200):
    image = Image.new("RGB", (width, height), "blue")
    image.paste("red", (0, 0, width // 2, height))
    return image


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"])
def test_rotation_is_applied_once(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    pixels = decode(saved(red_on_the_left(), kind, exif=exif.tobytes())).pixels
    assert pixels.shape == (400, 200, 3)
    assert pixels[50, 100].argmax() == 0


def test_a_large_photo_is_reduced_and_can_be_enlarged():
    photo = decode(saved(red_on_the_left(4000, 3000), "JPEG"))
    assert (photo.pixels.shape[1], photo.scale) == (2000, 2)
    assert (photo.enlarged().pixels.shape[1], photo.enlarged().scale) == (4000, 1)


def test_sixteen_bits_are_scaled_not_clipped():
    assert decode(saved(Image.fromarray(np.full((8, 8), 32768, np.uint16)), "PNG")).pixels.max() == 128


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"park,colour\n", "is not a picture"),
        (b"%PDF-1.7\n", "is a PDF"),
        (b"\0\0\0\x18ftypmp42" + bytes(40), "is a video"),
        (saved(red_on_the_left(), "JPEG")[:900], "cut off"),
        (saved(red_on_the_left(), "JPEG")[:30], "cut off"),
        (saved(red_on_the_left(), "HEIF")[:-60], "cut off"),
    ],
    ids=["empty", "text", "pdf", "video", "half a jpeg", "half a header", "half a heic"],
)
def test_what_is_not_a_photo_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        decode(data)


def test_too_many_pixels_are_refused_from_the_header():
    png = saved(red_on_the_left(), "PNG")
    header = b"IHDR" + struct.pack(">II", 20_000, 20_000) + png[24:29]
    with pytest.raises(BadInput, match="400 megapixels"):
        decode(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(BadInput, match=r"gone\.jpg"):
        open_photo(tmp_path / "gone.jpg")


def test_stored_pictures_carry_no_metadata():
    exif = Image.Exif()
    exif[0x010F] = "a phone"
    assert b"a phone" not in to_jpeg(decode(saved(red_on_the_left(), "JPEG", exif=exif)).pixels)
