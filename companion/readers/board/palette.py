"""The five colours of a board, and the light that fell on it, from its picture and roughly placed pins."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from companion.ten_days.cards import COLOURS
from companion.vision.arrays import Floats, Pixels

BRIGHTNESS = 0.4  # its weight beside the two axes of hue, since shading and texture change it most
AXES = np.array([[1, 1, 1], [1, -1, 0], [1, 1, -2]]) / np.sqrt([[3], [2], [6]]) * [[BRIGHTNESS], [1], [1]]
LOG = np.log(np.arange(256, dtype=np.float32) + 30)  # the offset keeps the noise in dark inks small
SAME = 0.035  # tones nearer than this are one ink, whatever the palette
MODES = 9
TWIN = 0.02  # the cost of two inks of one hue, which are likelier one ink in and out of glare


def tones(pixels: Pixels) -> Floats:
    """Colours on axes along which a change of light is the same shift for every ink."""
    return cv2.transform(cv2.LUT(pixels, LOG), AXES.astype(np.float32))


def distances(points: Floats, inks: Floats) -> Floats:
    """From each of any shape of tones to each ink."""
    squares = (points * points).sum(axis=-1)[..., None] - 2 * points @ inks.T + (inks * inks).sum(axis=1)
    return np.asarray(np.sqrt(squares.clip(0)))


@dataclass(frozen=True, eq=False)
class Palette:
    inks: Floats
    """(5, 3) tones, in even light."""
    shades: Floats
    """Other tones that much of the land has, each of which is its nearest ink in another light."""
    backgrounds: Floats
    """The tones of the sea and of other countries, where they can be told from the inks."""
    light: Floats
    """What the light adds to each pixel's tone."""
    contrast: Floats
    """What is left of the differences between inks at each pixel: less than 1 under glare."""
    spread: float
    """How far a territory's pixels typically are from their ink."""

    def evened(self, tone: Floats) -> Floats:
        return cv2.divide(cv2.subtract(tone, self.light), self.contrast)


def find_palette(
    flat: Floats, calm: Pixels, land: Pixels, pins: Floats, offshore: Floats, width: float
) -> Palette:
    """`flat` is tones with the print smoothed away, `calm` where there was little, `land` surely on the map.

    The spots `offshore` are probably off it.
    """
    step = max(2, round(width / 220))
    tone, calm = flat[::step, ::step], calm[::step, ::step]
    ys, xs = np.nonzero(calm & land[::step, ::step])
    if len(xs) < 50 * COLOURS:
        ys, xs = np.indices(calm.shape).reshape(2, -1)
    spots, samples = np.column_stack([xs, ys]), tone[ys, xs]
    apart = np.linalg.norm(spots[:, None] - pins / step, axis=2) * step / width
    # Near the pins every territory counts alike, however small.
    weights = 0.15 + np.exp(-((apart.min(axis=1) / 0.025) ** 2))
    terms = _terms(spots / tone.shape[1] - spots.mean(axis=0) / tone.shape[1])
    shading = np.zeros((terms.shape[1], 3))
    for _ in range(3):
        modes = _modes(samples - terms @ shading, weights)
        for _ in range(3):
            away = distances(samples - terms @ shading, modes)
            trust = weights / (1 + (away.min(axis=1) / SAME) ** 2) ** 2
            rows = np.hstack([np.eye(len(modes))[away.argmin(axis=1)], terms])
            steady = np.diag([1e-6] * len(modes) + [1e-5 * trust.sum()] * terms.shape[1])
            solved = np.linalg.solve(rows.T * trust @ rows + steady, rows.T * trust @ samples)
            modes, shading = solved[: len(modes)], solved[len(modes) :]
    even = samples - terms @ shading
    grid = np.indices(calm.shape)[::-1].transpose(1, 2, 0)
    # Beyond the samples the light is not known, so it is held near its last value.
    grid = grid.clip(spots.min(axis=0) - 10, spots.max(axis=0) + 10) - spots.mean(axis=0)
    light = (_terms(grid / tone.shape[1]) @ shading).astype(np.float32)
    plates = _plates(modes, tone - light, pins / step, 0.018 * width / step)
    inks = _five(modes, even, weights, plates)
    for _ in range(3):  # a mode may be an ink as it looks under glare
        nearest = distances(even, inks).argmin(axis=1)
        inks = np.array(
            [np.median(even[nearest == at], 0) if at in nearest else inks[at] for at in range(COLOURS)],
            np.float32,
        )
    spread = float(np.median(distances(even, inks).min(axis=1)))
    known = inks
    for x, y in (offshore / step).clip(4, np.array(calm.shape[::-1]) - 5).astype(int):
        usual = np.median((tone - light)[y - 4 : y + 5, x - 4 : x + 5], axis=(0, 1))
        if distances(usual, known).min() > max(0.8 * SAME, 2.5 * spread):
            known = np.vstack([known, usual])
    contrast, local = _patchy_light(tone - light, calm, known, 0.03 * width / step)
    lit, contrast = (
        cv2.resize(each, flat.shape[1::-1]) for each in (light + local, cv2.merge([contrast] * 3))
    )
    away = np.sort(distances(modes, inks), axis=1)
    common = np.bincount(distances(even, modes).argmin(axis=1), minlength=MODES) > 0.008 * len(even)
    apart = distances(modes, np.vstack([known[COLOURS:], [9, 9, 9]])).min(axis=1) > away[:, 0]
    shades = modes[common & apart & ~plates & (away[:, 0] > SAME) & (away[:, 0] < 0.7 * away[:, 1])]
    return Palette(inks, shades, known[COLOURS:], lit, contrast, spread)


def _patchy_light(tone: Floats, calm: Pixels, inks: Floats, reach: float) -> tuple[Floats, Floats]:
    """Glare and shadows, followed inwards from their rims: near each pixel, tone = contrast × ink + shift."""
    contrast, shift = np.ones(calm.shape, np.float32), np.zeros_like(tone)
    five = inks[:COLOURS]
    middle, gap = five.mean(axis=0), np.sort(distances(five, five), axis=1)[:, 1].min()
    box = (2 * round(reach) + 1,) * 2
    for _ in range(5):
        away = distances((tone - shift) / contrast[..., None], inks)
        ink = inks[away.argmin(axis=2)]
        trust = (calm & (away.min(axis=2) < np.clip(0.55 * gap, SAME, 3.5 * SAME))).astype(np.float32)
        miss, ink = tone - ink, ink - middle
        terms = np.dstack([np.ones_like(trust), (miss * ink).sum(axis=2), (ink * ink).sum(axis=2), miss, ink])
        sums = cv2.blur(cv2.blur(terms * trust[..., None], box), box)
        means = sums[..., 1:] / (sums[..., :1] + 0.02)
        both, square, miss, ink = means[..., 0], means[..., 1], means[..., 2:5], means[..., 5:]
        spread = square - (ink * ink).sum(axis=2) + 0.03 * gap**2 + 1e-5
        loss = ((both - (miss * ink).sum(axis=2)) / spread).clip(-0.65, 0.3)
        contrast, shift = 1 + loss, miss - loss[..., None] * (ink + middle)
    return contrast.astype(np.float32), shift.astype(np.float32)


def _terms(spots: Floats) -> Floats:
    x, y = np.moveaxis(spots, -1, 0)
    return np.stack([x, y, x * x, x * y, y * y], axis=-1)


def _modes(samples: Floats, weights: Floats) -> Floats:
    """The commonest tones, by mean shift."""
    every = max(1, len(samples) // 700)
    points, left = samples[::every], weights[::every].copy()
    near = np.exp(-((distances(points, points) / SAME) ** 2))
    modes = []
    for _ in range(MODES):
        mode = points[(near @ left).argmax()]
        for _ in range(4):
            pull = (left + 1e-9) * np.exp(-((np.linalg.norm(points - mode, axis=1) / SAME) ** 2))
            mode = pull @ points / pull.sum()
        modes.append(mode)
        left *= 1 - np.exp(-((np.linalg.norm(points - mode, axis=1) / (1.7 * SAME)) ** 4))
    return np.array(modes)


def _plates(modes: Floats, tone: Floats, pins: Floats, reach: float) -> Floats:
    """Which modes lie at most of the pins, as the plate behind the names does and no ink can."""
    offsets = np.mgrid[-1:1:9j, -1:1:9j].reshape(2, -1).T * reach
    around = (pins[:, None] + offsets).round().astype(int).clip(0, np.array(tone.shape[1::-1]) - 1)
    away = distances(tone[around[..., 1], around[..., 0]], modes)
    own = (away == away.min(axis=2, keepdims=True)) & (away < 2.5 * SAME)
    return np.asarray((own.mean(axis=1) > 0.1).mean(axis=0) > 0.62)


def _five(modes: Floats, samples: Floats, weights: Floats, plate: Floats) -> Floats:
    """The modes that best account for the land."""
    # The cap is high, so that a small ink far from the rest outweighs a second shade of a large one.
    costs = np.ascontiguousarray(np.minimum(distances(samples, modes), 10 * SAME).T)

    hues = modes[:, 1:] / np.linalg.norm(modes[:, 1:], axis=1, keepdims=True).clip(1e-6)
    alike = hues @ hues.T > 0.97

    def cost(five: tuple[int, ...]) -> float:
        twins = TWIN * sum(alike[pair] for pair in combinations(five, 2))
        misfit = weights @ costs[list(five)].min(axis=0) / weights.sum()
        return float(misfit + plate[list(five)].sum() + twins)

    return np.asarray(modes[list(min(combinations(range(len(modes)), COLOURS), key=cost))], np.float32)
