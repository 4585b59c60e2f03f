"""Counting stars and skulls by their shapes, since the art behind them may have their colour."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from companion.vision.arrays import Floats

_WIDTH = 400  # pixels across the face in which shapes are sought
_FIRST, _STEP, _LEVEL, _SLOTS = 0.26, 0.13, 0.13, 6
_OTHER_STARTS = ((_FIRST, 0.07), (_FIRST, 0.195), (0.305, _LEVEL), (0.215, _LEVEL))
_RADII = (0.038, 0.044, 0.05, 0.056, 0.062, 0.069)  # of the card's width; printed stars have about 0.05
# Each pair is a score under which the shape is surely absent, and one over which it is surely there.
# They lie either side of the gap between empty and filled slots on the tuning tableaux and the real cards.
_STAR, _SKULL = (0.055, 0.11), (0.1, 0.17)
_CRIMSON = 0.36  # a skull has about 0.55, and salmon or pink art up to 0.35
_SAME_SKULL = 0.5  # of the clearest skull beside it: a daub of red art had up to 0.37
_ALIKE = 0.35  # of the weakest mark before it: art had up to 0.31 on the tuning tableaux


@dataclass(frozen=True)
class Stars:
    stars: int
    skulls: int
    sure: bool


def count_stars(face: Floats, sharp: bool) -> Stars:
    """`face` is the card straightened and white-balanced. Unless it is `sharp`, the count is a guess."""
    stars, skulls, reds = slot_scores(face, sharp)
    if sharp and stars[0] < _STAR[0] and skulls[0] < _SKULL[0]:
        # An outline that took in some of the table, or cut the card, puts the row out of its place.
        for start in _OTHER_STARTS:
            other = slot_scores(face, sharp, start)
            if other[0][0] > 1.5 * _STAR[1] or other[1][0] > 1.5 * _SKULL[1]:
                stars, skulls, reds = other
                break
    kinds, sure = [], sharp
    faint = _faint_row(stars) if sharp else 0
    for slot, (star, skull) in enumerate(zip(stars, skulls, strict=True)):
        as_star, as_skull = star / np.mean(_STAR), skull / np.mean(_SKULL)
        kind = "star" if as_star > as_skull else "skull"
        score, (absent, present) = (star, _STAR) if as_star > as_skull else (skull, _SKULL)
        # One card's marks are printed alike, so a doubtful one beside clear ones is the art.
        outshone = slot and score < min(1.3 * present, _ALIKE * np.maximum(stars, skulls)[:slot].min())
        kind = kind if max(as_star, as_skull) >= 1 else "star" if slot < faint else ""
        kinds.append("" if outshone and score > absent else kind)
        sure &= bool(score >= present if kinds[-1] else score <= absent)
        if not kinds[-1]:
            break
    # A skull of another shape, or on art of its own colour, is still crimson.
    if not kinds[-1] and "star" not in kinds:
        sure &= bool(reds[len(kinds) - 1] < _CRIMSON)
    shapes = skulls[: kinds.count("skull")]
    sure &= bool(not len(shapes) or shapes.min() >= _SAME_SKULL * shapes.max())
    rest = slice(len(kinds), None)
    sure &= bool((stars[rest] < 1.5 * _STAR[1]).all() and (skulls[rest] < 1.5 * _SKULL[1]).all())
    return Stars(kinds.count("star"), kinds.count("skull"), sure and len(set(kinds) - {""}) < 2)


def _faint_row(stars: Floats) -> int:
    """How many slots look more like stars than not, taken together. On yellow art, each alone is faint."""
    return int(np.cumsum([0, *(np.minimum(stars, 0.9 * _STAR[1]) - _STAR[0])]).argmax())


def slot_scores(
    face: Floats, sharp: bool, start: tuple[float, float] = (_FIRST, _LEVEL)
) -> tuple[Floats, Floats, Floats]:
    """How like a star, how like a skull, and how crimson each slot is."""
    height = round(_WIDTH * face.shape[0] / face.shape[1])
    strip = cv2.resize(face, (_WIDTH, height), interpolation=cv2.INTER_AREA)[: height // 3] / 255
    red, green, blue = cv2.split(cv2.copyMakeBorder(strip, 20, 20, 0, 70, cv2.BORDER_REPLICATE))
    yellow = np.minimum(red, green * 1.15) - blue
    # Low for orange and for purple, which are as red.
    crimson = (red - green - np.maximum(green - blue, 0) - 1.5 * np.maximum(blue - 0.6 * red, 0)) / (
        red + 0.25
    )
    across, down = np.meshgrid(np.arange(-12, 13, 2), np.arange(-8, 11, 2))
    columns = np.rint((start[0] + _STEP * np.arange(_SLOTS)) * _WIDTH).astype(int)[:, None] + across.ravel()
    centres = (20 + round(start[1] * height) + down.ravel()) * red.shape[1] + columns
    shifts = down.ravel() * red.shape[1] + across.ravel()

    def at(channel: Floats, places: Floats, points: Floats) -> Floats:
        offsets = np.rint(points).astype(int) @ (1, red.shape[1])
        return np.asarray(channel.take(np.add.outer(places, offsets), mode="clip"))

    stars, skulls, reds = np.zeros((3, _SLOTS))
    drift = 0
    for slot in range(_SLOTS):
        places, found = centres[slot] + drift, np.zeros((2, len(shifts)))
        core = _ring(5, 6)
        golden = (at(yellow, places, core).min(axis=1) > 0.18) & (at(green, places, core).min(axis=1) > 0.5)
        if golden.any():
            inside, outside = (at(yellow, places[golden], points) for points in _star_points())
            # Along each of the ten edges, at a few places: the yellow ends within a short way.
            drop = np.minimum(inside - outside.min(axis=-1), inside - 0.1)
            found[0, golden] = np.sort(drop, axis=-1)[..., 3:8].mean(axis=-1).max(axis=1)
            if not sharp:  # a star blurs to a yellow spot
                ring = np.sort(at(yellow, places[golden], _ring(0.06 * _WIDTH, 12)))[:, -4]
                spot = at(yellow, places[golden], core).mean(axis=1) - ring
                found[0, golden] = np.maximum(found[0, golden], 0.8 * spot)
        depth = at(crimson, places, _ring(3, 4)).min(axis=1)
        if (reddish := depth > 0.2).any():
            bone, horns, around = (at(crimson, places[reddish], points) for points in _skull_points())
            level, ground = bone.min(axis=-1), around.min(axis=-1)
            # Horns are thin, so that blur leaves them half their colour.
            horned = 2 * (horns.max(axis=-1).min(axis=-1) - np.median(ground, axis=-1))
            shaped = np.minimum(level - ground.max(axis=-1), horned)
            found[1, reddish] = np.minimum(shaped, level - 0.1).max(axis=1)
        reds[slot] = np.median(np.sort(depth)[-len(depth) // 6 :])
        stars[slot], skulls[slot] = found.max(axis=1)
        # The next is sought beside this one, so that an outline's small error does not add up along the row.
        if stars[slot] >= _STAR[1] or skulls[slot] >= _SKULL[1]:
            drift += shifts[found.max(axis=0).argmax()]
    return stars, skulls, reds


def _polar(radius: Floats | float, turns: Floats) -> Floats:
    return np.stack([radius * np.sin(2 * np.pi * turns), -radius * np.cos(2 * np.pi * turns)], axis=-1)


def _ring(radius: float, count: int) -> Floats:
    return _polar(radius, np.arange(count) / count)


@cache
def _star_points() -> tuple[Floats, Floats]:
    """For stars of several builds, pixels just inside each edge, (builds, 20, 2), and some just outside."""
    inside, outside = [], []
    for radius in _RADII:
        for waist in (0.4, 0.5):
            corners = _polar(np.tile((1, waist), 5), np.arange(10) / 10) * radius * _WIDTH
            tips, notches = np.repeat(corners[::2], 2, 0), np.roll(np.repeat(corners[1::2], 2, 0), 1, 0)
            along = tips - notches
            normal = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
            normal *= np.sign((normal * tips).sum(axis=1, keepdims=True))
            inside.append(np.concatenate([0.5 * tips, 0.62 * tips]))
            edge = np.concatenate([notches + 0.12 * along, notches + 0.5 * along])
            outside.append(np.stack([edge + np.tile(normal, (2, 1)) * way for way in (1, 2.2)], axis=1))
    return np.array(inside), np.array(outside)


@cache
def _skull_points() -> tuple[Floats, Floats, Floats]:
    """For steers' skulls of several sizes: pixels of bone, of where each horn may be, and of rays past it.

    The bone is down the middle, clear of any eyes. The rays leave by each cheek, the muzzle and the brow.
    """
    bone = np.array([(0, -0.3), (-0.18, -0.3), (0.18, -0.3), (0, -0.05), (0, 0.2), (0, 0.45)])
    horns = np.array([[(side * 0.66, y) for y in (-0.7, -0.58, -0.46, -0.34)] for side in (-1, 1)])
    cheeks = [[(side * x, y) for x in (0.3, 0.42, 0.54)] for side in (-1, 1) for y in (0.35, 0.65)]
    around = np.array([*cheeks, [(0, 0.95), (0, 1.08), (0, 1.2)], [(0, -0.6), (0, -0.75), (0, -0.9)]])
    sizes = np.array(_RADII) * _WIDTH
    return np.multiply.outer(sizes, bone), np.multiply.outer(sizes, horns), np.multiply.outer(sizes, around)
