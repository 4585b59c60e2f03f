"""A close look at each outline: is it one whole card, where exactly, and which way up.

The model's card is models/README.md.
"""

from enum import IntEnum
from pathlib import Path

import numpy as np

from companion.vision.arrays import Floats, Pixels
from companion.vision.finder import is_card_shaped
from companion.vision.geometry import UNIT, size_of, straighten, widened, within
from companion.vision.reading import FoundCard
from companion.vision.runtime import MODELS, WORKERS, Model, in_parallel
from companion.vision.views import view_of

SIDE = 80
WINDOW = widened(0.3)  # what the model is shown, in fractions of the outline
SHIFT = 0.1  # of the outline: the unit in which it moves corners
REFINEMENT = 0.5  # in that unit: a move of this size is halved, if the finder is certain
CARD_SIDE = 70  # pixels across a card, to which the photo is reduced first
BACK = 0.9  # the chance from which a card is face down: a face that is taken for a back is lost
FINDER_SHARE = 0.7  # of the say in an outline's score


class Output(IntEnum):
    CORNERS = 0
    """Four (x, y) shifts."""
    WHOLE = 8
    BACK = 9
    TOP = 10
    """Four logits, for each edge being the card's top."""


OUTPUTS = 14


class Inspector:
    def __init__(self, model: Path = MODELS / "inspector.onnx") -> None:
        self._model = Model(model)

    def inspect(self, pixels: Pixels, cards: list[FoundCard]) -> list[FoundCard]:
        """The same outlines, corrected and scored anew."""
        if not cards:
            return []
        size = size_of(*(card.corners for card in cards))
        windows = np.array([within(card.corners, WINDOW) for card in cards])
        view = view_of(pixels, min(1.0, CARD_SIDE / size), windows.reshape(-1, 2))

        def run(quads: Floats) -> Floats:
            pictures = [
                straighten(view.pixels, (quad - view.origin) / view.step, SIDE, SIDE) for quad in quads
            ]
            return self._model(np.ascontiguousarray(as_input(np.stack(pictures)).transpose(0, 3, 1, 2)))

        outputs = np.concatenate(in_parallel(run, np.array_split(windows, min(len(cards), WORKERS))))
        return [_inspected(card, output) for card, output in zip(cards, outputs, strict=True)]


def _inspected(card: FoundCard, output: Floats) -> FoundCard:
    shifts = output[: Output.WHOLE].reshape(4, 2)
    # It learned mostly from poor outlines, and sees no other card. So it may only refine a likely one.
    boldness = np.hypot(*shifts.T).mean() * card.score**4 / REFINEMENT
    corners = within(card.corners, UNIT + shifts * SHIFT / (1 + boldness**2))
    corners = corners if is_card_shaped(corners) else card.corners
    odds = np.exp(output[Output.WHOLE :].clip(-30, 30))
    whole, back = (odds[:2] / (1 + odds[:2])).tolist()
    edges = corners[[1, 2, 3, 0]] - corners
    rightwards = odds[2:] / odds[2:].sum() @ (edges / np.hypot(*edges.T)[:, None])
    score = card.score**FINDER_SHARE * whole ** (1 - FINDER_SHARE)
    return FoundCard(corners, score, back=back > BACK, rightwards=tuple(rightwards.tolist()))


def as_input(pictures: Pixels) -> Floats:
    """(n, side, side, 3), free of each picture's brightness and contrast."""
    sample = pictures[:, ::4, ::4].astype(np.float32)
    mean, spread = sample.mean(axis=(1, 2, 3), keepdims=True), sample.std(axis=(1, 2, 3), keepdims=True)
    return np.asarray((pictures - mean) / (spread + 8))
