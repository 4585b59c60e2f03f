"""Marking the lines of print in a photo, and which look like titles. The model's card is models/README.md."""

from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels
from companion.vision.runtime import MODELS, Model
from companion.vision.text.lines import TextLine
from companion.vision.text.recogniser import with_margins
from companion.vision.views import View

CELL = 4  # pixels from one output to the next; a line's core is marked at twice that resolution
CORE, THINNEST_CORE, INSET = (
    0.5,
    2.4,
    0.15,
)  # the core's share of a capital, its least pixels, its ends' inset
USUAL_HEIGHT = 10  # pixels of a capital
MIDDLE, SPREAD = 128, 64  # of the input's levels
IN_CORE, LEAST_INK = -0.9, 0.42  # a logit, and a core's mean probability


class Channel(IntEnum):
    """The model's outputs, after four logits for the cell's quarters being in a line's core."""

    HEIGHT = 4
    """The logarithm of a capital's height over `USUAL_HEIGHT`."""
    AXIS = 5
    """The cosine and sine of twice the line's angle."""
    WAY = 7
    """The cosine and sine of the angle along which it reads."""
    SLANT = 9
    TITLE = 10


CHANNELS = 11


class Spotter:
    def __init__(self, model: Path = MODELS / "spotter.onnx") -> None:
        self._model = Model(model, large=True)

    def spot(self, view: View) -> list[TextLine]:
        """Capitals should be 4 to 40 pixels high in the view. The lines are placed in the photo."""
        output = self._model(view.blob(MIDDLE, SPREAD))[0]
        rows, columns = output.shape[1:]
        core = output[:4].reshape(2, 2, rows, columns).transpose(2, 0, 3, 1).reshape(2 * rows, 2 * columns)
        count, labels = cv2.connectedComponents((core > IN_CORE).view(np.uint8), connectivity=4)
        if count == 1:
            return []
        where = np.flatnonzero(labels)
        where = where[np.argsort(labels.ravel()[where], kind="stable")]
        number, (y, x) = labels.ravel()[where] - 1, np.divmod(where, 2 * columns)
        starts, ink = np.flatnonzero(np.diff(number, prepend=-1)), 1 / (1 + np.exp(-core[y, x]))
        total = np.add.reduceat(ink, starts)

        def mean(values: Floats) -> Floats:
            return np.asarray(np.add.reduceat(values * ink, starts, axis=-1) / total)

        # Points and directions are complex numbers.
        told, points = mean(output[:, y // 2, x // 2]), (x + 0.5 + 1j * (y + 0.5)) * CELL / 2
        height, centre = USUAL_HEIGHT * np.exp(told[Channel.HEIGHT]), mean(points)
        offsets = points - centre[number]
        # A long core shows its own angle best, and a short one leaves it to the model.
        axis = mean(offsets * offsets) + (told[Channel.AXIS] + 1j * told[Channel.AXIS + 1]) * height**2 / 3
        along = np.exp(0.5j * np.angle(axis))
        way = ((told[Channel.WAY] + 1j * told[Channel.WAY + 1]) / along).real
        along = np.where(way < 0, -along, along)
        reach, inset = (offsets / along[number]).real, INSET * height + CELL / 4
        start = centre + along * (np.minimum.reduceat(reach, starts) - inset)
        end = centre + along * (np.maximum.reduceat(reach, starts) + inset)
        down = along * (1j + told[Channel.SLANT]) * height / 2
        corners = np.stack([start - down, end - down, end + down, start + down], axis=1)
        quads = with_margins(view.in_photo(np.stack([corners.real, corners.imag], axis=2)))
        ink = total / np.diff(starts, append=len(where))
        kept = np.flatnonzero((ink >= LEAST_INK) & (total * 4 > 0.15 * height**2))
        return [TextLine(quads[at], float(ink[at]), title=float(told[Channel.TITLE, at])) for at in kept]


def as_input(pixels: Pixels) -> Floats:
    return (pixels - np.float32(MIDDLE)) * np.float32(1 / SPREAD)
