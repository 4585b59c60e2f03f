"""Where the parts of a Death Valley card's face lie, and what colour they are.

Places on a face are fractions of its width and height.
"""

import numpy as np

from companion.vision.arrays import Floats, Pixels

Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""

SHAPE = 88 / 62.5
TAB_RIGHT, TAB_BOTTOM, BAND_TOP, NOTE_LEFT = 0.17, 0.33, 0.75, 0.75
TAB: Box = (0.015, 0.02, 0.155, 0.31)
BAND: Box = (0.03, 0.765, 0.72, 0.835)
PANEL: Box = (0.03, 0.865, 0.72, 0.98)
NOTE: Box = (0.78, 0.74, 0.98, 0.97)
CREAM = np.array([238, 228, 212], np.float32)
"""Between the printed tab's colour and a yellower cream. Faces are white-balanced to this."""

_LIKE = 45  # levels of RGB distance, at which a colour is no longer taken for another


def part(picture: Floats, box: Box) -> Floats:
    height, width = picture.shape[:2]
    return picture[
        round(box[1] * height) : round(box[3] * height), round(box[0] * width) : round(box[2] * width)
    ]


def usual(colours: Floats) -> Floats:
    return np.asarray(np.median(colours.reshape(-1, 3), axis=0), np.float32)


def lightest(colours: Floats, share: float = 0.45) -> Floats:
    """The colour of the paper, where there is print on it."""
    colours = colours.reshape(-1, 3)
    return usual(colours[np.argsort(colours.min(axis=1))[-max(1, int(share * len(colours))) :]])


def balanced(face: Pixels) -> Floats:
    """A straightened face as it would look in white light, judging by its tab. Levels may pass 255."""
    step = max(1, face.shape[1] // 160)
    return np.asarray(face * (CREAM / np.maximum(lightest(part(face[::step, ::step], TAB)), 8)), np.float32)


def magnitude(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("...c,...c", vectors, vectors)))


def nearness(view: Floats, colour: Floats) -> Floats:
    return np.asarray(np.exp(-((magnitude(view - colour) / _LIKE) ** 2)))
