"""RapidOCR's two bundled models, driven directly: its own wrapper enlarges every crop to 736 pixels."""

from functools import cached_property
from importlib.metadata import distribution
from pathlib import Path

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import clockwise, sides, straighten, turned
from companion.vision.runtime import Model
from companion.vision.text.prints import Print

LINE_HEIGHT = 48  # what the recogniser takes
INK = 0.25  # the detector's probability that counts as text
POSSIBLE = 1e-4  # characters that never reach this probability are not kept


def rapidocr_model(kind: str) -> Path:
    """The file of the detector (`det`) or the recogniser (`rec`) that RapidOCR installs."""
    return Path(str(distribution("rapidocr").locate_file(f"rapidocr/models/PP-OCRv6_{kind}_small.onnx")))


class Ocr:
    def __init__(self) -> None:
        self._recogniser = Model(rapidocr_model("rec"))
        self._alphabet = ["", *self._recogniser.metadata["character"].splitlines(), " "]

    @cached_property
    def _detector(self) -> Model:
        """No card needs it."""
        return Model(rapidocr_model("det"), seldom=True)

    def detect(self, picture: Pixels) -> list[tuple[Quad, float]]:
        """Lines of text, and how likely each is, in a picture whose sides are multiples of 32.

        A quad's first edge is a long one.
        """
        heat = self._detector(_blob(picture))[0, 0]
        lines = []
        for contour in cv2.findContours(
            (heat > INK).astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE
        )[0]:
            left, top, width, height = cv2.boundingRect(contour)
            centre, size, angle = cv2.minAreaRect(contour)
            patch = heat[top : top + height, left : left + width]
            ink = float(patch[patch > INK].mean())
            if max(size) < 5 or ink < 0.45:
                continue
            if max(size) < 3 * min(size):  # too short to show its own slant
                centre, size, angle = (
                    (left + (width - 1) / 2, top + (height - 1) / 2),
                    (width - 1, height - 1),
                    0,
                )
            # The detector marks only a line's core, shrunk by a rule that this undoes.
            across, along = size[0] + 1, size[1] + 1
            grow = 1.5 * across * along / (across + along)
            quad = clockwise(cv2.boxPoints((centre, (across + grow, along + grow), angle)) + 0.5)
            long, short = sides(quad)
            lines.append((turned(quad, long < short), ink))
        return lines

    def recognise(self, pixels: Pixels, line: Quad, squeeze: float = 1.0) -> Print:
        """Read along `line`'s first edge. Time goes with width, so a `squeeze` under 1 is quicker."""
        long, short = sides(line)
        width = int(np.clip(LINE_HEIGHT * long / max(short, 1) * squeeze / 8, 6, 100)) * 8
        strip = stretched(straighten(pixels, line, width, LINE_HEIGHT))
        steps = self._recogniser(_blob(strip))[0]
        possible = np.flatnonzero(steps.max(axis=0) > POSSIBLE)
        return Print.of([self._alphabet[index] for index in possible], steps[:, possible])


def stretched(picture: Pixels) -> Pixels:
    """With its contrast stretched, up to fourfold."""
    counts = np.cumsum(np.bincount(picture[::2, ::2].ravel(), minlength=256))
    dark, light = np.searchsorted(counts, (0.01 * counts[-1], 0.99 * counts[-1])).tolist()
    gain = min(4.0, 235 / max(light - dark, 1))
    return cv2.addWeighted(picture, gain, picture, 0, 128 - gain * (dark + light) / 2)


def _blob(picture: Pixels) -> Floats:
    return cv2.dnn.blobFromImage(picture, 1 / 127.5, mean=(127.5, 127.5, 127.5), swapRB=True)
