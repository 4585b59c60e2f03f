"""An Ultralytics pose model that was trained elsewhere on the exported dataset: a class for each face."""

import ast
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels
from companion.vision.runtime import GuardedModel

LARGEST_SIDE = 1920
CORNERS = 4 * 3  # x, y and visibility


@dataclass(frozen=True)
class PoseModel:
    model: GuardedModel
    names: tuple[str, ...]
    size: tuple[int, int]
    """Height and width of its input."""

    @classmethod
    def of(cls, model: GuardedModel) -> "PoseModel | None":
        """By what Ultralytics' export notes in it. Raises if those notes are damaged."""
        if model.metadata.get("task") != "pose":
            return None
        names, (height, width) = (ast.literal_eval(model.metadata[key]) for key in ("names", "imgsz"))
        if not 0 < min(height, width) <= max(height, width) <= LARGEST_SIDE:
            raise ValueError
        return cls(model, tuple(str(names[index]) for index in range(len(names))), (height, width))

    def sightings(self, pixels: Pixels) -> tuple[Floats, Floats, Floats]:
        """Each candidate's class, its chance, and its corners (n, 4, 2) from the card's own top left."""
        scale = min(np.divide(self.size, pixels.shape[:2]))
        height, width = np.clip(np.multiply(pixels.shape[:2], scale).round().astype(int), 1, self.size)
        canvas = np.full((*self.size, 3), 114, np.float32)  # Ultralytics' padding
        canvas[:height, :width] = cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA)
        (output,) = self.model(np.ascontiguousarray(canvas.transpose(2, 0, 1)[None] / 255))
        if len(output) == 4 + len(self.names) + CORNERS and self.model.metadata.get("end2end") != "True":
            scores, points = output[4:-CORNERS], output[-CORNERS:].T
            classes, chances = scores.argmax(axis=0), scores.max(axis=0)
        else:  # a row for each card: its box, chance, class and corners
            classes, chances, points = output[:, 5].astype(int), output[:, 4], output[:, 6:]
        if not ((classes >= 0) & (classes < len(self.names))).all():
            raise ValueError
        return classes, chances, points.reshape(len(classes), 4, 3)[..., :2] / scale
