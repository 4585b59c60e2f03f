import io
import queue
import random
import struct
import threading
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import pytest
from fuzzing import EXAMPLES
from PIL import Image

from companion.errors import BadInput
from companion.vision.photos import decoding
from companion.vision.photos.decoding import decode, open_photo, to_jpeg
from companion.vision.photos.limits import inspect, read_upload

KINDS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "BMP", "GIF")

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:PIL")  # as the product does, outside pytest


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def red_on_the_left(width=400, height=200):
    image = Image.new("RGB", (width, height), "blue")
    image.paste("red", (0, 0, width // 2, height))
    return image


def noise(width, height):
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, (height, width, 3), np.uint8))


@cache
def small(kind):
    return saved(noise(96, 64), kind)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF"])
def test_rotation_is_applied_once(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    pixels = decode(saved(red_on_the_left(), kind, exif=exif.tobytes())).pixels
    assert pixels.shape == (400, 200, 3)
    assert pixels[50, 100].argmax() == 0


def test_a_large_photo_is_reduced_and_can_be_enlarged():
    found = decode(saved(red_on_the_left(4000, 3000), "JPEG"))
    assert (found.pixels.shape[1], found.scale) == (2000, 2)
    assert (found.enlarged().pixels.shape[1], found.enlarged().scale) == (4000, 1)


def test_sixteen_bits_are_scaled_not_clipped():
    assert decode(saved(Image.fromarray(np.full((8, 8), 32768, np.uint16)), "PNG")).pixels.max() == 128


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"park,colour\n", "is not a picture"),
        (b"%PDF-1.7\n", "is a PDF"),
        (b"\0\0\0\x18ftypmp42" + bytes(40), "is a video"),
        (b"\0\0\0\x14ftypqt  " + bytes(40), "is a video"),
        (b"\0\0\0\x08wide" + bytes(40), "is a video"),
        (b"\x1a\x45\xdf\xa3" + bytes(40), "is a video"),
        (b"BMW is a car, and this is a note about it", "is not a picture"),
        (b"\xff\x0a" + bytes(40), "JPEG XL"),
        (b"\0\0\0\x18ftypcrx " + bytes(40), "raw file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_photo_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        decode(data)


@pytest.mark.parametrize("kind", KINDS)
def test_a_photo_that_is_cut_off_anywhere_says_so(kind):
    data = small(kind)
    for length in (20, 30, 100, len(data) // 2, len(data) - 60):
        with pytest.raises(BadInput, match="cut off"):
            decode(data[:length])


@pytest.mark.parametrize("kind", KINDS)
def test_a_photo_with_wrong_bytes_is_read_or_refused(kind):
    luck, refused = random.Random(kind), 0
    for _ in range(EXAMPLES):
        data = bytearray(small(kind))
        for _ in range(luck.randint(1, 4)):
            data[luck.randrange(luck.choice([60, 600, len(data)]))] = luck.randrange(256)
        try:
            assert decode(bytes(data)).pixels.shape[2] == 3
        except BadInput:
            refused += 1
    assert refused


def test_damaged_metadata_is_no_reason_to_refuse_a_photo():
    assert decode(saved(red_on_the_left(), "PNG", exif=b"Exif\0\0nonsense")).pixels.shape == (200, 400, 3)


class Counted(io.BytesIO):
    taken = 0

    def read(self, size=-1):
        self.taken += len(data := super().read(size))
        return data


def claiming(kind, width, height):
    """A small file whose header gives this size."""
    data = small(kind)
    if kind == "JPEG":
        at = data.index(b"\xff\xc0") + 5
        return data[:at] + struct.pack(">HH", height, width) + data[at + 4 :]
    size = struct.pack(">II", width, height)
    if kind == "PNG":
        header = b"IHDR" + size + data[24:29]
        return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    at = data.index(b"ispe") + 8
    return data[:at] + size + data[at + 8 :]


@pytest.mark.parametrize(
    ("kind", "size", "padding", "cause"),
    [
        *((kind, (20_000, 20_000), 5, "400 megapixels") for kind in ("JPEG", "PNG", "HEIF", "AVIF")),
        ("JPEG", (25_000, 10_001), 5, "251 megapixels, and the limit is 250"),
        ("PNG", (200_000_000, 1), 5, "pixels long"),
        ("JPEG", (96, 64), 100, "limit of 100 MB"),
    ],
)
def test_what_is_too_large_is_refused_from_the_header(kind, size, padding, cause):
    file = Counted(claiming(kind, *size) + bytes(padding * 10**6))
    with pytest.raises(BadInput, match=cause):
        read_upload(file, "It")
    assert file.taken < 300_000


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "HEIF"])
def test_the_largest_photo_of_a_phone_is_within_the_limits(kind):
    assert inspect(io.BytesIO(claiming(kind, 16_320, 12_240)), "It") == (kind, 199_756_800)


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "RGB"), ("PNG", "P"), ("HEIF", "RGB"), ("HEIF", "RGBA")])
def test_a_large_photo_is_the_same_in_strips_and_is_decoded_once(monkeypatch, kind, mode):
    data = saved(noise(203, 131).convert(mode), kind)
    monkeypatch.setattr(decoding, "WORKING_SIDE", 50)
    monkeypatch.setattr(decoding, "ALONE_ABOVE", 0)
    monkeypatch.setattr(decoding, "_STRIP_PIXELS", 3000)
    found, whole = decode(data, side=50), Image.open(io.BytesIO(data)).convert("RGB")
    monkeypatch.delattr(decoding, "_decode")
    assert np.array_equal(found.pixels, whole.reduce(4))
    assert np.array_equal(found.enlarged().pixels, whole.reduce(2))


def test_one_large_photo_is_decoded_at_a_time_and_small_ones_do_not_wait(monkeypatch):
    begun, finish = queue.Queue(), threading.Event()
    monkeypatch.setattr(decoding, "_decode", lambda _, __, name, ___: (begun.put(name), finish.wait()))
    with ThreadPoolExecutor(3) as pool:
        try:
            for _ in range(2):
                pool.submit(decode, claiming("JPEG", 16_320, 12_240), "large")
            assert begun.get(timeout=30) == "large"
            time.sleep(0.05)
            pool.submit(decode, small("JPEG"), "small")
            assert (begun.get(timeout=30), begun.empty()) == ("small", True)
        finally:
            finish.set()
    assert begun.get_nowait() == "large"


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(BadInput, match=r"gone\.jpg"):
        open_photo(tmp_path / "gone.jpg")


def test_stored_pictures_carry_no_metadata():
    exif = Image.Exif()
    exif[0x010F] = "a phone"
    assert b"a phone" not in to_jpeg(decode(saved(red_on_the_left(), "JPEG", exif=exif)).pixels)
