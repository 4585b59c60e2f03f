"""Icons inside an ability's sentence. Real cards print them in the text's own ink, so shape comes first."""

from collections.abc import Iterable
from functools import cache
from random import Random

import cv2
import numpy as np

from companion.dataset.valley.icons import ICONS, silhouette
from companion.readers.tableau.face.hazard import hazard_of_colour
from companion.readers.tableau.face.layout import CREAM, part
from companion.readers.tableau.face.lettering import contrast
from companion.vision.arrays import Floats

Shapes = dict[str, Floats]
"""For each icon, ways that it may look: (ways, features)."""

_SIDE, _DRAWINGS = 20, 40
_BLURS = (0.6, 1.2, 1.8)
# A shape's correlation with the nearest drawing, and its lead over any other icon's, that make it sure.
SURE_SHAPE, _SURE_LEAD = 0.8, 0.05
_RARE = 0.04  # a paw has a skull's crimson, and is far commoner
_COLOUR_WORTH = 0.2  # as correlation


def deck_shapes(faces: Iterable[tuple[str, Floats]]) -> Shapes:
    """The usual shapes, and this deck's own, from the tabs of white-balanced faces whose hazards are sure."""
    shapes = dict(usual_shapes())
    for hazard, face in faces:
        mask = _levelled(contrast(part(face, (0.015, 0.02, 0.155, 0.2)), CREAM))
        shapes[hazard] = np.vstack([shapes[hazard], *(_described(mask, blur) for blur in _BLURS)])
    return shapes


def name_icon(patch: Floats, ground: Floats, ink: Floats, shapes: Shapes) -> tuple[str, bool]:
    """Which icon a patch holds, and whether that is sure. `ink` is the colour of the type around it."""
    strength = contrast(patch, ground)
    lighter = ((patch - ground).min(axis=2) > 0) & (np.ptp(patch, axis=2) < np.ptp(ground) + 10)
    views = [strength]
    if (lighter & (strength > 25)).mean() > 0.08:  # a white outline or badge, with the icon inside it
        inner = cv2.erode(_filled(strength > 25), np.ones((3, 3)))
        white = np.percentile(patch[lighter], 90, axis=0)
        views = [contrast(patch, white) * inner, np.where(lighter, 0, strength)]
    fitted = [shape_scores(view, shapes) for view in views]
    scores = {kind: max(each[kind] for each in fitted) for kind in ICONS}
    scores["skull"] -= _RARE
    shaped = max(scores, key=lambda kind: scores[kind])
    body = cv2.blur(views[0].astype(np.float32), (5, 5))
    coloured = _by_colour(np.median(patch[body >= 0.85 * body.max()], axis=0), ground, ink)
    for kind in coloured:
        scores[kind] += _COLOUR_WORTH
    # The triangle has a place of its own, and is looked for there.
    scores["terrain"] = max(scores["terrain"], scores.pop("ongoing") - 0.03)
    best, second = sorted(scores, key=lambda kind: -scores[kind])[:2]
    fits = scores[best] >= SURE_SHAPE and scores[best] - scores[second] >= _SURE_LEAD
    return best, fits and (best in coloured if coloured else shaped in (best, "ongoing"))


def is_triangle(mask: Floats) -> bool:
    """Whether a mark, cropped to itself, has the outline of a triangle that points up."""
    height, width = mask.shape
    hull = cv2.fillConvexPoly(
        np.zeros(mask.shape, np.uint8), cv2.convexHull(cv2.findNonZero(mask.astype(np.uint8))), (1,)
    )
    rows, columns = np.mgrid[:height, :width] + 0.5
    ideal = np.abs(columns / width - 0.5) < 0.08 + 0.5 * rows / height
    return bool((ideal & (hull > 0)).sum() > 0.82 * (ideal | (hull > 0)).sum())


def _by_colour(colour: Floats, ground: Floats, ink: Floats) -> tuple[str, ...]:
    """The icons that are printed in this colour; none if it is only the type's ink, however thin."""
    axis = ink - ground
    share = float((colour - ground) @ axis / max(float(axis @ axis), 1))
    if share > 0.85 or (share > 0.7 and np.linalg.norm(colour - ground - share * axis) < 20):
        return ()
    red, green, blue = colour
    if green - blue > 0.68 * (red - blue) and red - blue > 50:
        return ("star",)
    if green - blue > 0.55 * (red - blue) > 8:  # glare pales yellow and orange alike
        return ("star", "heat")
    hazard = hazard_of_colour(colour)
    if hazard == "animal" or (red > 1.7 * max(green, blue) and abs(green - blue) < 0.12 * red):
        return ("skull", "animal")
    return (hazard.value,) if hazard else ()


def _filled(mask: Floats) -> Floats:
    contours = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return cv2.drawContours(np.zeros(mask.shape, np.uint8), contours, -1, (1,), cv2.FILLED)


def shape_scores(strength: Floats, shapes: Shapes) -> dict[str, float]:
    """A mark's correlation with the nearest way that each icon may look."""
    shape = _described(_levelled(strength), 0.4)
    return {kind: float((ways @ shape).max()) for kind, ways in shapes.items()}


def _levelled(strength: Floats) -> Floats:
    return np.asarray(np.minimum(strength / max(float(np.percentile(strength, 92)), 1), 1))


def _described(mask: Floats, blur: float) -> Floats:
    """A shape centred and scaled by its own spread, as a vector whose dot products are correlations."""
    mask = mask.astype(np.float32)
    moments = cv2.moments(np.maximum(mask - 0.25, 0) + 1e-6)
    x, y = moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
    pitch = 3.8 * np.sqrt((moments["mu20"] + moments["mu02"]) / moments["m00"]) / _SIDE / 2
    matrix = np.array([[pitch, 0, x - pitch * (_SIDE - 0.5)], [0, pitch, y - pitch * (_SIDE - 0.5)]])
    large = cv2.warpAffine(
        mask, matrix, (2 * _SIDE, 2 * _SIDE), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    )
    small = cv2.GaussianBlur(cv2.resize(large, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA), (0, 0), blur)
    # All icons are blobs; taking away the blob leaves what tells them apart.
    detail = (small - 0.75 * cv2.GaussianBlur(small, (0, 0), 2.5)).ravel()
    detail -= detail.mean()
    return np.asarray(detail / max(float(np.linalg.norm(detail)), 1e-6))


@cache
def usual_shapes() -> Shapes:
    """Many artists' takes on each icon."""
    random = Random(0)
    masks = {
        kind: [np.asarray(silhouette(kind, random, 56)) / 255 for _ in range(_DRAWINGS)] for kind in ICONS
    }
    return {
        kind: np.array([_described(mask, blur) for mask in drawn for blur in _BLURS])
        for kind, drawn in masks.items()
    }
