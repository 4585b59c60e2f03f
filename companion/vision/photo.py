"""Decoding a photo file, by its content, at no larger a size than the reader needs."""

import io
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from companion.errors import BadInput
from companion.vision.arrays import Pixels

MAX_MEGAPIXELS = 250  # phones reach 200
MAX_MEGABYTES = 100
# A JPEG is decoded at the smallest of 1/1, 1/2, 1/4 and 1/8 that leaves its long side at least this.
WORKING_SIDE = 1900
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "BMP", "GIF")

pillow_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = None  # our own limit is checked from the header instead


@dataclass(frozen=True)
class Photo:
    """A photo as it is displayed, after EXIF rotation."""

    pixels: Pixels
    """RGB, possibly reduced."""
    scale: float = 1.0
    """Displayed pixels for each of `pixels`."""
    source: bytes | None = None
    """The file, kept while `pixels` is reduced, for a closer look at small cards."""

    def enlarged(self) -> "Photo":
        """The same photo with up to twice the detail, or itself if the file holds no more."""
        if self.source is None:
            return self
        return decode(self.source, side=2 * max(self.pixels.shape) - 2)


def open_photo(path: Path, side: int = WORKING_SIDE) -> Photo:
    """Decode the file at `path`, or raise BadInput."""
    try:
        _check_bytes(path.stat().st_size, str(path))
        return decode(path.read_bytes(), str(path), side)
    except OSError as error:
        raise BadInput(f"Cannot open {path}: {error.strerror}. Check the file's name.") from None


def decode(data: bytes, name: str = "The file", side: int = WORKING_SIDE) -> Photo:
    """Decode a file's bytes, or raise BadInput, calling the file `name`."""
    _check_bytes(len(data), name)
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as image:
            width, height = image.size
            if width * height > MAX_MEGAPIXELS * 1e6:
                raise BadInput(
                    f"{name} has {width * height / 1e6:.0f} megapixels, and the limit is {MAX_MEGAPIXELS}. "
                    "Send a smaller photo."
                )
            full = max(width, height)
            image.draft("RGB", (max(1, width * side // full), max(1, height * side // full)))
            factor = max(image.size) // side
            pixels = _displayed(image, factor)
    except UnidentifiedImageError:
        raise BadInput(f"{name} {_what_it_is(data)}. Choose a JPEG, HEIC, PNG or WebP photo.") from None
    except (OSError, ValueError, EOFError, SyntaxError, RuntimeError):
        raise BadInput(f"{name} is cut off or damaged. Send it again, or take a new photo.") from None
    scale = full / max(pixels.shape[:2])
    return Photo(pixels, scale, data if scale > 1 else None)


def to_jpeg(pixels: Pixels, quality: int = 85) -> bytes:
    """RGB pixels as a JPEG without metadata."""
    bgr = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _displayed(image: Image.Image, factor: int) -> Pixels:
    if image.mode.startswith("I"):  # converting 16 bits to RGB would clip them instead of scaling
        image = image.point(lambda value: value / 256)
    if image.mode != "RGB":
        image = image.convert("RGB")
    if factor > 1:
        image = image.reduce(factor)
    ImageOps.exif_transpose(image, in_place=True)
    return np.asarray(image)


def _check_bytes(size: int, name: str) -> None:
    if size == 0:
        raise BadInput(f"{name} is empty. Send the photo again.")
    if size > MAX_MEGABYTES * 1e6:
        raise BadInput(f"{name} is larger than the limit of {MAX_MEGABYTES} MB. Send a smaller photo.")


def _what_it_is(data: bytes) -> str:
    brand = data[8:12] if data[4:8] == b"ftyp" else None
    if data.startswith((b"\xff\xd8", b"\x89PNG")) or brand in (b"heic", b"heix", b"mif1", b"avif"):
        return "is cut off or damaged"
    if data.startswith(b"%PDF"):
        return "is a PDF, not a picture"
    if brand or data.startswith(b"\x1a\x45\xdf\xa3") or data[8:12] == b"AVI ":
        return "is a video, not a picture"
    return "is not a picture"
