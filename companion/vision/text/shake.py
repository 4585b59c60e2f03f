"""Undoing camera shake, as the last resort for a card that cannot be read."""

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import size_of

# The dip that shake leaves in a cepstrum, in standard deviations. Steady photos stay under about 4.
SHAKE_DIP = 4.5
NOISE_TO_SIGNAL = 0.012


def unshake(pixels: Pixels, card: Quad, into: Pixels) -> None:
    """Where straight camera shake shows around `card`, draw that part without it `into` a copy."""
    side = size_of(card)
    left, top = np.maximum(card.min(0) - 0.2 * side, 0).astype(int)
    right, bottom = np.maximum(card.max(0) + 0.2 * side, 0).astype(int)
    piece = pixels[top:bottom, left:right]
    piece = piece[: len(piece) & -16, : piece.shape[1] & -16]  # a Fourier transform of a prime length is slow
    shake = (
        _shake(piece, reach=int(np.clip(0.08 * side, 6, 30))) if 64 <= min(piece.shape[:2]) <= 1500 else None
    )
    if shake is None:
        return
    trail = np.zeros(piece.shape[:2], np.float32)
    points = np.round(np.linspace(-0.499, 0.499, 64)[:, None] * shake + 0.01).astype(int)
    np.add.at(trail, (points[:, 0], points[:, 1]), 1 / len(points))
    blur = np.fft.rfft2(trail)[..., None]
    wiener = blur.conj() / (np.abs(blur) ** 2 + NOISE_TO_SIGNAL)
    sharp = np.fft.irfft2(
        np.fft.rfft2(piece.astype(np.float32), axes=(0, 1)) * wiener, piece.shape[:2], axes=(0, 1)
    )
    into[top : top + len(piece), left : left + piece.shape[1]] = np.clip(sharp, 0, 255)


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
