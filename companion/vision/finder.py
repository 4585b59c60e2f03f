"""Finding what may be cards with the YOLO model: a glance at the whole photo, then one closer look."""

from collections.abc import Callable
from itertools import compress
from pathlib import Path

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import TURNS, area, clockwise, rectangle, shared_area, sides, size_of
from companion.vision.reading import FoundCard
from companion.vision.runtime import MODELS, Model
from companion.vision.views import View, view_of, window_of

# The model is taught cards of about 20 to 250 pixels. The small glance is for one that fills a photo.
GLANCE, SMALL_GLANCE = 416, 160
FILLING = 0.3  # of the photo's side: what looks like a smaller card at the small glance may be several
CARD_SIDE = 64  # the closer look scales the photo so that a card is about this many pixels across
LARGEST_LOOK = 960
NEIGHBOUR = 1.2  # cards' sizes kept around what the glance found, for one that it missed
LEAST_SCORE = 0.08  # outlines are only proposed here, and the inspector is the stricter
SEEN = 0.5  # with no outline this clear, the cards may be too small for a glance
AGREE, SAME_CARD = 0.12, 0.2  # corners' mean distance, in cards' sizes: to be averaged, and to be dropped
MOST = 100  # outlines from one look


class Finder:
    def __init__(self, model: Path | Callable[[Floats], Floats] = MODELS / "finder.onnx") -> None:
        self._model = Model(model, large=True) if isinstance(model, Path) else model

    def find(self, pixels: Pixels) -> list[FoundCard]:
        """Outlines, the likeliest first. They may overlap, and some are not cards."""
        side = max(pixels.shape)
        glance = view_of(pixels, GLANCE / side)
        small = view_of(glance.pixels, SMALL_GLANCE / GLANCE)
        large = self._look(View(small.pixels, glance.origin, small.step * glance.step))
        rough = self._look(glance) + [card for card in large if _size(card) > FILLING * side]
        leaders = _of_the_likeliest_size(rough)
        if not leaders or leaders[0].score < SEEN:
            closer = view_of(pixels, LARGEST_LOOK / side)
        else:
            size = float(np.median([_size(card) for card in leaders if card.score >= 0.7 * leaders[0].score]))
            corners = np.concatenate([card.corners for card in leaders if card.score > 0.2])
            left, top, right, bottom = window_of(pixels, corners, NEIGHBOUR * size)
            scale = min(CARD_SIDE / size, LARGEST_LOOK / max(right - left, bottom - top))
            closer = view_of(pixels, scale, corners, NEIGHBOUR * size)
        cards = rough + self._look(closer)
        found = _voted(np.array([card.corners for card in cards]), np.array([card.score for card in cards]))
        return [card for card in found if in_view(card.corners, pixels) > 0.4]

    def proposals(self, pixels: Pixels) -> list[FoundCard]:
        """From one look at a small picture, as it is."""
        return self._look(view_of(pixels, 1))

    def _look(self, view: View) -> list[FoundCard]:
        cells = self._model(view.blob(0, 255))[0].T
        cells = cells[cells[:, 4] >= LEAST_SCORE]
        return _voted(view.in_photo(cells[:, 5:].reshape(-1, 4, 2)), cells[:, 4])


def _of_the_likeliest_size(cards: list[FoundCard]) -> list[FoundCard]:
    """The likeliest first. Ten faint cards outweigh the board that they lie on, which looks like one."""
    sizes, scores = np.log([_size(card) for card in cards]), np.array([card.score for card in cards])
    alike = np.abs(sizes[:, None] - sizes) < np.log(2)
    group = alike[(alike @ scores**2 + 0.1 * scores).argmax()] if cards else ()
    return sorted(compress(cards, group), key=lambda card: -card.score)


def _size(card: FoundCard) -> float:
    return max(size_of(card.corners), 1)


def _voted(quads: Floats, scores: Floats) -> list[FoundCard]:
    """One outline for each group that agrees, averaged by their scores."""
    if not len(scores):
        return []
    cards: list[FoundCard] = []
    turns, left = (quads @ (1, 1j))[:, TURNS], np.ones(len(scores), bool)
    centres = turns[:, 0].mean(axis=1)
    for best in np.argsort(-scores).tolist():
        if not left[best] or len(cards) == MOST:
            continue
        size = max(1.0, size_of(quads[best]))
        near = (left & (np.abs(centres - centres[best]) < SAME_CARD * size)).nonzero()[0]
        # A card looks the same turned, so corners are compared in whichever order fits best.
        apart = np.abs(turns[near] - turns[best, 0]).sum(axis=2) / (4 * size)
        distances, weights = apart.min(axis=1), scores[near] ** 3
        weights[distances >= AGREE] = 0
        mean = weights @ turns[near, apart.argmin(axis=1)] / weights.sum()
        quad = clockwise(np.stack([mean.real, mean.imag], axis=1))
        if is_card_shaped(quad):
            cards.append(FoundCard(quad, float(scores[best])))
        left[near[distances < SAME_CARD]] = False
    return cards


def is_card_shaped(quad: Quad) -> bool:
    return bool(cv2.isContourConvex(quad)) and min(sides(quad)) > 0.2 * max(sides(quad)) > 0


def in_view(quad: Quad, pixels: Pixels) -> float:
    """The share of an outline that lies inside the photo."""
    return shared_area(quad, rectangle(0, 0, *pixels.shape[1::-1])) / max(area(quad), 1)
