"""What the room's light and a phone's lens and sensor do to a clean picture."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.arrays import Pixels

_LIGHT_GRID = 16  # light varies slowly, so it is worked out at every 16th pixel


@dataclass(frozen=True)
class Exposure:
    brightness: float = 1.0
    warmth: float = 0.03
    """Positive under a lamp, negative in shade."""
    falloff: float = 0.25
    """How much darker it is away from the lamp."""
    glare: tuple[tuple[float, float, float, float], ...] = ()
    """Each spot's x, y and radius in pixels, and its strength from 0 to 1."""
    blur: float = 0.6
    """Gaussian sigma, in pixels."""
    shake: int = 0
    """The length of the motion blur, in pixels."""
    noise: float = 2.0
    """Standard deviation, in levels of 255."""


def expose(pixels: Pixels, exposure: Exposure, random: np.random.Generator) -> Pixels:
    height, width = pixels.shape[:2]
    y, x = np.mgrid[0:height:_LIGHT_GRID, 0:width:_LIGHT_GRID].astype(np.float32)
    lamp = random.uniform(0.3, 0.7, 2)
    away = (x / width - lamp[0]) ** 2 + (y / height - lamp[1]) ** 2
    gain = exposure.brightness * (1 - exposure.falloff * np.minimum(2.4 * away, 1.4))
    veil = np.full_like(x, 0.03)
    for spot_x, spot_y, radius, strength in exposure.glare:
        along, across = x - spot_x + 0.4 * (y - spot_y), (y - spot_y) / 1.6
        veil = np.maximum(veil, strength * np.exp(-(along**2 + across**2) / radius**2))
    tint = np.array([1 + exposure.warmth, 1, 1 - 1.6 * exposure.warmth])

    def spread(field: Pixels) -> Pixels:
        return cv2.resize(np.clip(field, 0, 255).astype(np.uint8), (width, height))

    pixels = cv2.multiply(pixels, spread((gain * (1 - veil))[..., None] * tint * 200), scale=1 / 200)
    pixels = cv2.add(pixels, spread(veil[..., None] * np.full(3, 255 * exposure.brightness**0.5)))
    pixels = cv2.GaussianBlur(pixels, (2 * math.ceil(2 * exposure.blur) + 1,) * 2, exposure.blur)
    if exposure.shake > 1:
        pixels = cv2.blur(pixels, (exposure.shake, 1) if random.random() < 0.5 else (1, exposure.shake))
    grain = random.normal(0, exposure.noise, (256, 256, 1)) + random.normal(
        0, exposure.noise / 2, (256, 256, 3)
    )
    tiled = np.tile(grain.round().astype(np.int8), (height // 256 + 1, width // 256 + 1, 1))
    return cv2.add(pixels, tiled[:height, :width], dtype=cv2.CV_8U)
