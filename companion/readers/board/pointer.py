"""The small network that says which place a printed name stands for. See models/board.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from scipy.special import softmax

from companion.readers.board.segmenter import Layer
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.runtime import MODELS, Model, in_parallel

WINDOWS = (128, 256)  # pixels of the layers round a name. The second is for a leader that leaves the first
BEYOND = 0.02  # the chance from which it does
CELL = 2  # pixels from one output to the next
CHANNELS = len(Layer) + 3


@dataclass(frozen=True, eq=False)
class Pointed:
    spots: Floats
    """(n, 2), in pixels of the layers."""
    chances: Floats
    """That the name stands for each. What they lack of 1 is for some place farther off."""


def point(layers: Pixels, outlines: Sequence[Quad]) -> list[Pointed]:
    """`layers` are the segmenter's, and `outlines` those of names on them."""
    model = _model()

    def pointed(outline: Quad) -> Pointed:
        spots, chances, beyond = [], [], 1.0
        for side in WINDOWS:
            if beyond >= BEYOND:  # a wider window shares out only what the last one left
                logits = model(as_input(layers, outline, side).transpose(2, 0, 1)[None].copy())
                shares = beyond * softmax(np.append(logits, 0))
                spots.append(cells(outline, side))
                chances.append(shares[:-1])
                beyond = shares[-1]
        return Pointed(np.concatenate(spots), np.concatenate(chances))

    return in_parallel(pointed, outlines)


def as_input(layers: Pixels, outline: Quad, side: int) -> Floats:
    """The layers round a name, with its outline and each pixel's way from it: (side, side, CHANNELS)."""
    left, top = corner = _corner(outline, side)
    part = layers[max(0, top) : top + side, max(0, left) : left + side] * np.float32(2 / 255)
    window, name = np.zeros((side, side, CHANNELS), np.float32), np.zeros((side, side), np.uint8)
    window[max(0, -top) :, max(0, -left) :][: len(part), : part.shape[1], : len(Layer)] = part
    window[..., -3] = cv2.fillConvexPoly(name, (outline - corner).astype(np.int32), 2)
    steps = np.linspace(-side / 96, side / 96, side)
    window[..., -2], window[..., -1] = steps, steps[:, None]
    return window


def cells(outline: Quad, side: int) -> Floats:
    """The middle of each output's cell, row by row."""
    return np.asarray(
        np.indices((side // CELL,) * 2)[::-1].reshape(2, -1).T * CELL + _corner(outline, side) + 1
    )


def _corner(outline: Quad, side: int) -> Pixels:
    return np.asarray(outline.mean(axis=0).round().astype(int) - side // 2)


@cache
def _model() -> Model:
    return Model(MODELS / "pointer.onnx", seldom=True)
