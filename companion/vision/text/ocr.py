"""RapidOCR's bundled recogniser, driven directly, since its own wrapper gives no letter's chances."""

from importlib.metadata import distribution
from pathlib import Path

import cv2
import numpy as np

from companion.vision.arrays import Pixels, Quad
from companion.vision.geometry import sides, straighten
from companion.vision.runtime import Model
from companion.vision.text.prints import Print

LINE_HEIGHT = 48  # what the recogniser takes
POSSIBLE = 1e-4  # characters that never reach this probability are not kept


def rapidocr_model() -> Path:
    return Path(str(distribution("rapidocr").locate_file("rapidocr/models/PP-OCRv6_rec_small.onnx")))


class Ocr:
    def __init__(self) -> None:
        self._recogniser = Model(rapidocr_model())
        self._alphabet = ["", *self._recogniser.metadata["character"].splitlines(), " "]

    def recognise(self, pixels: Pixels, line: Quad, squeeze: float = 1.0) -> Print:
        """Read along `line`'s first edge. Time goes with width, so a `squeeze` under 1 is quicker."""
        long, short = sides(line)
        width = int(np.clip(LINE_HEIGHT * long / max(short, 1) * squeeze / 8, 6, 100)) * 8
        strip = _stretched(straighten(pixels, line, width, LINE_HEIGHT))
        blob = cv2.dnn.blobFromImage(strip, 1 / 127.5, mean=(127.5, 127.5, 127.5), swapRB=True)
        steps = self._recogniser(blob)[0]
        possible = np.flatnonzero(steps.max(axis=0) > POSSIBLE)
        return Print.of([self._alphabet[index] for index in possible], steps[:, possible])


def _stretched(picture: Pixels) -> Pixels:
    """With its contrast stretched, up to fourfold."""
    counts = np.cumsum(np.bincount(picture[::2, ::2].ravel(), minlength=256))
    dark, light = np.searchsorted(counts, (0.01 * counts[-1], 0.99 * counts[-1])).tolist()
    gain = min(4.0, 235 / max(light - dark, 1))
    return cv2.addWeighted(picture, gain, picture, 0, 128 - gain * (dark + light) / 2)
