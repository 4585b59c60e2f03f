"""How much photo a request may hold, and small copies of the sample photos."""

from functools import cache
from pathlib import Path

from companion.vision.photos.decoding import open_photo, to_jpeg
from companion.vision.photos.limits import MAX_MEGABYTES

HAND_BYTES = 2 * MAX_MEGABYTES * 10**6  # a photo of each holder
LIMIT = f"{MAX_MEGABYTES} MB a photo"
THUMBNAIL_SIDE = 480


@cache
def thumbnail(photo: Path) -> bytes:
    return to_jpeg(open_photo(photo, THUMBNAIL_SIDE).pixels)
