"""The small network that tells a map's borders from its other print. See models/board.md."""

from collections.abc import Mapping
from enum import IntEnum
from functools import cache

import cv2
import numpy as np
from scipy.special import expit

from companion.readers.board.fit import Fit
from companion.vision.arrays import Floats, Pixels
from companion.vision.runtime import MODELS, Model

WIDTH = 650  # pixels across the mainland, in the layers; every length on the ground is at that scale
STRIDE = 2  # pixels from one output to the next
BAND, OVERLAP = 288, 48  # memory goes with area, so a picture goes through in bands. Both are multiples of 16


class Layer(IntEnum):
    BORDER = 0
    """Where two territories meet, or one meets the sea, whether a line shows there or print hides it."""
    COVERED = 1
    """Names, their plates, markers, icons and whatever else hides the ground."""
    LEADER = 2
    """The line from a name to its place."""
    PLACE = 3
    """Where a marker stands, or a leader ends."""
    NAME = 4


class Segmented:
    """A board's picture at the one scale that is worked at, with its `layers`."""

    def __init__(self, picture: Pixels, spots: Mapping[str, Floats]) -> None:
        """`spots` are where some parks roughly are, on the picture."""
        self.scale = float(np.clip(WIDTH / max(Fit(spots).width, 1), 0.1, 1000 / max(picture.shape)))
        """Pixels here for each of the picture's."""
        size = (np.array(picture.shape[1::-1]) * self.scale).round().astype(int).clip(1)
        detail = cv2.resize(picture, (STRIDE * size).tolist(), interpolation=cv2.INTER_AREA)
        self.pixels = cv2.resize(detail, size.tolist(), interpolation=cv2.INTER_AREA)
        self.layers = segment(detail)

    def chance(self, layer: Layer) -> Floats:
        return np.asarray(self.layers[..., layer] * np.float32(1 / 255))


def as_input(pixels: Pixels) -> Floats:
    return (pixels - np.float32(128)) * np.float32(1 / 64)


def segment(pixels: Pixels) -> Pixels:
    """For every `STRIDE`th pixel, each `Layer`'s probability from 0 to 255: (rows, columns, layers)."""
    height, width = pixels.shape[:2]
    padded = cv2.copyMakeBorder(pixels, 0, -height % 16, 0, -width % 16, cv2.BORDER_REPLICATE)
    model = _model()

    def band(start: int) -> Pixels:
        top = max(0, start - OVERLAP)
        logits = model(as_input(padded[top : start + BAND + OVERLAP]).transpose(2, 0, 1)[None])[0]
        logits = logits[:, (start - top) // STRIDE :][:, : BAND // STRIDE]
        return np.dstack([cv2.convertScaleAbs(expit(layer), alpha=255) for layer in logits])

    layers = np.concatenate([band(start) for start in range(0, len(padded), BAND)])
    return np.asarray(layers[: height // STRIDE, : width // STRIDE])


@cache
def _model() -> Model:
    return Model(MODELS / "segmenter.onnx", seldom=True)
