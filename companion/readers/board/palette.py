"""The five colours of a board, and the light that fell on it, from its picture and roughly placed pins."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.ten_days.cards import COLOURS
from companion.vision.arrays import Floats, Pixels

BRIGHTNESS = 0.4  # its weight beside the two axes of hue, since shading and texture change it most
AXES = np.array([[1, 1, 1], [1, -1, 0], [1, 1, -2]]) / np.sqrt([[3], [2], [6]]) * [[BRIGHTNESS], [1], [1]]
LOG = np.log(np.arange(256, dtype=np.float32) + 30)  # the offset keeps the noise in dark inks small
SAME = 0.035  # tones nearer than this are one ink, whatever the palette
STARTS = 24  # of the fit, of which the closest is kept
STEADY = 0.003  # how strongly the light is drawn towards even


def tones(pixels: Pixels) -> Floats:
    """Colours on axes along which a change of light is the same shift for every ink."""
    return cv2.transform(cv2.LUT(pixels, LOG), AXES.astype(np.float32))


def veiled(inks: Floats, share: Floats) -> Floats:
    """These tones under glare, which mixes in a share of white."""
    levels = np.exp(inks @ np.linalg.inv(AXES).T)
    return np.asarray(np.log(levels + share * (np.exp(LOG[-1]) - levels)) @ AXES.T)


def distances(points: Floats, inks: Floats) -> Floats:
    """From each of any shape of tones to each ink."""
    squares = (points * points).sum(axis=-1)[..., None] - 2 * points @ inks.T + (inks * inks).sum(axis=1)
    return np.asarray(np.sqrt(squares.clip(0)))


@dataclass(frozen=True, eq=False)
class Palette:
    inks: Floats
    """(5, 3) tones, in even light."""
    backgrounds: Floats
    """The tones of the sea and of other countries, where they can be told from the inks."""
    light: Floats
    """What the light adds to each pixel's tone."""
    contrast: Floats
    """What is left of the differences between inks at each pixel: less than 1 under glare."""
    spread: float
    """How far a territory typically is from its ink."""

    def evened(self, tone: Floats) -> Floats:
        return cv2.divide(cv2.subtract(tone, self.light), self.contrast)


def find_palette(
    flat: Floats, calm: Pixels, spots: Floats, samples: Floats, offshore: Floats, width: float
) -> Palette:
    """`flat` is tones with the print smoothed away, and `calm` where there was little.

    `samples` has one tone for each territory, however small, seen at `spots`. Those `offshore` are not land.
    """
    step = max(2, round(width / 220))
    tone, calm, spots = flat[::step, ::step], calm[::step, ::step], spots / step
    middle, random = spots.mean(axis=0), np.random.default_rng(0)
    terms = _terms((spots - middle) / tone.shape[1])
    misses, inks, shading = min(
        (_fitted(samples, terms, random) for _ in range(STARTS)),
        key=lambda fit: np.log1p((fit[0] / SAME) ** 2).sum(),
    )
    # Beyond the samples the light is not known, so it is held near its last value.
    grid = (
        np.indices(calm.shape)[::-1].transpose(1, 2, 0).clip(spots.min(axis=0) - 10, spots.max(axis=0) + 10)
    )
    light = (_terms((grid - middle) / tone.shape[1]) @ shading).astype(np.float32)
    spread, known = float(np.median(misses)), inks
    for x, y in (offshore / step).clip(4, np.array(calm.shape[::-1]) - 5).astype(int):
        usual = np.median((tone - light)[y - 4 : y + 5, x - 4 : x + 5], axis=(0, 1))
        if distances(usual, known).min() > max(0.8 * SAME, 2.5 * spread):
            known = np.vstack([known, usual])
    contrast, local = _patchy_light(tone - light, calm, known, 0.03 * width / step)
    lit, contrast = (
        cv2.resize(each, flat.shape[1::-1]) for each in (light + local, cv2.merge([contrast] * 3))
    )
    return Palette(inks, known[COLOURS:], lit, contrast, spread)


def _fitted(samples: Floats, terms: Floats, random: np.random.Generator) -> tuple[Floats, Floats, Floats]:
    """From a start by lot: each sample's distance from its ink, the inks, and each term's light."""
    inks, shading = samples[[random.integers(len(samples))]], np.zeros((terms.shape[1], 3))
    while len(inks) < COLOURS:
        away = distances(samples, inks).min(axis=1) ** 2 + 1e-9
        inks = np.vstack([inks, random.choice(samples, p=away / away.sum())])
    steady = np.diag([1e-6] * COLOURS + [STEADY] * terms.shape[1])
    for tolerance in SAME * np.array([6, 4, 3, 2, 1.5, 1, 1]):
        away = distances(samples - terms @ shading, inks)
        trust = 1 / (1 + (away.min(axis=1) / tolerance) ** 2)
        rows = np.hstack([np.eye(COLOURS)[away.argmin(axis=1)], terms])
        inks, shading = np.split(
            np.linalg.solve(rows.T * trust @ rows + steady, rows.T * trust @ samples), [COLOURS]
        )
    return distances(samples - terms @ shading, inks).min(axis=1), inks.astype(np.float32), shading


def _patchy_light(tone: Floats, calm: Pixels, inks: Floats, reach: float) -> tuple[Floats, Floats]:
    """Glare and shadows, followed inwards from their rims: near each pixel, tone = contrast × ink + shift.

    The shift is in brightness alone. One in hue could turn an ink into the next.
    """
    contrast, shift = np.ones(calm.shape, np.float32), np.zeros_like(tone)
    gap = np.sort(distances(inks[:COLOURS], inks[:COLOURS]), axis=1)[:, 1].min()
    box = (2 * round(reach) + 1,) * 2
    for _ in range(5):
        away = distances((tone - shift) / contrast[..., None], inks)
        ink = inks[away.argmin(axis=2)]
        trust = (calm & (away.min(axis=2) < np.clip(0.55 * gap, SAME, 3.5 * SAME))).astype(np.float32)
        miss, hue = tone - ink, ink[..., 1:]
        terms = [np.ones_like(trust), (miss[..., 1:] * hue).sum(axis=2), (hue * hue).sum(axis=2)]
        sums = cv2.blur(cv2.blur(np.dstack([*terms, miss[..., 0]]) * trust[..., None], box), box)
        both, square, brighter = np.moveaxis(sums[..., 1:] / (sums[..., :1] + 0.02), 2, 0)
        loss = (both / (square + 0.03 * gap**2 + 1e-5)).clip(-0.65, 0.3)
        contrast, shift[..., 0] = 1 + loss, brighter - loss * inks[:COLOURS, 0].mean()
    return contrast.astype(np.float32), shift


def _terms(spots: Floats) -> Floats:
    x, y = np.moveaxis(spots, -1, 0)
    return np.stack([x, y, x * x, x * y, y * y], axis=-1)
