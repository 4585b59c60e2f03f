"""Fitting a rough outline to a Death Valley card's face: its cream tab and note, and its coloured band.

Places on a face are fractions of its width and height.
"""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import area, rectangle, straighten, within

Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""

SHAPE = 88 / 62.5
TAB_RIGHT, TAB_BOTTOM, BAND_TOP, NOTE_LEFT = 0.17, 0.33, 0.75, 0.75
TAB: Box = (0.015, 0.02, 0.155, 0.31)
BAND: Box = (0.03, 0.765, 0.72, 0.835)
PANEL: Box = (0.03, 0.865, 0.72, 0.98)
NOTE: Box = (0.78, 0.74, 0.98, 0.97)
CREAM = np.array([238, 228, 212], np.float32)
"""Between the printed tab's colour and a yellower cream. Faces are white-balanced to this."""

_WIDE, _TALL, _MARGIN = 160, 114, 24  # pixels of the view in which edges are sought
_INNER_TAB: Box = (0.06, 0.09, 0.16, 0.31)  # on the tab even when the outline takes in some table
_LIKE = 45  # levels of RGB distance, at which a colour is no longer taken for another


@dataclass(frozen=True, eq=False)
class Fit:
    quad: Quad
    """From the card's own top left."""
    score: float
    """How like a face it is, from 0 to 1."""


def part(picture: Floats, box: Box) -> Floats:
    height, width = picture.shape[:2]
    return picture[
        round(box[1] * height) : round(box[3] * height), round(box[0] * width) : round(box[2] * width)
    ]


def usual(colours: Floats) -> Floats:
    return np.asarray(np.median(colours.reshape(-1, 3), axis=0), np.float32)


def lightest(colours: Floats, share: float = 0.45) -> Floats:
    """The colour of the paper, where there is print on it."""
    colours = colours.reshape(-1, 3)
    return usual(colours[np.argsort(colours.min(axis=1))[-max(1, int(share * len(colours))) :]])


def balanced(face: Pixels) -> Floats:
    """A straightened face as it would look in white light, judging by its tab. Levels may pass 255."""
    step = max(1, face.shape[1] // 160)
    return np.asarray(face * (CREAM / np.maximum(lightest(part(face[::step, ::step], TAB)), 8)), np.float32)


def ramp(value: float, low: float, high: float) -> float:
    """0 at `low`, rising to 1 at `high`."""
    return min(1.0, max(0.0, float((value - low) / (high - low))))


class FaceFitter:
    """Fits faces in one photo."""

    def __init__(self, pixels: Pixels) -> None:
        self._levels = [pixels]
        while min(self._levels[-1].shape[:2]) >= 200:
            self._levels.append(
                cv2.resize(self._levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            )

    def view(self, quad: Quad, width: int, height: int) -> Pixels:
        level = int(
            np.clip(np.log2(max(area(quad) / (width * height), 1)) / 2 + 0.3, 0, len(self._levels) - 1)
        )
        return straighten(self._levels[level], quad / 2**level, width, height)

    def promise(self, quad: Quad) -> float:
        """A quick and lenient test of a rough outline: are two opposite corners pale, and the band not?"""
        small = self.view(quad, 32, 24).astype(np.float32)
        pale = small.min(axis=2)
        top = max(float(small.max()), 1)
        tab, note, band = (
            np.sort(pale[:9, :7], None)[-12],
            np.sort(pale[16:, 23:], None)[-14],
            pale[18:21, 3:21],
        )
        return ramp(min(tab, note) / top, 0.35, 0.55) * ramp(1 - band.mean() / max(tab, 1), 0.05, 0.2)

    def fit(self, quad: Quad) -> Fit:
        quad = self._moved(self._moved(quad, _by_slant), _by_landmarks)
        if _likeness(self.view(quad, 88, 62)) < 0.02:
            return Fit(quad, 0)
        for _ in range(3):
            before, quad = quad, self._moved(quad, _by_edges)
            if np.abs(quad - before).max() < 0.025 * np.sqrt(area(quad)):
                break
        return Fit(quad, _likeness(self.view(quad, 88, 62)))

    def _moved(self, quad: Quad, step: Callable[[Floats], Quad]) -> Quad:
        around = rectangle(-_MARGIN / _WIDE, -_MARGIN / _TALL, 1 + _MARGIN / _WIDE, 1 + _MARGIN / _TALL)
        view = self.view(within(quad, around), _WIDE + 2 * _MARGIN, _TALL + 2 * _MARGIN)
        paper = np.maximum(lightest(part(_inner(view), _INNER_TAB), 0.5), 8)
        return within(quad, (step(np.asarray(view * (CREAM / paper), np.float32)) - _MARGIN) / (_WIDE, _TALL))


def _inner(view: Floats) -> Floats:
    return view[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]


def _length(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("...c,...c", vectors, vectors)))


def _near(view: Floats, colour: Floats) -> Floats:
    return np.asarray(np.exp(-((_length(view - colour) / _LIKE) ** 2)))


def _step(values: Floats) -> Floats:
    """For each row, how much more there is just after its top edge than just before."""
    return np.asarray((np.roll(values, -1, 0) + values - np.roll(values, 1, 0) - np.roll(values, 2, 0)) / 2)


def _edge(view: Floats) -> Floats:
    strength = _length(_step(view))
    return np.asarray(strength / (strength + 30))


def _cream(view: Floats) -> Floats:
    # The note's small print blurs into grey, so it is painted out first.
    view = cv2.morphologyEx(view, cv2.MORPH_CLOSE, np.ones((2, 2)))
    # A white table is near cream, but brighter than either the tab or the note.
    brightest = max(CREAM.mean(), min(lightest(part(_inner(view), (0.78, 0.74, 0.9, 0.88))).mean(), 242))
    return np.asarray(_near(view, CREAM) * np.clip((brightest + 20 - view.mean(axis=2)) / 12, 0, 1))


def _sides(view: Floats) -> tuple[Floats, Floats]:
    """For each row, the evidence that a card starts there, and that one ends there."""
    # What is whiter than the tab is table, and so is a thin line across it.
    white = np.clip((view.min(axis=2) - CREAM.min() - 18) / 12, 0, 1)
    leaving = _step(cv2.morphologyEx(white, cv2.MORPH_CLOSE, np.ones((7, 1))))
    edge = _edge(view)
    return edge - leaving, edge + leaving


def _span(low: float, high: float, size: int) -> slice:
    return slice(_MARGIN + round(low * size), _MARGIN + round(high * size))


def _by_slant(view: Floats) -> Quad:
    """The outline sheared to lie along the long straight edges in and around it."""
    slants = []
    for picture in (view, view.transpose(1, 0, 2)):
        edge = _edge(picture[:, _MARGIN:-_MARGIN:4]) ** 2
        edge = np.maximum(edge - cv2.blur(edge, (1, 9)), 0)
        columns, options = np.arange(edge.shape[1]), np.arange(-0.16, 0.17, 0.016)
        shifts = np.rint(options[:, None, None] * 4 * (columns - columns.mean())).astype(int)
        profiles = edge[(np.arange(len(edge))[:, None] + shifts).clip(3, len(edge) - 3), columns].mean(axis=2)
        slants.append(options[((profiles**3).sum(axis=1) * (1 - abs(options))).argmax()])
    half = rectangle(-_WIDE, -_TALL, _WIDE, _TALL) / 2
    return np.asarray(half + half[:, ::-1] * slants[::-1] + half[2] + _MARGIN)


def _by_landmarks(view: Floats) -> Quad:
    """The upright rectangle that puts the most edges where a face has them."""
    cream, columns = _cream(view), _span(0, 1, _WIDE)
    into, (starts, ends) = _step(cream), (each[:, columns].mean(1) for each in _sides(view))
    tab, note = into[:, _span(0, 0.17, _WIDE)].mean(1), into[:, _span(0.78, 1, _WIDE)].mean(1)
    band = _edge(view[:, _span(0.05, 0.7, _WIDE)]).mean(1)
    top, bottom = _ends(_TALL, [(0, starts + tab), (TAB_BOTTOM, -tab), (BAND_TOP, band), (1, ends - note)])
    into, height = _step(cream.T), bottom - top
    starts, ends = (each.mean(1) for each in _sides(view[top:bottom].transpose(1, 0, 2)))
    tab = into[:, top : top + round(TAB_BOTTOM * height)].mean(1)
    note = into[:, top + round(BAND_TOP * height) : bottom].mean(1)
    left, right = _ends(_WIDE, [(0, starts + tab), (TAB_RIGHT, -tab), (NOTE_LEFT, note), (1, ends - note)])
    return rectangle(left, top, right, bottom)


def _ends(size: int, marks: list[tuple[float, Floats]]) -> tuple[int, int]:
    """Where a card starts and ends along one axis, given a profile of evidence for each of its landmarks."""
    shifts = np.arange(3 - _MARGIN, _MARGIN - 2)
    start, end = _MARGIN + shifts[:, None], _MARGIN + size + shifts[None]
    score = -0.5 * (shifts[:, None] ** 2 + shifts[None] ** 2) / _MARGIN**2
    for at, profile in marks:
        # The outline may be askew, and the inner landmarks a little out of place.
        spread = np.convolve(profile, (0.3, 0.7, 1, 0.7, 0.3) if 0 < at < 1 else (0.6, 1, 0.6), "same")
        score = score + spread[np.rint(start + at * (end - start)).astype(int)] * (0.7 if 0 < at < 1 else 1)
    first, last = np.unravel_index(score.argmax(), score.shape)
    return int(start[first, 0]), int(end[0, last])


def _by_edges(view: Floats) -> Quad:
    """Each side moved to the nearby line where the face's own colours end, and not a neighbour's."""
    cream, panel = _cream(view), _near(view, usual(part(_inner(view), PANEL)))
    into_cream, into_panel = _step(cream), _step(panel)
    top, bottom = _sides(view)
    top[:, _span(0, TAB_RIGHT, _WIDE)] += 2 * into_cream[:, _span(0, TAB_RIGHT, _WIDE)]
    bottom[:, _span(0, NOTE_LEFT, _WIDE)] -= into_panel[:, _span(0, NOTE_LEFT, _WIDE)]
    bottom[:, _span(NOTE_LEFT, 1, _WIDE)] -= into_cream[:, _span(NOTE_LEFT, 1, _WIDE)]
    into_cream, into_panel = _step(cream.T), _step(panel.T)
    left, right = _sides(view.transpose(1, 0, 2))
    left[:, _span(0, TAB_BOTTOM, _TALL)] += into_cream[:, _span(0, TAB_BOTTOM, _TALL)]
    left[:, _span(0.85, 1, _TALL)] += 2 * into_panel[:, _span(0.85, 1, _TALL)]
    right[:, _span(0.7, 1, _TALL)] -= 1.5 * into_cream[:, _span(0.7, 1, _TALL)]
    tops, bottoms = _lines(top, bottom, _TALL, _WIDE)
    lefts, rights = _lines(left, right, _WIDE, _TALL)
    return np.array(
        [[lefts[0], tops[0]], [rights[0], tops[1]], [rights[1], bottoms[1]], [lefts[1], bottoms[0]]],
        np.float32,
    )


def _lines(near: Floats, far: Floats, apart: int, length: int) -> tuple[Floats, Floats]:
    """The rows at which two opposite sides start and end, given the evidence for each."""
    shifts, slants = np.arange(-6, 7), np.arange(-16, 17)
    columns = np.arange(3, length - 2, 3)
    rows = np.rint(shifts[:, None, None] + slants[:, None] * (columns / length - 0.5)).astype(int)
    scores = [
        evidence[rows + row, columns + _MARGIN].mean(axis=2) - 0.003 * shifts[:, None] ** 2
        for evidence, row in ((near, _MARGIN), (far, _MARGIN + apart))
    ]
    # A side may be lost against the table, and then follows the other. Perspective parts them only a little.
    parting = (slants[:, None] - slants) / length
    both = scores[0].max(axis=0)[:, None] + scores[1].max(axis=0) - 0.9 * abs(parting) - 2 * parting**2
    one, other = (
        row + shifts[score[:, at].argmax()] + slants[at] * np.array([-0.5, 0.5])
        for score, at, row in zip(
            scores, divmod(both.argmax(), len(slants)), (_MARGIN, _MARGIN + apart), strict=True
        )
    )
    return one, other


def _likeness(face: Pixels) -> float:
    paper = np.maximum(lightest(part(face, TAB)), 8)
    pale = ramp(paper.min() / paper.max(), 0.4, 0.58) * ramp(
        paper.mean() / (face.mean(axis=2).max() + 1), 0.6, 0.75
    )
    face = balanced(face)
    tab = ramp(_near(part(face, TAB), CREAM).mean(), 0.15, 0.4)
    note = lightest(part(face, NOTE), 0.3)
    noted = ramp(np.ptp(note / CREAM), 0.25, 0.12) * ramp(note.mean() / CREAM.mean(), 0.55, 0.75)
    block = part(face, (BAND[0], BAND[1], PANEL[2], PANEL[3])) / CREAM
    tints = np.array([piece.mean(axis=(0, 1)) for piece in np.array_split(block, 6, axis=1)])
    tints /= np.maximum(tints.mean(axis=1, keepdims=True), 0.05)
    colour = float(np.ptp(tints.mean(axis=0)))
    even = ramp(tints.std(axis=0).max() / (colour + 0.15), 0.22, 0.1) * ramp(colour, 0.05, 0.13)
    grey = part(face, BAND).max(axis=2)
    lettered = ramp(np.abs(np.diff(grey, axis=1)).mean() / (grey.mean() + 1), 0.004, 0.014)
    icon, digit = part(face, (0.055, 0.07, 0.115, 0.17)), part(face, (0.05, 0.21, 0.12, 0.32))
    marked = (0.5 + 0.5 * ramp(_length(icon - CREAM).mean(), 10, 40)) * ramp(
        1 - digit.max(axis=2).min() / 238, 0.1, 0.25
    )
    # An outline that is too narrow or too wide has the panel's end in the wrong place.
    panel, beyond = usual(part(face, (0.55, 0.87, 0.7, 0.97))), lightest(part(face, (0.8, 0.8, 0.85, 0.96)))
    placed = 0.5 + 0.5 * ramp(_length(beyond - panel) / (_length(note - panel) + 1), 0.4, 0.7)
    painted = 1 - 0.5 * ramp((part(face, (0.25, 0.1, 0.95, 0.65)).min(axis=2) > 190).mean(), 0.5, 0.65)
    return painted * placed * pale * tab * noted * even * lettered * marked
