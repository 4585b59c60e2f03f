"""Finding the face-up Death Valley cards in a photo, each turned upright."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from companion.readers.tableau.face.fit import FaceFit, FaceFitter
from companion.readers.tableau.face.layout import NOTE, NOTE_LEFT, SHAPE, TAB, lightest
from companion.vision.arrays import Pixels, Quad
from companion.vision.finder import in_view
from companion.vision.geometry import (
    UNIT,
    area,
    clockwise,
    overlap,
    rectangle,
    shared_area,
    sides,
    straighten,
    turned,
    within,
)

# On the tuning tableaux nearly all faces score over FACE, and nearly nothing else over MAYBE_FACE.
FACE, MAYBE_FACE = 0.6, 0.2
_SETTLED = 0.9  # under this, the other way up and the neighbours' outlines are tried too
_NEIGHBOURS = ((1.03, 0), (-1.03, 0), (0, 1.05), (0, -1.05), (0, 1.25), (0, -1.25))  # in cards
_BAND_SEARCH_SIDE = 800
_MOST_GUESSES = 40  # bounds the time spent on a photo of something else


def find_faces(pixels: Pixels, outlines: list[Quad]) -> list[FaceFit]:
    """From the finder's `outlines`, from whatever looks like a name band, and from places in the grid."""
    fitter = FaceFitter(pixels)
    faces: list[FaceFit] = []

    def consider(guesses: Iterable[Quad]) -> None:
        for guess in guesses:
            if (
                _covered(guess, [face for face in faces if face.score >= _SETTLED])
                or in_view(guess, pixels) < 0.8
            ):
                continue
            fit = fitter.fit(guess) if fitter.promise(guess) > 0.2 else FaceFit(guess, 0)
            if fit.score > 0.02 and (fit.score < FACE or overlap(fit.quad, guess) < 0.88):
                again = fitter.fit(fit.quad)
                fit = again if again.score > fit.score - 0.1 else fit
            rivals = [face for face in faces if _covered(fit.quad, [face])]
            if fit.score >= MAYBE_FACE and all(fit.score > rival.score for rival in rivals):
                faces[:] = [*(face for face in faces if face not in rivals), fit]

    for outline in outlines[:_MOST_GUESSES]:
        consider(sorted(_landscape(outline), key=fitter.promise, reverse=True))
    consider(sorted(_around_bands(pixels), key=area, reverse=True)[: 2 * _MOST_GUESSES])
    if not faces:  # a close-up may be cropped to the card itself
        consider(_landscape(rectangle(0, 0, *pixels.shape[1::-1])))
    grown: list[FaceFit] = []
    while waiting := [face for face in faces if face not in grown and len(grown) < _MOST_GUESSES]:
        grown.append(waiting[0])
        consider(within(waiting[0].quad, UNIT + step) for step in _NEIGHBOURS)
    return faces


def glimpses(pixels: Pixels, cards: list[Quad]) -> Iterator[Quad]:
    """Places beside `cards` that show a tab or a note but no face: a card cut off, covered or in glare."""
    for card in cards:
        paper = np.maximum(lightest(straighten(pixels, within(card, rectangle(*TAB)), 16, 24)), 8)
        for step, box, beside in ((1.04, TAB, (0, 0.42, 0.15, 0.65)), (-1.04, NOTE, (0.8, 0.35, 0.98, 0.6))):
            place = within(card, UNIT + np.array([step, 0]))
            paper_place, art = (within(place, rectangle(*each)) for each in (box, beside))
            taken = any(shared_area(place, each) > 0.4 * area(place) for each in cards)
            if taken or in_view(paper_place, pixels) < 0.5:
                continue
            creams = [
                (np.abs(straighten(pixels, quad, 16, 20) / paper - 1).max(axis=2) < 0.12).mean()
                for quad in (paper_place, art)
            ]
            if creams[0] > 0.35 and creams[1] < 0.15:
                yield place


def _covered(quad: Quad, faces: list[FaceFit]) -> bool:
    return any(shared_area(quad, face.quad) > 0.25 * min(area(quad), area(face.quad)) for face in faces)


def _landscape(quad: Quad) -> list[Quad]:
    """The ways up that an outline could be a card, allowing for a slanted view."""
    ways = [turned(quad, turn) for turn in range(4)]
    return [way for way in ways if 0.85 < sides(way)[0] / max(sides(way)[1], 1) < 2.8]


def _around_bands(pixels: Pixels) -> Iterator[Quad]:
    """Cards that would lie around each long patch of one colour, if it were a band, a panel or both."""
    scale = min(1.5, _BAND_SEARCH_SIDE / max(pixels.shape))
    size = np.maximum(np.array(pixels.shape[1::-1]) * scale, 8).astype(int).tolist()
    lab = cv2.cvtColor(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), cv2.COLOR_RGB2LAB)
    # Print changes lightness far more than hue, so a patch is whole in hue alone.
    hue = cv2.medianBlur(np.ascontiguousarray(lab[..., [1, 2, 2]]), 5)
    change = cv2.morphologyEx(hue, cv2.MORPH_GRADIENT, np.ones((3, 3))).max(axis=2)
    for limit in (4, 8):
        flat = cv2.morphologyEx((change < limit).astype(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2)))
        for contour in cv2.findContours(flat, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if (patch := cv2.contourArea(contour)) < 120:
                continue
            centre, (one, other), angle = cv2.minAreaRect(contour)
            long, short = max(one, other) + 4, min(one, other) + 4
            if patch < 0.6 * one * other or not 3 < long / short < 12:
                continue
            box = clockwise(cv2.boxPoints((centre, (one + 4, other + 4), angle)) / scale)
            box = box if sides(box)[0] > sides(box)[1] else turned(box, 1)
            middle = 0.875 if long / short < 5.6 else 0.92
            tall = long / NOTE_LEFT / SHAPE / short
            card = rectangle(0, 0.5 - middle * tall, 1 / NOTE_LEFT, 0.5 + (1 - middle) * tall)
            yield from (within(box, card), within(turned(box, 2), card))
