"""A table's photo, cut down to its cards."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from companion.vision.photos.decoding import decode, to_jpeg

if TYPE_CHECKING:
    from companion.readers.tableau.seen import SeenFace, SeenTableau

MARGIN = 0.15  # of a card's size: enough to show that no neighbour was missed


def cropped(seen: "SeenTableau") -> "SeenTableau":
    """The cards' corners become fractions of the smaller photo. Rows in doubt keep all of it."""
    faces = [face for rows in seen.players for face in rows.journey + rows.scrapbook]
    quads = np.array([face.corners for face in faces if face.corners])
    if not (seen.photo and len(quads) and all(rows.layout_sure for rows in seen.players)):
        return seen
    pixels = decode(seen.photo).pixels
    size = np.array(pixels.shape[1::-1])
    quads = quads * size
    margin = MARGIN * np.ptp(quads, axis=1).max()
    start = np.clip(quads.min(axis=(0, 1)) - margin, 0, size - 1).astype(int)
    end = np.clip(quads.max(axis=(0, 1)) + margin, start + 1, size).astype(int)

    def moved(row: "tuple[SeenFace, ...]") -> "tuple[SeenFace, ...]":
        places = [(np.reshape(face.corners, (-1, 2)) * size - start) / (end - start) for face in row]
        return tuple(
            replace(face, corners=tuple((x, y) for x, y in place.tolist()))
            for face, place in zip(row, places, strict=True)
        )

    players = (
        replace(each, journey=moved(each.journey), scrapbook=moved(each.scrapbook)) for each in seen.players
    )
    return replace(seen, players=tuple(players), photo=to_jpeg(pixels[start[1] : end[1], start[0] : end[0]]))
