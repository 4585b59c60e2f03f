"""The sign that opens an ability. It is the smallest mark on a card, and the one that matters most.

The recogniser takes a small, blurred plus for a minus or a dot, so the mark is measured too.
"""

import re
from dataclasses import replace

import cv2
import numpy as np

from companion.readers.tableau.face.lettering import Letter
from companion.vision.arrays import Floats

# Bounds on `_bulk`. On the tuning tableaux, 57 minuses had up to 1.76, and 45 unread pluses 1.83 and more.
_SURE_MINUS, _BETWEEN, _SURE_PLUS = 1.7, 1.79, 2.0
_FLAT = 0.76  # height over width; the flattest plus had 0.8
# Of the type's darkness, and of the digit's height: seven faint pluses had 0.41 and more, three minuses 0.38.
_FAINT, _HAIRLINE = 0.5, 0.395
_CLEAR = 0.9
_STROKE = re.compile(r"(?P<sign>\W?)(?P<stroke>[IHlit|!]?)(?=(?i:point|for|per|if))")


def signed(letters: list[Letter], ink: Floats, size: float) -> list[Letter]:
    """`letters` with the mark before an opening digit settled. It is sure if it reads as it measures."""
    letters = _with_one(letters)
    shown = [letter for letter in letters if letter.text != " "]
    digit = next((letter for letter in shown[:2] if letter.text.isdigit()), None)
    read = shown[0] if shown and shown[0] is not digit else Letter("", 0, 0)
    if digit is None or (read.text.isascii() and read.text.isalpha()):
        return letters
    bulk = _bulk(ink, digit.x, size)
    if bulk is None:
        return letters
    sign = "+" if read.text == "+" or bulk > _BETWEEN else "-"
    sure = read.text == sign and read.chance >= _CLEAR and (sign == "+" or bulk < _SURE_MINUS)
    sure |= bulk > _SURE_PLUS and read.text in ("", "•", "*", "+")
    return [Letter(sign, digit.x - 0.5 * size, 1 if sure else 0.5), *letters[letters.index(digit) :]]


def _with_one(letters: list[Letter]) -> list[Letter]:
    """Some typefaces' 1 is a bare stroke, which is read as a letter or not at all."""
    shown = [letter for letter in letters if len(letter.text) == 1 and letter.text != " "]
    opening = _STROKE.match("".join(letter.text for letter in shown))
    if opening is None:
        return letters
    sign, word = shown[: len(opening["sign"])], shown[opening.end()]
    if opening["stroke"]:
        one = replace(shown[len(sign)], text="1")
    elif opening["sign"] in ("+", "-"):
        one = Letter("1", 0.58 * sign[0].x + 0.42 * word.x, 0.5)
    else:
        return letters
    return [*sign, one, Letter(" ", one.x + 1, 1), *letters[letters.index(word) :]]


def _bulk(ink: Floats, digit: float, size: float) -> float | None:
    """How dark, thick and round the mark before the digit is, or None if there is none."""
    start = max(0, round(digit - 1.5 * size))
    patch = cv2.GaussianBlur(ink[:, start : round(digit + 0.4 * size)].astype(np.float32), (0, 0), 0.7)
    patch = patch[round(0.1 * len(patch)) : round(0.85 * len(patch))]
    columns = np.maximum(patch - 0.12, 0).sum(axis=0)
    marked = np.flatnonzero(patch.max(axis=0) > 0.19)
    if len(marked) < 0.45 * size:
        return None
    dips = [
        x for x in range(marked[0] + 3, len(columns) - 1) if columns[x - 1] > columns[x] <= columns[x + 1]
    ]
    end = next((x for x in dips if columns[x] < 0.92 * columns[:x].max()), marked[0] + round(0.4 * size))
    (width, height), (_, figure) = _spread(patch[:, :end]), _spread(patch[:, end:])
    if not (0 < height < 0.85 * figure and width):
        return None
    if height < _FLAT * width:  # however bold
        return 0
    # A thin stroke comes out as thick as the blur, which shows in how gently the type's edges fall.
    smooth = cv2.GaussianBlur(ink.astype(np.float32), (0, 0), 0.7)
    blur = np.percentile(smooth.max(axis=0), 90) / np.percentile(
        np.abs(np.diff(smooth, axis=0)).max(axis=0), 90
    )
    bulk = float(patch[:, :end].max() + 2 * height / blur + 0.4 * min(height / width, 1.15))
    # A plus of hairlines blurs to a faint round spot. A minus so faint is thinner.
    hairline = patch[:, :end].max() < _FAINT and height > _HAIRLINE * figure
    return max(bulk, _BETWEEN + 0.01) if hairline else bulk


def _spread(mark: Floats) -> tuple[float, float]:
    moments = cv2.moments(np.maximum(mark - 0.3 * mark.max(initial=0), 0))
    mass = moments["m00"] or 1
    return float(np.sqrt(abs(moments["mu20"]) / mass)), float(np.sqrt(abs(moments["mu02"]) / mass))
