"""Finding cards with the YOLO model: a glance at the whole photo, then a look at the cards' own scale."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import (
    TURNS,
    area,
    clockwise,
    homography,
    may_meet,
    overlap,
    project,
    rectangle,
    shared_area,
    sides,
    turned,
)
from companion.vision.runtime import MODELS, Model, in_parallel

# Long sides of the first glances, in pixels. The model is taught cards of about 25 to 250.
GLANCES = (416, 224, 112)
FEW = 4
SPREAD = 0.2  # the least share of a spread's outline that its cards fill
CLOSE_GLANCE = 832
CARD_SIDE = 72  # the second look scales the photo so that a card is about this many pixels across
LARGEST_LOOK = 1024
# Rounds of looks, each a (zoom, quarter turns). Later rounds are made only while some outline is unclear.
LOOKS = (((1, 0), (0.72, 0)), ((0.85, 1), (1.3, 0), (0.6, 3), (1.1, 2)))
CLEAR = 0.7
LEAST_SCORE = 0.15
"""Below this nothing is reported. Between this and LIKELY, an outline needs other evidence to be a card."""
LIKELY = 0.5
SAME_CARD = 0.6  # overlap of two outlines; cards in a fan overlap by up to about 0.45


@dataclass(frozen=True, eq=False)
class Outline:
    quad: Quad
    score: float


class Finder:
    def __init__(self, model: Path = MODELS / "finder.onnx") -> None:
        self._model = Model(model)

    def find(self, pixels: Pixels) -> list[Outline]:
        """What may be cards, the likeliest first."""
        pyramid = _Pyramid(pixels)
        whole, side = np.array([0, 0, *pixels.shape[1::-1]]), max(pixels.shape)
        glances = in_parallel(lambda glance: self._look(pyramid, whole, glance / side), GLANCES)
        rough = _distinct([outline for glance in glances for outline in glance])
        if not rough or rough[0].score < CLEAR:
            rough = _distinct(rough + self._look(pyramid, whole, CLOSE_GLANCE / side))
        if not rough:
            return []
        if sum(outline.score >= LIKELY for outline in rough) < FEW:
            # From far away, a whole spread of cards looks like one.
            window = np.clip(
                np.concatenate([rough[0].quad.min(0), rough[0].quad.max(0)]), 0, np.tile(whole[2:], 2)
            )
            inside = self._look(pyramid, window, GLANCES[0] / max(1, *(window[2:] - window[:2])))
            rough = inside if _is_a_spread(rough[0], inside) else rough
        return self._refined(pyramid, whole, rough)

    def _refined(self, pyramid: "_Pyramid", whole: Floats, rough: list[Outline]) -> list[Outline]:
        good = [outline.quad for outline in rough if outline.score >= 0.7 * rough[0].score]
        size = float(np.median([np.sqrt(area(quad)) for quad in good]))
        alike = [each.quad for each in rough if 0.5 < np.sqrt(area(each.quad)) / size < 2] or good
        corners = np.concatenate(alike)
        # The margin leaves room for a neighbour that the glance missed.
        window = np.concatenate([corners.min(0) - 1.5 * size, corners.max(0) + 1.5 * size])
        window = np.clip(window, 0, np.tile(whole[2:], 2))
        scale = min(CARD_SIDE / size, LARGEST_LOOK / (window[2:] - window[:2]).max())
        looks = [rough]
        for views in LOOKS:
            looks += in_parallel(lambda view: self._look(pyramid, window, scale * view[0], view[1]), views)
            outlines = _distinct(_in_proportion(_agreed(looks)))
            if all(each.score >= CLEAR or each.score < 2 * LEAST_SCORE for each in outlines):
                break
        return outlines

    def _look(self, pyramid: "_Pyramid", window: Floats, scale: float, quarters: int = 0) -> list[Outline]:
        view, to_photo = pyramid.view(window, scale)
        frame = rectangle(0, 0, *view.shape[1::-1])
        view = np.rot90(view, quarters)
        height, width = view.shape[:2]
        # A card that fills a small view needs some table around it.
        rim = 16 * (min(height, width) < 128)
        padded = cv2.copyMakeBorder(
            view, rim, rim + -height % 32, rim, rim + -width % 32, cv2.BORDER_REPLICATE
        )
        # Dim photos are lifted to the brightness that the model is used to.
        gain = 1 / max(60.0, float(np.percentile(view[::4, ::4], 99)))
        cells = self._model(cv2.dnn.blobFromImage(padded, min(gain * 0.9, 1 / 70)))[0].T
        cells = cells[cells[:, 4] >= LEAST_SCORE]
        if not len(cells):
            return []
        unturned = homography(rectangle(0, 0, width, height), turned(frame, quarters))
        quads = project(cells[:, 5:].reshape(-1, 4, 2) - rim, unturned) * to_photo[2:] + to_photo[:2]
        return _voted(quads, cells[:, 4])


class _Pyramid:
    """A photo at halving sizes, so that each view is averaged down from a nearby one."""

    def __init__(self, pixels: Pixels) -> None:
        self._levels = [pixels]
        while min(self._levels[-1].shape[:2]) >= 256:
            self._levels.append(
                cv2.resize(self._levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            )

    def view(self, window: Floats, scale: float) -> tuple[Pixels, Floats]:
        """The window (left, top, right, bottom), scaled; and its origin and pixel size in the photo."""
        level = int(np.clip(-np.log2(scale), 0, len(self._levels) - 1))
        left, top, right, bottom = (window / 2**level).astype(int)
        piece = self._levels[level][top : max(bottom, top + 1), left : max(right, left + 1)]
        size = np.maximum(1, np.round(np.array(piece.shape[1::-1]) * 2**level * scale)).astype(int)
        view = cv2.resize(piece, size.tolist(), interpolation=cv2.INTER_AREA)
        return view, np.array([left, top, *(piece.shape[1::-1] / size)]) * 2**level


def _is_a_spread(whole: Outline, inside: list[Outline]) -> bool:
    """Whether `whole` is made of the cards found inside it. A title's letters fill less of their card."""
    clear = sum(each.score >= CLEAR for each in inside)
    return clear >= FEW and sum(area(each.quad) for each in inside) > SPREAD * area(whole.quad)


def _voted(quads: Floats, scores: Floats) -> list[Outline]:
    """One outline for each group of cells that agree, averaged by their scores."""
    outlines, left, centres = [], np.ones(len(scores), bool), quads.mean(axis=1) @ (1, 1j)
    for best in np.argsort(-scores).tolist():
        if not left[best]:
            continue
        size = max(1.0, area(quads[best]) ** 0.5)
        near = (left & (np.abs(centres - centres[best]) < 0.22 * size)).nonzero()[0]
        distances, aligned = _aligned(quads[near], quads[best])
        quad = clockwise(_mean(aligned, (distances < 0.12 * size) * scores[near] ** 3))
        if cv2.isContourConvex(quad) and min(sides(quad)) > 0.2 * max(sides(quad)) > 0:
            outlines.append(Outline(quad, float(scores[best])))
        left[near[distances < 0.22 * size]] = False
    return _distinct(outlines)


def _aligned(quads: Floats, model: Quad) -> tuple[Floats, Floats]:
    """Each quad's mean corner distance from `model`, and its corners in the order that gives it."""
    turns = quads[:, TURNS]
    offsets = turns - model
    distances = np.hypot(offsets[..., 0], offsets[..., 1]).sum(axis=2) / 4
    return distances.min(axis=1), turns[np.arange(len(quads)), distances.argmin(axis=1)]


def _mean(quads: Floats, weights: Floats) -> Quad:
    return np.asarray(weights @ quads.reshape(-1, 8) / weights.sum(), np.float32).reshape(4, 2)


def _agreed(looks: list[list[Outline]]) -> list[Outline]:
    """Outlines averaged over several looks. One that only a single look saw loses score."""
    merged: list[Outline] = []
    everything = sorted((each for look in looks for each in look), key=lambda each: -each.score)
    left = set(everything)
    for best, near in zip(everything, may_meet([each.quad for each in everything]), strict=True):
        if best not in left:
            continue
        rivals = (everything[index] for index in near if everything[index] in left)
        group = [each for each in rivals if each is best or overlap(each.quad, best.quad) > 0.75]
        left.difference_update(group)
        scores = np.array([each.score for each in group])
        aligned = _aligned(np.stack([each.quad for each in group]), best.quad)[1]
        quad = _mean(aligned, scores**4)
        merged.append(Outline(quad, float(0.5 * best.score + 0.5 * scores.sum() / len(looks))))
    return [each for each in merged if each.score >= LEAST_SCORE]


def _in_proportion(outlines: list[Outline]) -> list[Outline]:
    """A deck's cards are all one size, so an outline unlike the clear ones nearby loses score.

    Without this, one outline around two cards that touch can beat the two cards' own.
    """
    clear = [each for each in _distinct(outlines) if each.score >= CLEAR]
    if len(clear) < 2:
        return outlines
    centres, areas = (
        np.array([each.quad.mean(0) for each in clear]),
        np.array([area(each.quad) for each in clear]),
    )
    weighed = []
    for each in outlines:
        apart = np.linalg.norm(centres - each.quad.mean(0), axis=1)
        nearest = [index for index in np.argsort(apart) if clear[index] is not each][:3]
        misfit = np.abs(np.log(area(each.quad) / areas[nearest])).min()
        weighed.append(Outline(each.quad, each.score * float(np.clip(1.5 - 1.6 * misfit, 0.5, 1))))
    return weighed


def _distinct(outlines: list[Outline]) -> list[Outline]:
    """Without repeats, parts of a likelier card, and outlines around likelier cards."""
    kept: dict[int, Outline] = {}
    outlines = sorted(outlines, key=lambda each: -each.score)
    for number, near in enumerate(may_meet([each.quad for each in outlines])):
        outline, own = outlines[number], area(outlines[number].quad)
        others = (kept[index].quad for index in near if index in kept)
        shared = [(shared_area(outline.quad, other), area(other)) for other in others]
        repeat = any(common > SAME_CARD * (own + other - common) for common, other in shared)
        nested = any(common > 0.85 * min(own, other) for common, other in shared)
        if not repeat and not nested and sum(common for common, _ in shared) < 0.85 * own:
            kept[number] = outline
    return list(kept.values())


def in_view(quad: Quad, pixels: Pixels) -> float:
    """The share of an outline that lies inside the photo."""
    return shared_area(quad, rectangle(0, 0, *pixels.shape[1::-1])) / max(area(quad), 1)
