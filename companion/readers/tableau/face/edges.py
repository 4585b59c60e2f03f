"""Steps that move an outline onto the edges of a Death Valley card's face."""

from collections.abc import Callable

import cv2
import numpy as np

from companion.readers.tableau.face.layout import (
    BAND_TOP,
    CREAM,
    NOTE_LEFT,
    PANEL,
    TAB_BOTTOM,
    TAB_RIGHT,
    Box,
    lightest,
    magnitude,
    nearness,
    part,
    usual,
)
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import rectangle, within

_WIDE, _TALL, _MARGIN = 160, 114, 24  # pixels of the view in which edges are sought
_INNER_TAB: Box = (0.06, 0.09, 0.16, 0.31)  # on the tab even when the outline takes in some table


def moved(quad: Quad, step: Callable[[Floats], Quad], look: Callable[[Quad, int, int], Pixels]) -> Quad:
    """The outline after one step. `look` straightens a part of the photo to a given size."""
    around = rectangle(-_MARGIN / _WIDE, -_MARGIN / _TALL, 1 + _MARGIN / _WIDE, 1 + _MARGIN / _TALL)
    view = look(within(quad, around), _WIDE + 2 * _MARGIN, _TALL + 2 * _MARGIN)
    paper = np.maximum(lightest(part(_inner(view), _INNER_TAB), 0.5), 8)
    return within(quad, (step(np.asarray(view * (CREAM / paper), np.float32)) - _MARGIN) / (_WIDE, _TALL))


def _inner(view: Floats) -> Floats:
    return view[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]


def _step(values: Floats) -> Floats:
    """For each row, how much more there is just after its top edge than just before."""
    return np.asarray((np.roll(values, -1, 0) + values - np.roll(values, 1, 0) - np.roll(values, 2, 0)) / 2)


def _edge(view: Floats) -> Floats:
    strength = magnitude(_step(view))
    return np.asarray(strength / (strength + 30))


def _cream(view: Floats) -> Floats:
    # The note's small print blurs into grey, so it is painted out first.
    view = cv2.morphologyEx(view, cv2.MORPH_CLOSE, np.ones((2, 2)))
    # A white table is near cream, but brighter than either the tab or the note.
    brightest = max(CREAM.mean(), min(lightest(part(_inner(view), (0.78, 0.74, 0.9, 0.88))).mean(), 242))
    return np.asarray(nearness(view, CREAM) * np.clip((brightest + 20 - view.mean(axis=2)) / 12, 0, 1))


def _sides(view: Floats) -> tuple[Floats, Floats]:
    """For each row, the evidence that a card starts there, and that one ends there."""
    # What is whiter than the tab is table, and so is a thin line across it.
    white = np.clip((view.min(axis=2) - CREAM.min() - 18) / 12, 0, 1)
    leaving = _step(cv2.morphologyEx(white, cv2.MORPH_CLOSE, np.ones((7, 1))))
    edge = _edge(view)
    return edge - leaving, edge + leaving


def _span(low: float, high: float, size: int) -> slice:
    return slice(_MARGIN + round(low * size), _MARGIN + round(high * size))


def by_slant(view: Floats) -> Quad:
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


def by_landmarks(view: Floats) -> Quad:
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


def by_edges(view: Floats) -> Quad:
    """Each side moved to the nearby line where the face's own colours end, and not a neighbour's."""
    cream, panel = _cream(view), nearness(view, usual(part(_inner(view), PANEL)))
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
