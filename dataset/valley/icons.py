"""The game's icons as silhouettes. Each draw of `random` gives another artist's take on one."""

import math
from collections.abc import Callable
from random import Random

from companion.dataset.pen import BLACK, WHITE, Pen
from PIL import Image


def silhouette(kind: str, random: Random, side: int = 96) -> Image.Image:
    """A square mask of the icon `kind`, a key of ICONS."""
    image = Image.new("RGB", (side, side))
    ICONS[kind](Pen.over(image).at(0.5, 0.5, 0.49), random)
    return image.getchannel(0)


def _polar(radius: float, degrees: float) -> tuple[float, float]:
    return radius * math.sin(math.radians(degrees)), radius * math.cos(math.radians(degrees))


def _oval(pen: Pen, x: float, y: float, wide: float, tall: float) -> None:
    pen.draw.ellipse(pen.pixels((x - wide, y - tall, x + wide, y + tall)), WHITE)


def _sun(pen: Pen, random: Random) -> None:
    core, rays = random.uniform(0.42, 0.64), random.choice((8, 8, 8, 10, 12))
    start, width = core + random.choice((-0.05, 0.1, 0.16)), random.uniform(0.1, 0.2)
    pointed, half = random.random() < 0.45, random.uniform(90, 180) / rays
    pen.disc(WHITE, 0, 0, core)
    for ray in range(rays):
        angle = 360 * ray / rays
        if pointed:
            pen.shape(WHITE, [_polar(start, angle - half), _polar(1, angle), _polar(start, angle + half)])
        else:
            pen.stroke(WHITE, width, *_polar(start + 0.04, angle), *_polar(0.93, angle))


def _drop(pen: Pen, random: Random) -> None:
    radius = random.uniform(0.52, 0.72)
    touch = math.degrees(math.acos(radius / (2 - radius))) + random.uniform(-5, 15)
    x, y = _polar(radius, touch)
    pen.disc(WHITE, 0, radius - 1, radius)
    pen.outline(WHITE, 0, 1, x, y + radius - 1, -x, y + radius - 1)


def _mountain(pen: Pen, random: Random) -> None:
    side, foot, top = random.choice((-1, 1)), -random.uniform(0.65, 0.9), random.uniform(0.7, 0.95)
    peak, lesser, style = side * random.uniform(0.1, 0.4), random.uniform(0.05, 0.55), random.random()
    blunt = random.uniform(0.12, 0.25) if style < 0.2 else 0
    if style > 0.85:
        peak = 0
    else:
        pen.outline(WHITE, -side, foot, -side * random.uniform(0.4, 0.55), lesser, side * 0.3, foot)
    reach = 1 if style > 0.85 else random.uniform(0.45, 0.8)
    pen.outline(WHITE, side, foot, peak + side * blunt, top, peak - side * blunt, top, -side * reach, foot)
    if random.random() < 0.25:  # a snow cap
        pen.outline(BLACK, peak, top - 0.2, peak + 0.16, top - 0.55, peak - 0.16, top - 0.55)


def _paw(pen: Pen, random: Random) -> None:
    toe, long = random.uniform(0.19, 0.26), random.uniform(1, 1.35)
    wide, tall, low = random.uniform(0.46, 0.64), random.uniform(0.4, 0.52), random.uniform(0.3, 0.45)
    if random.random() < 0.6:
        _oval(pen, 0, -low, wide, tall)
    else:
        pen.disc(WHITE, 0, 0.15 - low, 0.36)
        pen.stroke(WHITE, 0.62, 0.3 - wide, -0.15 - low, wide - 0.3, -0.15 - low)
    inner = random.uniform(0.26, 0.34), random.uniform(0.48, 0.68)
    outer = random.uniform(0.64, 0.76), random.uniform(0.05, 0.3)
    for x, y in (inner, outer):
        for side in (-1, 1):
            _oval(pen, side * x, y, toe, toe * long)


def _star(pen: Pen, random: Random) -> None:
    waist = random.uniform(0.38, 0.54)
    pen.shape(WHITE, [_polar(waist if point % 2 else 1, 36 * point) for point in range(10)])


def _skull(pen: Pen, random: Random) -> None:
    """A steer's, from the front: a long face that narrows to its muzzle, under a pair of horns."""
    brow, top, muzzle = random.uniform(0.34, 0.52), random.uniform(0.35, 0.6), random.uniform(0.1, 0.22)
    cheek, chin = random.uniform(-0.1, 0.15), -random.uniform(0.85, 1)
    half = [(0.75 * brow, top), (brow, cheek + 0.15), (0.8 * brow, cheek - 0.15), (muzzle, chin)]
    pen.shape(WHITE, [*half, *((-x, y) for x, y in reversed(half))])
    rise, root, bend = random.uniform(0.1, 1 - top), random.uniform(0.2, 0.32), random.uniform(0.65, 0.85)
    eye = random.choice((0, 1, 1)) * random.uniform(0.07, 0.12)
    for side in (-1, 1):
        upper = [(0, top), (bend - 0.08, top - 0.02), (random.uniform(0.95, 1), top + rise)]
        lower = [(bend + 0.1, top - 0.6 * root), (brow, top - root), (0, top - root)]
        pen.shape(WHITE, [(side * x, y) for x, y in (*upper, *lower)])
        if eye:
            pen.disc(BLACK, side * 0.55 * brow, cheek + 0.05, eye)


def _triangle(pen: Pen, random: Random) -> None:
    pen.outline(WHITE, 0, 0.85, 1, -0.85, -1, -0.85)
    if random.random() < 0.5:
        pen.outline(BLACK, 0, 0.4, 0.6, -0.62, -0.6, -0.62)


ICONS: dict[str, Callable[[Pen, Random], None]] = {
    "heat": _sun,
    "flood": _drop,
    "terrain": _mountain,
    "animal": _paw,
    "star": _star,
    "skull": _skull,
    "ongoing": _triangle,
}
