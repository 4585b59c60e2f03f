"""Guessing which vehicle a picture shows, and which way up. Its model card is models/vehicles.md."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels
from companion.vision.runtime import MODELS, Model

VEHICLES = ("motorhome", "airplane", "boat")
CLASSES = (*VEHICLES, *(f"{vehicle} upside down" for vehicle in VEHICLES), "none")
SIZE = (64, 48)  # width and height: about the shape of half a card


class VehicleGuesser:
    """Safe to share between threads."""

    def __init__(self, model: Path | None = None) -> None:
        self._model = Model(model or MODELS / "vehicles.onnx")

    def guess(self, pictures: Sequence[Pixels]) -> Floats:
        """Probabilities, (n, 7) over CLASSES, for RGB crops of one half of a straightened card each."""
        if len(pictures) == 0:
            return np.zeros((0, len(CLASSES)), np.float32)
        batch = prepare(np.stack([shrink(picture) for picture in pictures]))
        # A vehicle may face either way, so its mirror image is a second opinion.
        both = self._model(np.concatenate([batch, batch[..., ::-1]]))
        probabilities: Floats = both.reshape(2, len(pictures), len(CLASSES)).mean(axis=0)
        return probabilities


def shrink(picture: Pixels) -> Pixels:
    return cv2.resize(np.ascontiguousarray(picture), SIZE, interpolation=cv2.INTER_AREA)


def prepare(pictures: Pixels) -> Floats:
    """Shrunk pictures (n, 48, 64, 3) as the model's input (n, 3, 48, 64), free of brightness and cast."""
    planes = pictures.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    planes -= planes.mean(axis=(2, 3), keepdims=True)
    planes /= planes.std(axis=(1, 2, 3), keepdims=True) + 4  # the 4 keeps a blank picture's noise small
    return planes
