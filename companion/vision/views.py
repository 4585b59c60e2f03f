"""A part of a photo at the scale that a model wants."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels

MULTIPLE = 32  # the models' inputs have sides that are multiples of this


@dataclass(frozen=True)
class View:
    pixels: Pixels
    origin: Floats
    step: Floats
    """The photo's pixels for each of these, across and down."""

    def in_photo(self, points: Floats) -> Floats:
        return np.asarray(points * self.step + self.origin, np.float32)

    def blob(self, middle: float, spread: float) -> Floats:
        """As a model's input. A dim view is lifted to the brightness that the models are used to."""
        height, width = self.pixels.shape[:2]
        padded = cv2.copyMakeBorder(
            self.pixels, 0, -height % MULTIPLE, 0, -width % MULTIPLE, cv2.BORDER_REPLICATE
        )
        counts = np.cumsum(np.bincount(self.pixels[::6, ::6].ravel(), minlength=256))
        gain = 230 / max(63, int(np.searchsorted(counts, 0.99 * counts[-1])))
        blob = np.empty((1, 3, *padded.shape[:2]), np.float32)
        for plane, out in zip(
            cv2.split(padded), blob[0], strict=True
        ):  # five times as quick as blobFromImage
            cv2.addWeighted(plane, gain / spread, plane, 0, -middle / spread, out, cv2.CV_32F)
        return blob


def view_of(pixels: Pixels, scale: float, around: Floats | None = None, margin: float = 0) -> View:
    """The whole photo, or the part within `margin` of the points `around`."""
    left, top, right, bottom = window_of(pixels, around, margin)
    piece, extent = pixels[top:bottom, left:right], np.array([right - left, bottom - top])
    size = np.maximum(1, np.round(extent * scale)).astype(int)
    # Halving is many times quicker than averaging by any other factor, and leaves little to alias.
    while (piece.shape[1::-1] >= 1.6 * size).all() and min(piece.shape[:2]) >= 2:
        extent = extent * (1 - np.array(piece.shape[1::-1]) % 2 / piece.shape[1::-1])
        even = piece[: len(piece) & ~1, : piece.shape[1] & ~1]
        piece = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return View(cv2.resize(piece, size.tolist()), np.array([left, top]), extent / size)


def window_of(pixels: Pixels, around: Floats | None = None, margin: float = 0) -> list[int]:
    """Left, top, right and bottom, with at least one pixel of the photo between them."""
    size = np.array(pixels.shape[1::-1])
    if around is None:
        return [0, 0, *size.tolist()]
    first = np.clip(around.min(axis=0) - margin, 0, size - 1).astype(int)
    return [*first.tolist(), *np.clip(around.max(axis=0) + margin, first + 1, size).astype(int).tolist()]
