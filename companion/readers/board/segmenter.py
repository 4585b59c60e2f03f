"""The small network that tells a map's borders from its other print. See models/board.md."""

from enum import IntEnum
from functools import cache

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels
from companion.vision.runtime import MODELS, Model

STRIDE = 2  # pixels from one output to the next
BAND, OVERLAP = 208, 32  # memory goes with area, so a picture goes through in bands. Both are multiples of 16


class Layer(IntEnum):
    BORDER = 0
    """Where two territories meet, or one meets the sea, whether a line shows there or print hides it."""
    COVERED = 1
    """Names, their plates, markers, icons and whatever else hides the ground."""
    LEADER = 2
    """The line from a name to its place."""


def as_input(pixels: Pixels) -> Floats:
    return (pixels - np.float32(128)) * np.float32(1 / 64)


def segment(pixels: Pixels) -> Floats:
    """For each `Layer`, its probability at every `STRIDE`th pixel: (layers, rows, columns)."""
    height, width = pixels.shape[:2]
    padded = cv2.copyMakeBorder(pixels, 0, -height % 16, 0, -width % 16, cv2.BORDER_REPLICATE)
    model = _model()

    def band(start: int) -> Floats:
        top = max(0, start - OVERLAP)
        logits = model(as_input(padded[top : start + BAND + OVERLAP]).transpose(2, 0, 1)[None])[0]
        return np.asarray(logits[:, (start - top) // STRIDE :][:, : BAND // STRIDE])

    logits = np.concatenate([band(start) for start in range(0, len(padded), BAND)], axis=1)
    return np.asarray(1 / (1 + np.exp(-logits[:, : height // STRIDE, : width // STRIDE].clip(-20, 20))))


@cache
def _model() -> Model:
    return Model(MODELS / "segmenter.onnx", seldom=True)
