"""Decoding a photo file, by its content, at no larger a size than the reader needs."""

import io
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageCms, ImageOps

from companion.vision.arrays import Pixels
from companion.vision.photos.limits import HEIF, check_size, decoding, inspect, read_file
from companion.vision.views import view_of

# A photo is reduced by the largest whole factor that leaves its long side at least this.
WORKING_SIDE = 1900
ALONE_ABOVE = 16 * 10**6  # pixels; one larger photo is decoded at a time, whoever asks
_STRIP_PIXELS = 2 * 10**6
_END = b"\xff\xd9"
# Bytes that decode as picture, also after whichever of the eight restart markers is due.
_NOISE = b"".join(bytes(range(1, 255)) + bytes([255, 0xD0 + marker]) for marker in (*range(8), 0))
_alone = threading.Lock()

pillow_heif.register_heif_opener()


@dataclass(frozen=True)
class Photo:
    """A photo as it is displayed, after EXIF rotation."""

    pixels: Pixels
    """RGB, possibly reduced."""
    scale: float = 1.0
    """Displayed pixels for each of `pixels`."""
    closer: Callable[[], "Photo"] | None = None
    """Kept while `pixels` is reduced, for a closer look at small cards."""

    def enlarged(self) -> "Photo":
        """The same photo with about twice the detail, or itself if the file holds no more."""
        return self.closer() if self.closer else self


@dataclass(frozen=True)
class _Decoded:
    size: tuple[int, int]
    rows: Callable[[int, int], Image.Image]
    """From one row up to another, in RGB."""
    profile: bytes | None
    orientation: int = 1

    def photo(self, side: int, full: int, closer: Callable[[], Photo]) -> Photo:
        """A large one is reduced a strip at a time, so that no second copy is made of it."""
        width, height = self.size
        factor = max(1, max(self.size) // side)
        if width * height <= ALONE_ABOVE:
            small = _reduced(self.rows(0, height), factor)
        else:
            step = factor * max(1, _STRIP_PIXELS // (width * factor))
            small = Image.new("RGB", (-(-width // factor), -(-height // factor)))
            for top in range(0, height, step):
                small.paste(_reduced(self.rows(top, min(top + step, height)), factor), (0, top // factor))
        small = _in_srgb(small, self.profile)
        small.info.clear()  # what is left of the file's metadata may be damaged
        small.getexif().clear()
        small.getexif()[ExifTags.Base.Orientation] = self.orientation
        ImageOps.exif_transpose(small, in_place=True)
        scale = full / max(small.size)
        return Photo(np.asarray(small), scale, closer if scale > 1 else None)


def open_photo(path: Path, side: int = WORKING_SIDE) -> Photo:
    """Decode the file at `path`, or raise BadInput."""
    return decode(read_file(path), str(path), side)


def decode(data: bytes, name: str = "The file", side: int = WORKING_SIDE) -> Photo:
    """Decode a file's bytes, or raise BadInput, calling the file `name`."""
    kind, pixels = inspect(io.BytesIO(data), name)
    with _alone if pixels > ALONE_ABOVE else nullcontext(), decoding(name):
        return _decode(data, kind, name, side)


def reduced(pixels: Pixels, side: int) -> Pixels:
    scale = side / max(pixels.shape)
    return pixels if scale >= 1 else view_of(pixels, scale).pixels


def to_jpeg(pixels: Pixels, quality: int = 85) -> bytes:
    """RGB pixels as a JPEG without metadata."""
    bgr = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _decode(data: bytes, kind: str, name: str, side: int) -> Photo:
    whole, full = _heif(data, name) if kind == HEIF else _other(data, kind, side)
    twice = 2 * -(-max(whole.size) // max(1, max(whole.size) // side)) - 2
    if kind == "JPEG" or full < 2 * side or side < WORKING_SIDE:
        return whole.photo(side, full, partial(decode, data, name, twice))
    # These cannot be decoded in part, so the closer look is taken now instead of decoding them twice.
    closer = whole.photo(twice, full, partial(decode, data, name, 2 * twice))
    return whole.photo(side, full, lambda: closer)


def _heif(data: bytes, name: str) -> tuple[_Decoded, int]:
    """Read from libheif's own memory, which Pillow would copy. libheif applies the rotation."""
    file = pillow_heif.open_heif(io.BytesIO(data), remove_stride=False)
    image = file[file.primary_index]
    check_size(image.size, name)
    memory, stride, width = memoryview(image.data), image.stride, image.size[0]

    def rows(top: int, end: int) -> Image.Image:
        strip = memory[top * stride : end * stride]
        return _rgb(Image.frombytes(image.mode, (width, end - top), strip, "raw", image.mode, stride))

    profile = image.info.get("icc_profile")
    return _Decoded(image.size, rows, profile if isinstance(profile, bytes) else None), max(image.size)


def _other(data: bytes, kind: str, side: int) -> tuple[_Decoded, int]:
    """With the long side of the file's picture. A JPEG is decoded at 1/2, 1/4 or 1/8 if that is enough."""
    try:
        image, full = _loaded(data, kind, side)
    except OSError:
        if kind != "JPEG":
            raise
        # Some phones leave out the end marker. If no pixel is missing, what follows the data changes nothing.
        data = data.removesuffix(b"\xff")
        image, full = _loaded(data + _END, kind, side)
        if image.tobytes() != _loaded(data + _NOISE + _END, kind, side)[0].tobytes():
            raise
    orientation = 1
    with suppress(Exception):  # damaged metadata is no reason to refuse a picture
        orientation = int(image.getexif()[ExifTags.Base.Orientation])

    def rows(top: int, end: int) -> Image.Image:
        return _rgb(image if end - top == image.height else image.crop((0, top, image.width, end)))

    return _Decoded(image.size, rows, image.info.get("icc_profile"), orientation), full


def _loaded(data: bytes, kind: str, side: int) -> tuple[Image.Image, int]:
    image = Image.open(io.BytesIO(data), formats=[kind])
    full = max(image.size)
    image.draft("RGB", (max(1, image.width * side // full), max(1, image.height * side // full)))
    image.load()
    return image, full


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Phones save in Display P3, whose numbers would pass for duller colours."""
    with suppress(OSError, ImageCms.PyCMSError):  # a damaged profile, or one of grey or CMYK
        own = ImageCms.ImageCmsProfile(io.BytesIO(profile or b""))
        if not ImageCms.getProfileDescription(own).startswith("sRGB"):
            return ImageCms.profileToProfile(image, own, ImageCms.createProfile("sRGB")) or image
    return image


def _rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # converting 16 bits to RGB would clip them instead of scaling
        return Image.fromarray((np.asarray(image) >> 8).clip(0, 255).astype(np.uint8)).convert("RGB")
    return image if image.mode == "RGB" else image.convert("RGB")


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    return image.reduce(factor) if factor > 1 else image
