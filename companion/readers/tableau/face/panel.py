"""A card's ability panel, cleared of all but its print and cut into lines."""

import cv2
import numpy as np

from companion.readers.tableau.face.icons import is_triangle
from companion.readers.tableau.face.lettering import contrast, ground_of, runs, strokes
from companion.vision.arrays import Floats


def trimmed(panel: Floats) -> tuple[Floats, Floats]:
    """Without the band's foot, the table or the note; and the colour of its ground."""
    ground = ground_of(panel[12:-12] if len(panel) > 40 else panel)
    foreign = contrast(panel, ground) > 20
    plain = np.flatnonzero(foreign.mean(axis=1) < 0.35)
    if len(plain) < 2:
        return panel[:0], ground
    panel, foreign = panel[plain[0] : plain[-1] + 1].copy(), foreign[plain[0] : plain[-1] + 1]
    for start, end in runs(foreign.mean(axis=0) > 0.9):
        if start < 25:
            panel[:, : end + 2] = ground[:, : end + 2]
        elif end > panel.shape[1] - 25:
            panel[:, start - 2 :] = ground[:, start - 2 :]
    for rows in (slice(12), slice(-6, None)):  # the blurred edges of the band and the table
        panel[rows] -= np.median(panel[rows] - ground, axis=1, keepdims=True)
    for rows in (slice(-14, None), slice(14)):  # rounded corners
        panel[rows, :10] = ground[:, :10]
    return panel, ground


def take_triangle(panel: Floats, ground: Floats) -> bool:
    """Whether the ongoing triangle stands at the left. If so, it is painted out."""
    strength = cv2.GaussianBlur(contrast(panel[:, :130], ground[:, :130]), (0, 0), 1)
    strength[:, :6] = strength[-4:] = 0  # the card's edge would join it
    for level in (22, 60, 100):
        count, labels, boxes, _ = cv2.connectedComponentsWithStats((strength > level).astype(np.uint8))
        for label in range(1, count):
            left, top, width, height, _ = boxes[label]
            first = (strength[8:-16, 14 : max(0, left - 2)] > 60).sum() < 30
            central = abs(top + height / 2 - len(panel) / 2) < 14
            sized = 25 < width < 75 and 0.7 < height / width < 1.15
            if (
                first
                and central
                and sized
                and is_triangle(labels[top : top + height, left : left + width] == label)
            ):
                panel[:, : left + width + 5] = ground[:, : left + width + 5]
                return True
    return False


def find_lines(panel: Floats) -> tuple[list[float], float]:
    """The middle row of each line's small letters, and the size of the type."""
    sharpness = strokes(panel)
    # The sensor's grain is in every row, and would pass for a faint line.
    sharpness *= sharpness > 0.25 * np.percentile(sharpness, 99)
    profile = cv2.blur(sharpness.mean(axis=1), (1, 3)).ravel()
    profile -= np.percentile(profile, 15)
    left = profile.copy()
    bodies: list[tuple[int, int]] = []
    while left.max() > 0.12 * profile.max() and len(bodies) < 3:
        peak = int(left.argmax())
        top, foot = next(run for run in runs(left > 0.55 * left[peak]) if run[1] > peak)
        if foot - top >= 7:
            bodies.append((top, foot))
        reach = max(3, round(0.55 * (bodies[0][1] - bodies[0][0]))) if bodies else 3
        left[max(0, top - reach) : foot + reach] = 0
    if not bodies:
        return [], 30
    middles = sorted((top + foot) / 2 for top, foot in bodies)
    size = (bodies[0][1] - bodies[0][0]) / 0.48
    return middles, float(np.clip(min([size, *np.diff(middles) / 1.05]), 16, 46))


def cut_line(panel: Floats, ground: Floats, middle: float, size: float, middles: list[float]) -> Floats:
    """One line, on a strip of its own with room above and below."""
    above = max([middle - 0.9 * size, 0, *((m + middle) / 2 - 0.07 * size for m in middles if m < middle)])
    below = min([middle + 0.7 * size, *((m + middle) / 2 - 0.03 * size for m in middles if m > middle)])
    strip, top = np.repeat(ground, round(1.6 * size) + 2, axis=0), round(middle - 0.9 * size)
    piece = panel[round(above) : round(below)]
    strip[round(above) - top :][: len(piece)] = piece
    return strip
