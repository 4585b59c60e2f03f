"""One look at an outline by the face model, whose card is models/death-valley.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import expit, softmax

from companion.death_valley import Hazard
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import fractions, straighten, widened, within
from companion.vision.inspector import as_input
from companion.vision.runtime import MODELS, Model

WIDTH, HEIGHT = 160, 112
WINDOW = widened(0.12)  # what the model is shown, in fractions of the outline
HAZARDS = (Hazard.HEAT, Hazard.TERRAIN, Hazard.FLOOD, Hazard.ANIMAL)
OUTPUTS = (1, len(HAZARDS), 1, 18)
"""Logits for being a face, the hazard and the ongoing mark; then places, in fractions of the window."""


@dataclass(frozen=True, eq=False)
class Look:
    face: float
    """The chance that the outline is near a Death Valley face, with its first edge along the top."""
    corners: Quad
    hazards: dict[Hazard, float]
    """The chance of each."""
    ongoing: float
    mark: Floats
    """Where the ongoing mark would be, in fractions of the card."""
    band: Quad
    """As long as the name's band and as high as its capitals, in fractions of the card."""
    outlined: bool = False
    """Whether the finder saw a card there too."""


class FaceNetwork:
    def __init__(self, model: Path = MODELS / "face.onnx") -> None:
        self._model = Model(model)

    def look(self, pixels: Pixels, outlines: Sequence[Quad]) -> Look:
        """The mean of what it makes of these outlines of one card."""
        windows = [within(outline, WINDOW) for outline in outlines]
        pictures = as_input(np.stack([straighten(pixels, window, WIDTH, HEIGHT) for window in windows]))
        output = self._model(np.ascontiguousarray(pictures.transpose(0, 3, 1, 2)))
        face, hazard, ongoing, points = np.split(output, np.cumsum(OUTPUTS)[:-1], axis=1)
        places = np.mean(list(map(within, windows, points.reshape(len(windows), -1, 2))), axis=0)
        corners, *band_and_mark = np.split(places, [4, 8])
        band, (mark,) = (fractions(corners, each) for each in band_and_mark)
        hazards = dict(zip(HAZARDS, softmax(hazard, axis=1).mean(axis=0).tolist(), strict=True))
        return Look(float(expit(face).mean()), corners, hazards, float(expit(ongoing).mean()), mark, band)
