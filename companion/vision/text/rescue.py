"""Last resorts for a title that the text detector misses: undoing shake, and finding its band by edges."""

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import area, rectangle, straighten, within
from companion.vision.text.lines import TextLine

# The dip that shake leaves in a cepstrum, in standard deviations. Steady photos stay under about 4.
SHAKE_DIP = 4.5
NOISE_TO_SIGNAL = 0.012
BAND_PIXELS, BAND_WIDTH = 16, 256


def unshaken(pixels: Pixels, card: Quad) -> Pixels | None:
    """A copy of the photo with straight camera shake undone around `card`, or None if it shows none."""
    side = np.sqrt(area(card))
    left, top = np.maximum(card.min(0) - 0.2 * side, 0).astype(int)
    right, bottom = np.maximum(card.max(0) + 0.2 * side, 0).astype(int)
    piece = pixels[top:bottom, left:right]
    shake = (
        _shake(piece, reach=int(np.clip(0.08 * side, 6, 30))) if 64 <= min(piece.shape[:2]) <= 1500 else None
    )
    if shake is None:
        return None
    trail = np.zeros(piece.shape[:2])
    points = np.round(np.linspace(-0.499, 0.499, 64)[:, None] * shake + 0.01).astype(int)
    np.add.at(trail, (points[:, 0], points[:, 1]), 1 / len(points))
    blur = np.fft.rfft2(trail)[..., None]
    wiener = blur.conj() / (np.abs(blur) ** 2 + NOISE_TO_SIGNAL)
    sharp = np.fft.irfft2(np.fft.rfft2(piece, axes=(0, 1)) * wiener, piece.shape[:2], axes=(0, 1))
    pixels = pixels.copy()
    pixels[top:bottom, left:right] = np.clip(sharp, 0, 255)
    return pixels


def _shake(piece: Pixels, reach: int) -> Floats | None:
    """How far the camera moved, as (down, right) pixels: a smear zeroes evenly spaced frequencies."""
    grey = cv2.cvtColor(piece, cv2.COLOR_RGB2GRAY).astype(np.float32)
    tapered = (grey - grey.mean()) * cv2.createHanningWindow(grey.shape[::-1], cv2.CV_32F)
    cepstrum = np.fft.irfft2(np.log1p(np.abs(np.fft.rfft2(tapered))), grey.shape)
    near = np.roll(cepstrum, (reach, reach), (0, 1))[: 2 * reach + 1, : 2 * reach + 1]
    offsets = np.indices(near.shape) - reach
    near[np.hypot(*offsets) < 3.5] = 0
    deepest = np.unravel_index(near.argmin(), near.shape)
    return np.array(deepest) - reach if -near[deepest] > SHAKE_DIP * near.std() else None


def band(pixels: Pixels, card: Quad, top: float, bottom: float, height: float) -> TextLine:
    """The likeliest line of `height` between `top` and `bottom` of an upright card, in fractions of it."""
    window = within(card, rectangle(0.04, top, 0.96, bottom))
    rows = max(BAND_PIXELS, round(BAND_PIXELS * (bottom - top) / height))
    grey = cv2.cvtColor(straighten(pixels, window, BAND_WIDTH, rows), cv2.COLOR_RGB2GRAY)
    # Letters are dense in upright strokes; a frame's own run through every row, and cancel.
    strokes = np.abs(cv2.Sobel(grey, cv2.CV_32F, 1, 0))
    strokes = np.maximum(strokes - np.percentile(strokes, 25, axis=0), 0)
    core = BAND_PIXELS // 2
    by_row = np.convolve(
        np.sqrt(strokes).mean(axis=1), np.r_[[-0.5] * (core // 2), [1] * core, [-0.5] * (core // 2)], "valid"
    )
    first = int(by_row.argmax())
    by_column = np.convolve(
        strokes[first + core // 2 : first + core // 2 + core].mean(axis=0), np.ones(12), "same"
    )
    inked = np.flatnonzero(by_column >= 0.4 * np.percentile(by_column, 90))
    longest = max(np.split(inked, np.flatnonzero(np.diff(inked) > 12) + 1), key=len)
    left, right = (longest[0] - 6) / BAND_WIDTH, (longest[-1] + 7) / BAND_WIDTH
    return TextLine(within(window, rectangle(left, first / rows, right, (first + BAND_PIXELS) / rows)))
