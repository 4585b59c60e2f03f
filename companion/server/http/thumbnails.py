"""Small copies of the sample photos."""

from functools import cache
from pathlib import Path

from flask import Response, abort

from companion.vision.photos.decoding import open_photo, to_jpeg

SIDE = 480


def thumbnail(photo: Path | None) -> Response:
    if photo is None:
        abort(404)
    return Response(
        _reduced(photo), mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=3600"}
    )


@cache
def _reduced(photo: Path) -> bytes:
    return to_jpeg(open_photo(photo, SIDE).pixels)
