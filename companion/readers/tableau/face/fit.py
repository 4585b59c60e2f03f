"""Fitting a rough outline to a Death Valley card's face: its cream tab and note, and its coloured band."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.readers.tableau.face.edges import by_edges, by_landmarks, by_slant, moved
from companion.readers.tableau.face.layout import (
    BAND,
    CREAM,
    NOTE,
    PANEL,
    TAB,
    balanced,
    lightest,
    magnitude,
    nearness,
    part,
    usual,
)
from companion.vision.arrays import Pixels, Quad
from companion.vision.geometry import area, straighten


@dataclass(frozen=True, eq=False)
class FaceFit:
    quad: Quad
    """From the card's own top left."""
    score: float
    """How like a face it is, from 0 to 1."""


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
        return _ramp(min(tab, note) / top, 0.35, 0.55) * _ramp(1 - band.mean() / max(tab, 1), 0.05, 0.2)

    def fit(self, quad: Quad) -> FaceFit:
        quad = moved(moved(quad, by_slant, self.view), by_landmarks, self.view)
        if _likeness(self.view(quad, 88, 62)) < 0.02:
            return FaceFit(quad, 0)
        for _ in range(3):
            before, quad = quad, moved(quad, by_edges, self.view)
            if np.abs(quad - before).max() < 0.025 * np.sqrt(area(quad)):
                break
        return FaceFit(quad, _likeness(self.view(quad, 88, 62)))


def _ramp(value: float, low: float, high: float) -> float:
    """0 at `low`, rising to 1 at `high`."""
    return min(1.0, max(0.0, float((value - low) / (high - low))))


def _likeness(face: Pixels) -> float:
    paper = np.maximum(lightest(part(face, TAB)), 8)
    pale = _ramp(paper.min() / paper.max(), 0.4, 0.58) * _ramp(
        paper.mean() / (face.mean(axis=2).max() + 1), 0.6, 0.75
    )
    face = balanced(face)
    tab = _ramp(nearness(part(face, TAB), CREAM).mean(), 0.15, 0.4)
    note = lightest(part(face, NOTE), 0.3)
    noted = _ramp(np.ptp(note / CREAM), 0.25, 0.12) * _ramp(note.mean() / CREAM.mean(), 0.55, 0.75)
    block = part(face, (BAND[0], BAND[1], PANEL[2], PANEL[3])) / CREAM
    tints = np.array([piece.mean(axis=(0, 1)) for piece in np.array_split(block, 6, axis=1)])
    tints /= np.maximum(tints.mean(axis=1, keepdims=True), 0.05)
    colour = float(np.ptp(tints.mean(axis=0)))
    even = _ramp(tints.std(axis=0).max() / (colour + 0.15), 0.22, 0.1) * _ramp(colour, 0.05, 0.13)
    grey = part(face, BAND).max(axis=2)
    lettered = _ramp(np.abs(np.diff(grey, axis=1)).mean() / (grey.mean() + 1), 0.004, 0.014)
    icon, digit = part(face, (0.055, 0.07, 0.115, 0.17)), part(face, (0.05, 0.21, 0.12, 0.32))
    marked = (0.5 + 0.5 * _ramp(magnitude(icon - CREAM).mean(), 10, 40)) * _ramp(
        1 - digit.max(axis=2).min() / 238, 0.1, 0.25
    )
    # An outline that is too narrow or too wide has the panel's end in the wrong place.
    panel, beyond = usual(part(face, (0.55, 0.87, 0.7, 0.97))), lightest(part(face, (0.8, 0.8, 0.85, 0.96)))
    placed = 0.5 + 0.5 * _ramp(magnitude(beyond - panel) / (magnitude(note - panel) + 1), 0.4, 0.7)
    painted = 1 - 0.5 * _ramp((part(face, (0.25, 0.1, 0.95, 0.65)).min(axis=2) > 190).mean(), 0.5, 0.65)
    return painted * placed * pale * tab * noted * even * lettered * marked
