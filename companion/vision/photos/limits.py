"""Whether a file is a photo within the limits, judged by its size and its header alone."""

import io
import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from PIL import Image

from companion.errors import BadInput

MAX_MEGAPIXELS = 250  # phones reach 200
MAX_MEGABYTES = 100
# A few rows of this length are within the megapixels, and cost far more to decode. No JPEG is longer.
MAX_SIDE = 65_535
HEIF = "HEIF"
_HEADER_BYTES = 1 << 18  # a HEIC lists its tiles there: a thousand take about 60 kB
_HEIF_SIZE = re.compile(rb"\0\0\0\x14ispe\0\0\0\0(.{8})", re.DOTALL)
_FORMATS = {
    "JPEG": rb"\xff\xd8",
    "PNG": rb"\x89PNG",
    "WEBP": rb"RIFF....WEBP",
    "AVIF": rb"....ftyp(avi[fs]|m[is]f1....(....){0,8}?avi[fs])",
    HEIF: rb"....ftyp(hei[cxms]|hev[cxms]|m[is]f1)",
    "TIFF": rb"II[*+]\0(?!....CR)|MM\0[*+]",
    "BMP": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "GIF": rb"GIF8[79]a",
}
_OTHERS = {
    "is a PDF, not a picture": rb"(\xef\xbb\xbf)?\s*%PDF",
    "is a camera's raw file, which cannot be read": rb"II\*\0....CR|....ftypcrx |FUJIFILM|IIR[OS]|IIU\0",
    "is a JPEG XL picture, which cannot be read": rb"\xff\x0a|\0\0\0\x0cJXL ",
    "is a sound recording, not a picture": rb"....ftypM4A |ID3|RIFF....WAVE",
    "is a video, not a picture": rb"....(ftyp|moov|mdat|wide)|\x1a\x45\xdf\xa3|RIFF....AVI |\0\0\x01\xba",
    "is a zip file or a document, not a picture": rb"PK\x03\x04",
    "is not a picture": rb"",
}

Image.MAX_IMAGE_PIXELS = None  # our own limit is checked from the header instead
# Pillow warns of damaged metadata, which we do not use, on the stream that is kept for errors.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")


def read_file(path: Path) -> bytes:
    """As `read_upload`, for a file on the disk or a pipe."""
    try:
        with path.open("rb") as file:
            seekable = file if file.seekable() else io.BytesIO(file.read(MAX_MEGABYTES * 10**6 + 1))
            return read_upload(seekable, str(path))
    except OSError as error:
        raise BadInput(f"Cannot open {path}: {error.strerror}. Check the file's name.") from None


def read_upload(file: IO[bytes], name: str) -> bytes:
    """A seekable file's bytes. What is no photo, or is too large, is BadInput before it is read."""
    inspect(file, name)
    file.seek(0)
    return file.read()


def inspect(file: IO[bytes], name: str) -> tuple[str, int]:
    """The format, as Pillow calls it, and the number of pixels; or BadInput."""
    length = file.seek(0, io.SEEK_END)
    file.seek(0)
    header = file.read(_HEADER_BYTES)
    if not header:
        raise BadInput(f"{name} is empty. Send the photo again.")
    kind = _first_match(_FORMATS, header)
    if kind is None:
        raise BadInput(f"{name} {_first_match(_OTHERS, header)}. Choose a JPEG, HEIC, PNG or WebP photo.")
    if length > MAX_MEGABYTES * 10**6:
        raise BadInput(f"{name} is larger than the limit of {MAX_MEGABYTES} MB. Send a smaller photo.")
    # These two formats' libraries read a whole file to open it.
    sizes = [struct.unpack(">II", size) for size in _HEIF_SIZE.findall(header) if kind in (HEIF, "AVIF")]
    if not sizes:
        file.seek(0)
        with decoding(name):
            sizes = [_size(file, kind)]
    return kind, max(check_size(size, name) for size in sizes)


def check_size(size: tuple[int, int], name: str) -> int:
    """The number of pixels, or BadInput."""
    pixels = size[0] * size[1]
    if pixels > MAX_MEGAPIXELS * 10**6:
        raise BadInput(
            f"{name} has {-(-pixels // 10**6)} megapixels, and the limit is {MAX_MEGAPIXELS}. "
            "Send a smaller photo."
        )
    if max(size) > MAX_SIDE:
        raise BadInput(
            f"{name} is {max(size):,} pixels long, and the limit is {MAX_SIDE:,}. Send a smaller photo."
        )
    return pixels


@contextmanager
def decoding(name: str) -> Iterator[None]:
    """Turn whatever a picture library makes of a damaged file into BadInput."""
    try:
        yield
    except BadInput:
        raise
    except MemoryError:
        raise BadInput(f"{name} needs more memory than this laptop has free. Send a smaller photo.") from None
    except Exception as error:  # the libraries document no list, and raise a dozen kinds
        raise BadInput(f"{name} is cut off or damaged. Send it again, or take a new photo.") from error


def _size(file: IO[bytes], kind: str) -> tuple[int, int]:
    if kind == HEIF:
        import pillow_heif

        width, height = pillow_heif.open_heif(file).size
        return width, height
    with Image.open(file, formats=[kind]) as image:
        return image.size


def _first_match(patterns: dict[str, bytes], header: bytes) -> str | None:
    return next((key for key, pattern in patterns.items() if re.match(pattern, header, re.DOTALL)), None)
