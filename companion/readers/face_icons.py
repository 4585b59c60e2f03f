"""Icons inside an ability's sentence. Real cards print them in the text's own ink, so shape comes first."""

from functools import cache
from random import Random

import cv2
import numpy as np

from companion.dataset.valley.icons import ICONS, silhouette
from companion.readers.face_hazard import hazard_of_colour
from companion.readers.face_print import Letter, contrast, runs
from companion.vision.arrays import Floats

_SIDE, _DRAWINGS = 20, 40
_BLURS = (0.6, 1.2)
# A shape's correlation with the nearest drawing, and its lead over any other icon's, that make it sure.
_SURE_SHAPE, _SURE_LEAD = 0.8, 0.05
_WORD_PITCH = 0.76  # of the type's size: letters of a word are closer than this, and an icon is further off
_FAINTEST = 13  # levels of contrast, blurred: an orange sun on an orange panel has about 20
_COLOUR_WORTH = 0.2  # as correlation


def find_icons(line: Floats, ground: Floats, size: float, letters: list[Letter]) -> list[tuple[int, int]]:
    """The columns of each mark that is not type, in a line of `size` pixels that was read as `letters`.

    The recogniser skips an icon or takes it for one letter, but never for a letter inside a word.
    """
    strength = cv2.GaussianBlur(contrast(line, ground), (0, 0), 1)
    middle_rows = strength[round(0.35 * size) : round(1.25 * size)]
    profile = middle_rows.max(axis=0)
    glyphs = [letter for letter in letters if letter.text.isascii() and letter.text not in " .,:;*"]
    free = np.ones(len(profile), bool)
    for glyph in glyphs:
        if any(0 < abs(other.x - glyph.x) < _WORD_PITCH * size for other in glyphs):
            free[max(0, round(glyph.x - 0.36 * size)) : round(glyph.x + 0.36 * size)] = False
    mass = cv2.GaussianBlur(strength, (0, 0), 0.2 * size)[round(0.5 * size) : round(1.1 * size)].max(axis=0)
    spans = []
    for start, end in runs(free):
        inner = slice(start + round(0.2 * size), max(0, end - round(0.2 * size)))
        while len(mass[inner]) and mass[inner].max() > _FAINTEST:
            middle = inner.start + int(mass[inner].argmax())
            left, right = _extent(profile, middle, size, (start - 0.15 * size, end + 0.15 * size))
            mass[max(0, min(left, middle) - round(0.3 * size)) : max(right, middle) + round(0.3 * size)] = 0
            read = [glyph for glyph in glyphs if left - 3 <= glyph.x <= right + 3]
            if right - left > 0.42 * size and not _is_type(strength[:, left:right], read, size):
                spans.append((left, right))
    return sorted(spans)


def _extent(profile: Floats, middle: int, size: float, bounds: tuple[float, float]) -> tuple[int, int]:
    """From `middle` out to the first real gap each way: one wider than that between a sun and its rays."""
    low, high = max(0, round(max(bounds[0], middle - size))), round(min(bounds[1], middle + size))
    level = 0.35 * profile[max(0, middle - 4) : middle + 5].max()
    marked = (profile[None, low:high] > level).astype(np.uint8)
    marked = cv2.morphologyEx(np.pad(marked, ((0, 0), (9, 9))), cv2.MORPH_CLOSE, np.ones((1, int(0.06 * size) * 2 + 1)))
    left, right = next((run for run in runs(marked[0, 9:-9]) if run[1] > middle - low), (0, 0))
    # A full stop may touch the icon on one side; the icon is much the same on both.
    reach = min(middle - low - left, right - middle + low) + 0.25 * size
    return max(left + low, round(middle - reach)), min(right + low, round(middle + reach))


def _is_type(patch: Floats, read: list[Letter], size: float) -> bool:
    """Whether a mark is the word "a", a number or a wide letter, as it was read, rather than an icon."""
    tall = (patch.max(axis=1) > 0.5 * patch.max()).sum() / size
    if tall < 0.4:
        return True
    if not read or min(letter.chance for letter in read) < 0.8:
        return False
    return len(read) > 1 or max(_shape_scores(patch).values()) < _SURE_SHAPE + 0.1 * (tall < 0.75)


def name_icon(patch: Floats, ground: Floats, ink: Floats) -> tuple[str, bool]:
    """Which icon a patch holds, and whether that is sure. `ink` is the colour of the type around it."""
    strength = contrast(patch, ground)
    lighter = ((patch - ground).min(axis=2) > 0) & (np.ptp(patch, axis=2) < np.ptp(ground) + 10)
    views = [strength]
    if (lighter & (strength > 25)).mean() > 0.08:  # a white outline or badge, with the icon inside it
        inner = cv2.erode(_filled(strength > 25), np.ones((3, 3)))
        white = np.percentile(patch[lighter], 90, axis=0)
        views = [contrast(patch, white) * inner, np.where(lighter, 0, strength)]
    scores = {kind: max(_shape_scores(view)[kind] for view in views) for kind in ICONS}
    shaped = max(scores, key=lambda kind: scores[kind])
    body = cv2.blur(views[0].astype(np.float32), (5, 5))
    coloured = _by_colour(np.median(patch[body >= 0.85 * body.max()], axis=0), ground, ink)
    for kind in coloured:
        scores[kind] += _COLOUR_WORTH
    # The triangle has a place of its own, and is looked for there.
    scores["terrain"] = max(scores["terrain"], scores.pop("ongoing") - 0.03)
    best, second = sorted(scores, key=lambda kind: -scores[kind])[:2]
    fits = scores[best] >= _SURE_SHAPE and scores[best] - scores[second] >= _SURE_LEAD
    return best, fits and (best in coloured if coloured else shaped in (best, "ongoing"))


def is_triangle(mask: Floats) -> bool:
    hull = cv2.convexHull(cv2.findNonZero(mask.astype(np.uint8)))
    top, foot = mask[: len(mask) // 2].sum(), mask[len(mask) // 2 :].sum()
    return foot > 1.3 * top and cv2.contourArea(hull) > 0.74 * cv2.minEnclosingTriangle(hull.astype(np.float32))[0]


def _by_colour(colour: Floats, ground: Floats, ink: Floats) -> tuple[str, ...]:
    """The icons that are printed in this colour; none if it is only the type's ink, however thin."""
    axis = ink - ground
    share = float((colour - ground) @ axis / max(float(axis @ axis), 1))
    if share > 0.85 or (share > 0.7 and np.linalg.norm(colour - ground - share * axis) < 20):
        return ()
    red, green, blue = colour
    if green - blue > 0.68 * (red - blue) and red - blue > 50:
        return ("star",)
    hazard = hazard_of_colour(colour)
    if red > 1.7 * max(green, blue) and abs(green - blue) < 0.12 * red:
        return ("skull", "animal")
    return (hazard.value,) if hazard else ()


def _filled(mask: Floats) -> Floats:
    contours = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return cv2.drawContours(np.zeros(mask.shape, np.uint8), contours, -1, (1,), cv2.FILLED)


def _shape_scores(strength: Floats) -> dict[str, float]:
    shape = _described(np.minimum(strength / max(float(np.percentile(strength, 90)), 1), 1), 0.4)
    return {kind: float((drawings @ shape).max()) for kind, drawings in _drawings().items()}


def _described(mask: Floats, blur: float) -> Floats:
    """A shape centred and scaled by its own spread, as a vector whose dot products are correlations."""
    mask = mask.astype(np.float32)
    moments = cv2.moments(np.maximum(mask - 0.25, 0) + 1e-6)
    x, y = moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
    pitch = 3.8 * np.sqrt((moments["mu20"] + moments["mu02"]) / moments["m00"]) / _SIDE / 2
    matrix = np.array([[pitch, 0, x - pitch * (_SIDE - 0.5)], [0, pitch, y - pitch * (_SIDE - 0.5)]])
    large = cv2.warpAffine(mask, matrix, (2 * _SIDE, 2 * _SIDE), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    small = cv2.GaussianBlur(cv2.resize(large, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA), (0, 0), blur)
    # All icons are blobs; taking away the blob leaves what tells them apart.
    detail = (small - 0.75 * cv2.GaussianBlur(small, (0, 0), 2.5)).ravel()
    detail -= detail.mean()
    return np.asarray(detail / max(float(np.linalg.norm(detail)), 1e-6))


@cache
def _drawings() -> dict[str, Floats]:
    random = Random(0)
    masks = {kind: [np.asarray(silhouette(kind, random, 56)) / 255 for _ in range(_DRAWINGS)] for kind in ICONS}
    return {
        kind: np.array([_described(mask, blur) for mask in drawn for blur in _BLURS])
        for kind, drawn in masks.items()
    }
