"""The sign that opens an ability. It is the smallest mark on a card, and the one that matters most.

The recogniser takes a small, blurred plus for a minus or a dot, so the mark is measured too.
"""

import cv2
import numpy as np

from companion.readers.face_print import Letter
from companion.vision.arrays import Floats

# A sign's height over its digit's, blur included. On the tuning tableaux minuses had 0.16 to 0.38,
# and pluses 0.32 and more.
_LOW, _BETWEEN = 0.3, 0.345
_ROUND = 0.9  # height over width: a short hyphen blurs to this, and few pluses are flatter
_CLEAR = 0.9


def signed(letters: list[Letter], ink: Floats, size: float) -> list[Letter]:
    """`letters` with the mark before an opening digit settled. It is sure if it reads as it measures."""
    shown = [letter for letter in letters if letter.text != " "]
    digit = next((letter for letter in shown[:2] if letter.text.isdigit()), None)
    read = shown[0] if shown and shown[0] is not digit else Letter("", 0, 0)
    if digit is None or (read.text.isascii() and read.text.isalpha()):
        return letters
    measured = _measured(ink, digit.x, size)
    if measured is None:
        return letters
    height, roundness = measured
    plus = read.text == "+" or 5 * (height - _BETWEEN) + roundness - _ROUND > 0
    sign = "+" if plus else "-"
    sure = read.text == sign and read.chance >= _CLEAR and plus == (height > _LOW or roundness > 1.1)
    return [Letter(sign, digit.x - 0.5 * size, 1 if sure else 0.5), *letters[letters.index(digit) :]]


def _measured(ink: Floats, digit: float, size: float) -> tuple[float, float] | None:
    """The first mark's height over the digit's and over its own width, or None if it is the digit itself."""
    start = max(0, round(digit - 1.5 * size))
    patch = cv2.GaussianBlur(ink[:, start : round(digit + 0.4 * size)].astype(np.float32), (0, 0), 0.7)
    patch = patch[round(0.1 * len(patch)) : round(0.85 * len(patch))]
    columns = np.maximum(patch - 0.12, 0).sum(axis=0)
    marked = np.flatnonzero(patch.max(axis=0) > 0.22)
    if len(marked) < 0.45 * size:
        return None
    dips = [x for x in range(marked[0] + 3, len(columns) - 1) if columns[x - 1] > columns[x] <= columns[x + 1]]
    end = next((x for x in dips if columns[x] < 0.92 * columns[:x].max()), marked[0] + round(0.4 * size))
    (width, height), (_, figure) = _spread(patch[:, :end]), _spread(patch[:, end:])
    return (height / figure, height / width) if 0 < height < 0.85 * figure and width else None


def _spread(mark: Floats) -> tuple[float, float]:
    moments = cv2.moments(np.maximum(mark - 0.3 * mark.max(initial=0), 0))
    mass = moments["m00"] or 1
    return float(np.sqrt(abs(moments["mu20"]) / mass)), float(np.sqrt(abs(moments["mu02"]) / mass))
