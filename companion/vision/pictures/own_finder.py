"""The finder as it was fine-tuned on one owner's cards. It may have come from another owner."""

import numpy as np

from companion.errors import BadInput
from companion.vision.arrays import Floats, Pixels
from companion.vision.finder import GLANCE, Finder
from companion.vision.reading import FoundCard
from companion.vision.runtime import GuardedModel

OUTPUTS, CELL = 13, 16  # a box, a score and four corners, for each square of so many pixels


class OwnFinder:
    def __init__(self, onnx: bytes) -> None:
        """BadInput unless it gives what the shipped finder does."""
        self._finder: Finder | None = Finder(self._checked)
        try:
            self._model = GuardedModel(onnx)
            self._checked(np.zeros((1, 3, GLANCE // 2 + CELL, GLANCE), np.float32))
        except Exception:  # ONNX Runtime's errors have no common base
            raise BadInput("The fine-tuned finder is damaged.") from None

    def find(self, pixels: Pixels) -> list[FoundCard] | None:
        """None once it has failed, or gone over a limit. The shipped finder then takes over."""
        try:
            return self._finder.find(pixels) if self._finder else None
        except Exception:
            self._finder = None
            return None

    def _checked(self, picture: Floats) -> Floats:
        cells = np.asarray(self._model(picture), np.float32)
        shaped = cells.shape == (1, OUTPUTS, picture[0, 0].size // CELL**2)
        if not (shaped and np.abs(cells).max() < 100 * max(picture.shape) and cells[0, 4].max() <= 1):
            raise ValueError
        return cells
